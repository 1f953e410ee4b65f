"""Corpora, their rows, verdicts, the review queue and saved tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _create_for_corpus(name: str, *parts: sa.schema.SchemaItem) -> None:
    owner = sa.Column("corpus_id", sa.Integer, sa.ForeignKey("corpora.id", ondelete="CASCADE"), nullable=False)
    op.create_table(name, sa.Column("id", sa.Integer, primary_key=True), owner, *parts, sqlite_autoincrement=True)


def _sentence() -> list[sa.Column[Any]]:
    texts = _required(sa.Text, "language", "text", "source_language", "source_text")
    return [*_required(sa.BigInteger, "digest"), *texts, *_required(sa.JSON, "origin")]


def upgrade() -> None:
    op.create_table("milestones", sa.Column("name", sa.Text, primary_key=True))
    op.create_table(
        "corpora",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False, unique=True),
        *_required(sa.Text, "identity", "credit"),
        *_required(sa.JSON, "languages"),
        *_required(sa.Integer, "size", "revision", "verdict_revision"),
        sqlite_autoincrement=True,
    )
    _create_for_corpus(
        "rows",
        *_required(sa.BigInteger, "digest"),
        *_required(sa.Text, "texts", "credit"),
        *_required(sa.Integer, "occurrences", "revision"),
        sa.UniqueConstraint("corpus_id", "digest", name="one_copy_of_a_row"),
    )
    op.create_index("rows_in_order", "rows", ["corpus_id", "id"])
    _create_for_corpus(
        "verdicts",
        *_sentence(),
        *_required(sa.Text, "reviewer", "verdict", "correction"),
        *_required(sa.DateTime, "time"),
        sa.UniqueConstraint("corpus_id", "digest", "reviewer", name="one_verdict_a_reviewer"),
    )
    _create_for_corpus(
        "queue",
        *_sentence(),
        *_required(sa.Float, "confidence"),
        sa.UniqueConstraint("corpus_id", "digest", name="one_place_in_the_queue"),
    )
    _create_for_corpus(
        "saved_tables",
        *_required(sa.Text, "name", "language", "seed"),
        *_required(sa.JSON, "content"),
        *_required(sa.DateTime, "time"),
    )
