"""Corpora and their imported rows."""

import secrets
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Connection, Select, delete, func, insert, select, update

from paradigmata.errors import NotFoundError
from paradigmata.formats.roles import DETAILS, NO_DETAILS, Details
from paradigmata.store.any_text import escaped
from paradigmata.store.database import upsert
from paradigmata.store.schema import corpora, imported_files, rows

EPOCH = 1_700_000_000  # seconds since then fit a 32-bit column
MAX_NOTES = 10_000  # characters, past which a row gathers no more notes

_DETAIL_COLUMNS = (rows.c.credit, rows.c.lemma, rows.c.features, rows.c.frequency, rows.c.notes)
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
    reference_id: int | None = None


class StoredRow(NamedTuple):
    id: int
    texts: dict[str, str]
    credit: str
    occurrences: int
    details: Details = NO_DETAILS  # read only on request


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


def add_rows(connection: Connection, corpus: StoredCorpus, batch: Sequence[tuple[int, str, Details]]) -> None:
    """Add rows of (digest, texts as JSON, details). One that is there already is counted, and gains their notes."""
    # Written out, since SQLAlchemy would take longer over the parameters than the database does over the rows.
    columns, changes = ["digest", "texts", "credit"], ""
    parameters: list[tuple[Any, ...]]
    if any(details is not NO_DETAILS and details[1:] != NO_DETAILS[1:] for _, _, details in batch):
        columns += ["lemma", "features", "frequency", "notes"]
        parameters = [(digest, texts, *details) for digest, texts, details in batch]
        changes = f""",
            frequency = CASE WHEN excluded.frequency IS NULL THEN "rows".frequency
                ELSE coalesce("rows".frequency, 0) + excluded.frequency END,
            notes = CASE WHEN "rows".notes = '' THEN excluded.notes
                WHEN excluded.notes = '' OR length("rows".notes) > {MAX_NOTES}
                    OR replace("rows".notes, excluded.notes, '') <> "rows".notes THEN "rows".notes
                ELSE "rows".notes || '; ' || excluded.notes END"""
    else:
        parameters = [(digest, texts, details.credit) for digest, texts, details in batch]
    placeholder = "?"
    if connection.dialect.name == "postgresql":
        placeholder = "%s"
        parameters = [
            (digest, texts, *(escaped(each) if isinstance(each, str) else each for each in rest))
            for digest, texts, *rest in parameters
        ]
    statement = f"""
        INSERT INTO "rows" (corpus_id, revision, occurrences, {", ".join(columns)})
        VALUES ({corpus.id:d}, {corpus.revision:d}, 1, {", ".join([placeholder] * len(columns))})
        ON CONFLICT (corpus_id, digest) DO UPDATE
        SET occurrences = "rows".occurrences + 1, revision = excluded.revision{changes}"""
    connection.exec_driver_sql(statement, parameters)


def note_file(connection: Connection, corpus: StoredCorpus, sum_of_digests: int) -> bool:
    """Note that a file with these rows has been imported, and say whether it is the first such."""
    values = {"corpus_id": corpus.id, "fingerprint": sum_of_digests % 2**63}
    statement = upsert(connection, imported_files).values(values).on_conflict_do_nothing()
    return connection.scalar(statement.returning(imported_files.c.id)) is not None


def name_of_corpus_with_files(connection: Connection, fingerprints: Iterable[int]) -> str | None:
    """The first corpus into which all of these files have been imported."""
    wanted = {fingerprint % 2**63 for fingerprint in fingerprints}
    holders = select(corpora.c.name).join(imported_files).where(imported_files.c.fingerprint.in_(wanted))
    having_all = holders.group_by(corpora.c.id, corpora.c.name).having(func.count() == len(wanted))
    name: str | None = connection.scalar(having_all.order_by(corpora.c.id).limit(1))
    return name


def count_rows(connection: Connection, corpus: StoredCorpus) -> int:
    return connection.scalar(select(func.count()).where(rows.c.corpus_id == corpus.id)) or 0


def finish_import(connection: Connection, corpus: StoredCorpus) -> None:
    """Store the corpus's credit, size, languages and revision. Only now must its verdicts wait, on PostgreSQL."""
    languages = list(corpus.languages.items())
    statement = update(corpora).filter_by(id=corpus.id)
    connection.execute(
        statement.values(credit=corpus.credit, size=corpus.size, languages=languages, revision=corpus.revision)
    )


def read_rows(connection: Connection, corpus: StoredCorpus, *, detailed: bool = False) -> Iterator[StoredRow]:
    return _rows(connection, _rows_of(corpus).execution_options(yield_per=10_000), detailed)


def rows_with_ids(
    connection: Connection, corpus: StoredCorpus, ids: Iterable[int], *, detailed: bool = False
) -> Iterator[StoredRow]:
    """In the order of their ids."""
    for part in batched(sorted(ids), 10_000, strict=False):
        yield from _rows(connection, _rows_of(corpus).where(rows.c.id.in_(part)), detailed)


def _rows_of(corpus: StoredCorpus) -> Select[int, str, str, int]:
    query = select(rows.c.id, rows.c.texts, rows.c.credit, rows.c.occurrences)
    return query.filter_by(corpus_id=corpus.id).order_by(rows.c.id)


def _rows(connection: Connection, query: Select[int, str, str, int], detailed: bool) -> Iterator[StoredRow]:
    if detailed:
        for row in connection.execute(query.add_columns(*_DETAIL_COLUMNS[1:])):
            yield StoredRow(row[0], orjson.loads(row[1]), row[2], row[3], Details(row[2], *row[4:]))
        return
    for batch in connection.execute(query).partitions(10_000):
        for row_id, texts, credit, occurrences in batch:
            yield StoredRow(row_id, orjson.loads(texts), credit, occurrences)


def details_in_use(connection: Connection, corpus: StoredCorpus) -> list[str]:
    """The kinds of detail that some row has."""
    filled = (column.is_not(None) if column is rows.c.frequency else column != "" for column in _DETAIL_COLUMNS)
    query = select(*(func.count().filter(condition) for condition in filled)).where(rows.c.corpus_id == corpus.id)
    return [name for name, count in zip(DETAILS, connection.execute(query).one(), strict=True) if count]


def remove(connection: Connection, corpus: StoredCorpus) -> None:
    if connection.execute(delete(corpora).filter_by(identity=corpus.identity)).rowcount:
        connection.execute(update(corpora).filter_by(reference_id=corpus.id).values(reference_id=None))


def set_reference(connection: Connection, corpus: StoredCorpus, reference: StoredCorpus | None) -> None:
    if reference:
        hold(connection, reference)
    chosen = reference.id if reference else None
    connection.execute(update(corpora).filter_by(identity=corpus.identity).values(reference_id=chosen))


def rename(connection: Connection, corpus: StoredCorpus, name: str) -> None:
    connection.execute(update(corpora).filter_by(identity=corpus.identity).values(name=name))


def renew_identities(connection: Connection) -> None:
    """Every process then takes the corpora for new ones, and drops all that it has made from them."""
    for corpus in all_corpora(connection):
        connection.execute(update(corpora).filter_by(id=corpus.id).values(identity=_new_identity()))


def _new_identity() -> str:
    return secrets.token_hex(8)


def has_labelled_rows(connection: Connection, corpus: StoredCorpus) -> bool:
    query = select(rows.c.id).where(rows.c.corpus_id == corpus.id, rows.c.lemma != "", rows.c.features != "")
    return connection.scalar(query.limit(1)) is not None
