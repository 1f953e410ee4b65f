"""Corpora and their imported rows."""

import secrets
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched
from typing import NamedTuple

import orjson
from sqlalchemy import Connection, Select, delete, func, insert, select, update

from paradigmata.errors import NotFoundError
from paradigmata.store.any_text import escaped
from paradigmata.store.database import upsert
from paradigmata.store.schema import corpora, imported_files, rows

EPOCH = 1_700_000_000  # seconds since then fit a 32-bit column

_ALL_CORPORA = select(corpora).order_by(corpora.c.id)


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
    query = _ALL_CORPORA if name is None else _ALL_CORPORA.filter_by(name=name)
    found = map(StoredCorpus._make, connection.execute(query))
    return [corpus._replace(languages=dict(corpus.languages)) for corpus in found]


def gone(corpus: StoredCorpus) -> NotFoundError:
    return NotFoundError(f"The corpus “{corpus.name}” was deleted or restored just now, so nothing was changed.")


def hold(connection: Connection, corpus: StoredCorpus) -> None:
    """Keep the corpus from being deleted until this transaction ends."""
    query = select(corpora.c.id).filter_by(id=corpus.id, identity=corpus.identity)
    if connection.scalar(query.with_for_update(read=True, key_share=True)) is None:
        raise gone(corpus)


def begin_import(connection: Connection, name: str) -> StoredCorpus:
    """The corpus at its next revision, made if it is new. `finish_import` stores that revision."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA cache_size=-65536")  # in kB: room for the index of digests
    if not all_corpora(connection, name):
        empty = {"credit": "", "languages": [], "size": 0, "revision": 0, "verdict_revision": 0}
        connection.execute(insert(corpora).values(name=name, identity=_new_identity(), **empty))
    [corpus] = all_corpora(connection, name)
    hold(connection, corpus)
    # It follows the clock, so that a database put back to an earlier state never uses a revision twice.
    return corpus._replace(revision=max(corpus.revision + 1, int(time.time()) - EPOCH))


def add_rows(connection: Connection, corpus: StoredCorpus, batch: Sequence[tuple[int, str, str]]) -> None:
    """Add rows of (digest, texts as JSON, credit). One that is there already is only counted."""
    # Written out, since SQLAlchemy would take longer over the parameters than the database does over the rows.
    placeholders = "?, ?, ?"
    parameters: list[tuple[int, str, str | None]] = list(batch)
    if connection.dialect.name == "postgresql":
        placeholders = "%s, %s, %s"
        parameters = [(digest, texts, escaped(credit)) for digest, texts, credit in batch]
    statement = f"""
        INSERT INTO "rows" (corpus_id, revision, occurrences, digest, texts, credit)
        VALUES ({corpus.id:d}, {corpus.revision:d}, 1, {placeholders})
        ON CONFLICT (corpus_id, digest) DO UPDATE
        SET occurrences = "rows".occurrences + 1, revision = excluded.revision"""
    connection.exec_driver_sql(statement, parameters)


def note_file(connection: Connection, corpus: StoredCorpus, sum_of_digests: int) -> bool:
    """Note that a file with these rows has been imported, and say whether it is the first such."""
    values = {"corpus_id": corpus.id, "fingerprint": sum_of_digests % 2**63}
    statement = upsert(connection, imported_files).values(values).on_conflict_do_nothing()
    return connection.scalar(statement.returning(imported_files.c.id)) is not None


def count_rows(connection: Connection, corpus: StoredCorpus) -> int:
    return connection.scalar(select(func.count()).where(rows.c.corpus_id == corpus.id)) or 0


def finish_import(connection: Connection, corpus: StoredCorpus) -> None:
    """Store the corpus's credit, size, languages and revision. Only now must its verdicts wait, on PostgreSQL."""
    languages = list(corpus.languages.items())
    statement = update(corpora).filter_by(id=corpus.id)
    connection.execute(
        statement.values(credit=corpus.credit, size=corpus.size, languages=languages, revision=corpus.revision)
    )


def read_rows(connection: Connection, corpus: StoredCorpus) -> Iterator[StoredRow]:
    return _rows(connection, _rows_of(corpus).order_by(rows.c.id).execution_options(yield_per=10_000))


def rows_with_ids(connection: Connection, corpus: StoredCorpus, ids: Iterable[int]) -> Iterator[StoredRow]:
    """In the order of their ids."""
    for part in batched(sorted(ids), 10_000, strict=False):
        yield from _rows(connection, _rows_of(corpus).where(rows.c.id.in_(part)).order_by(rows.c.id))


def _rows_of(corpus: StoredCorpus) -> Select[int, str, str, int]:
    return select(rows.c.id, rows.c.texts, rows.c.credit, rows.c.occurrences).filter_by(corpus_id=corpus.id)


def _rows(connection: Connection, query: Select[int, str, str, int]) -> Iterator[StoredRow]:
    for batch in connection.execute(query).partitions(10_000):
        for row_id, texts, credit, occurrences in batch:
            yield StoredRow(row_id, orjson.loads(texts), credit, occurrences)


def has_credits(connection: Connection, corpus: StoredCorpus) -> bool:
    query = select(rows.c.id).where(rows.c.corpus_id == corpus.id, rows.c.credit != "").limit(1)
    return connection.scalar(query) is not None


def remove(connection: Connection, corpus: StoredCorpus) -> None:
    connection.execute(delete(corpora).filter_by(identity=corpus.identity))


def rename(connection: Connection, corpus: StoredCorpus, name: str) -> None:
    connection.execute(update(corpora).filter_by(identity=corpus.identity).values(name=name))


def renew_identities(connection: Connection) -> None:
    """Every process then takes the corpora for new ones, and drops all that it has made from them."""
    for corpus in all_corpora(connection):
        connection.execute(update(corpora).filter_by(id=corpus.id).values(identity=_new_identity()))


def _new_identity() -> str:
    return secrets.token_hex(8)
