"""The history of verdicts, settlements, the owners of saved tables, and which files have been imported."""

import unicodedata
from collections import Counter

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("saved_tables", sa.Column("owner", sa.Text))
    _keep_history_of_verdicts()
    _void_verdicts_that_were_taken_back()
    _note_imported_files()


def _keep_history_of_verdicts() -> None:
    with op.batch_alter_table("verdicts", table_kwargs={"sqlite_autoincrement": True}) as verdicts:
        verdicts.drop_constraint("one_verdict_a_reviewer", type_="unique")
        verdicts.add_column(sa.Column("settles", sa.Boolean, nullable=False, server_default=sa.false()))
        verdicts.add_column(sa.Column("since", sa.Integer, nullable=False, server_default="0"))
        verdicts.add_column(sa.Column("until", sa.Integer))
        verdicts.add_column(sa.Column("batch", sa.Text))
        verdicts.add_column(sa.Column("sender", sa.Text))
        verdicts.add_column(sa.Column("is_void", sa.Boolean, nullable=False, server_default=sa.false()))
    for column in ("digest", "since", "until", "batch"):
        op.create_index(f"verdicts_by_{column}", "verdicts", ["corpus_id", column])
    # The address of an open table names a verdict's id. That id now becomes its revision, and so means the same.
    op.execute("UPDATE verdicts SET since = id")
    op.execute(
        "UPDATE corpora SET verdict_revision = (SELECT coalesce(max(id), 0) FROM verdicts WHERE corpus_id = corpora.id)"
    )


def _void_verdicts_that_were_taken_back() -> None:
    """A reviewer's later verdict on a pair's other direction, or later correction to a text, now takes one back."""
    connection = op.get_bind()
    columns = "id, corpus_id, reviewer, language, text, source_language, source_text, correction"
    taken_back = set()
    for row in connection.execute(sa.text(f"SELECT {columns} FROM verdicts ORDER BY id DESC")).all():
        source = (row.source_language, _matching_form(row.source_text))
        judged, corrected = (
            (row.corpus_id, row.reviewer, frozenset([source, (row.language, _matching_form(text))]))
            for text in (row.text, row.correction)
        )
        if judged in taken_back:
            connection.execute(sa.text("UPDATE verdicts SET is_void = true WHERE id = :id"), {"id": row.id})
        taken_back |= {judged, corrected}


def _matching_form(text: str) -> str:
    """As it was at this revision."""
    visible = text.replace("\ufeff", "").replace("\u200b", "")
    return " ".join(unicodedata.normalize("NFC", visible).replace("\u2019", "'").split())


def _note_imported_files() -> None:
    """Each row has the revision and the count of the last import that held it, which gives that import's rows."""
    imported_files = op.create_table(
        "imported_files",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("corpus_id", sa.Integer, sa.ForeignKey("corpora.id", ondelete="CASCADE"), nullable=False),
        sa.Column("fingerprint", sa.BigInteger, nullable=False),
        sa.UniqueConstraint("corpus_id", "fingerprint", name="one_import_of_a_file"),
        sqlite_autoincrement=True,
    )
    sums = Counter[tuple[int, int]]()
    query = sa.text('SELECT corpus_id, revision, digest, occurrences FROM "rows"').execution_options(yield_per=10_000)
    for corpus_id, import_revision, digest, occurrences in op.get_bind().execute(query):
        sums[corpus_id, import_revision] += digest * occurrences
    files = [{"corpus_id": corpus_id, "fingerprint": total % 2**63} for (corpus_id, _), total in sums.items()]
    op.bulk_insert(imported_files, files)
