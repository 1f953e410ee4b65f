"""Corpora and their rows."""

import secrets
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import orjson
from sqlalchemy import Connection, case, delete, func, select, update

from paradigmata.store.database import upsert
from paradigmata.store.schema import corpora, rows

EPOCH = 1_700_000_000  # seconds since then fit a 32-bit column


class StoredCorpus(NamedTuple):
    id: int
    name: str
    identity: str
    credit: str
    languages: dict[str, int]  # the number of distinct sentences in each
    size: int
    revision: int
    verdict_revision: int


class StoredRow(NamedTuple):
    id: int
    texts: dict[str, str]
    credit: str
    occurrences: int


def all_corpora(connection: Connection, name: str | None = None) -> list[StoredCorpus]:
    query = select(corpora).order_by(corpora.c.id)
    found = map(StoredCorpus._make, connection.execute(query if name is None else query.filter_by(name=name)))
    return [corpus._replace(languages=dict(corpus.languages)) for corpus in found]


def begin_import(connection: Connection, name: str) -> StoredCorpus:
    """The corpus at its next revision, made if it is new. Others who write to it wait for this transaction."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA cache_size=-65536")  # in kB: room for the index of digests
    # It follows the clock, so that a database put back to an earlier state never uses a revision twice.
    now = int(time.time()) - EPOCH
    empty = {"credit": "", "languages": [], "size": 0, "revision": now, "verdict_revision": 0}
    statement = upsert(connection, corpora).values(name=name, identity=secrets.token_hex(8), **empty)
    later = case((corpora.c.revision < now, now), else_=corpora.c.revision + 1)
    connection.execute(statement.on_conflict_do_update(index_elements=["name"], set_={"revision": later}))
    return all_corpora(connection, name)[0]


def add_rows(connection: Connection, corpus: StoredCorpus, batch: Sequence[tuple[int, str, str]]) -> None:
    """Add rows of (digest, texts as JSON, credit). One that is there already is only counted."""
    # Written out, since SQLAlchemy would take longer over the parameters than the database does over the rows.
    marks = ", ".join(["?" if connection.dialect.paramstyle == "qmark" else "%s"] * 3)
    statement = f"""
        INSERT INTO "rows" (corpus_id, revision, occurrences, digest, texts, credit)
        VALUES ({corpus.id:d}, {corpus.revision:d}, 1, {marks})
        ON CONFLICT (corpus_id, digest) DO UPDATE SET
            occurrences = CASE WHEN "rows".revision = excluded.revision THEN "rows".occurrences + 1 ELSE 1 END,
            revision = excluded.revision"""
    connection.exec_driver_sql(statement, list(batch))


def count_rows(connection: Connection, corpus: StoredCorpus) -> int:
    return connection.scalar(select(func.count()).where(rows.c.corpus_id == corpus.id)) or 0


def describe(connection: Connection, corpus: StoredCorpus) -> None:
    """Store the corpus's credit, size and languages."""
    values = {field: getattr(corpus, field) for field in ("credit", "size")}
    connection.execute(
        update(corpora).filter_by(id=corpus.id).values(**values, languages=list(corpus.languages.items()))
    )


def read_rows(connection: Connection, corpus: StoredCorpus, ids: Sequence[int] | None = None) -> Iterator[StoredRow]:
    query = select(rows.c.id, rows.c.texts, rows.c.credit, rows.c.occurrences).filter_by(corpus_id=corpus.id)
    chosen = query if ids is None else query.where(rows.c.id.in_(ids))
    for batch in connection.execute(chosen.order_by(rows.c.id).execution_options(yield_per=10_000)).partitions():
        for number, texts, credit, occurrences in batch:
            yield StoredRow(number, orjson.loads(texts), credit, occurrences)


def remove(connection: Connection, corpus: StoredCorpus) -> None:
    connection.execute(delete(corpora).filter_by(id=corpus.id))


def rename(connection: Connection, corpus: StoredCorpus, name: str) -> None:
    connection.execute(update(corpora).filter_by(id=corpus.id).values(name=name))


def has_credits(connection: Connection, corpus: StoredCorpus) -> bool:
    query = select(rows.c.id).where(rows.c.corpus_id == corpus.id, rows.c.credit != "").limit(1)
    return connection.scalar(query) is not None
