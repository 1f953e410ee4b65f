"""Tables saved under a name."""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from paradigmata.store.corpora import StoredCorpus, hold
from paradigmata.store.database import now
from paradigmata.store.schema import corpora, saved_tables


class SavedTable(NamedTuple):
    id: int
    name: str
    corpus: str
    language: str
    seed: str
    time: datetime
    owner: str | None  # an account; with none, it belongs to the administrators


def add(connection: Connection, corpus: StoredCorpus, **columns: Any) -> int:
    hold(connection, corpus)
    statement = insert(saved_tables).values(corpus_id=corpus.id, time=now(), **columns)
    saved_id: int = connection.execute(statement.returning(saved_tables.c.id)).scalar_one()
    return saved_id


def find(connection: Connection, saved_id: int | None = None) -> list[SavedTable]:
    """All of them, newest first, or the one with this id."""
    saved = saved_tables.c
    query = select(saved.id, saved.name, corpora.c.name, saved.language, saved.seed, saved.time, saved.owner)
    if saved_id is not None:
        query = query.where(saved.id == saved_id)
    return list(map(SavedTable._make, connection.execute(query.join(corpora).order_by(saved.id.desc()))))


def content(connection: Connection, saved_id: int) -> dict[str, Any] | None:
    found: dict[str, Any] | None = connection.scalar(select(saved_tables.c.content).filter_by(id=saved_id))
    return found


def remove(connection: Connection, saved_id: int) -> None:
    connection.execute(delete(saved_tables).filter_by(id=saved_id))


def replace(connection: Connection, saved_id: int, **columns: Any) -> None:
    connection.execute(update(saved_tables).filter_by(id=saved_id).values(time=now(), **columns))


def named(connection: Connection, corpus: StoredCorpus, name: str) -> list[SavedTable]:
    """Those of the corpus with that name. Anyone else who asks waits until this transaction has ended."""
    connection.execute(select(corpora.c.id).filter_by(id=corpus.id).with_for_update(key_share=True))
    return [each for each in find(connection) if (each.corpus, each.name) == (corpus.name, name)]
