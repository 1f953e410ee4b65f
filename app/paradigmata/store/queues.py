"""The items of each corpus that wait for a verdict."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, select

from paradigmata.store.corpora import StoredCorpus, hold
from paradigmata.store.database import upsert
from paradigmata.store.items import Item
from paradigmata.store.schema import queue


class Queued(NamedTuple):
    item: Item
    confidence: float


def enqueue(connection: Connection, corpus: StoredCorpus, entries: Sequence[Queued]) -> int:
    """Add what is not in the queue yet, and say how much that was."""
    hold(connection, corpus)
    size_before, _ = version(connection, corpus)
    rows = [
        item.as_record() | {"corpus_id": corpus.id, "digest": item.digest, "confidence": confidence}
        for item, confidence in entries
    ]
    if rows:
        connection.execute(upsert(connection, queue).on_conflict_do_nothing(), rows)
    size_after, _ = version(connection, corpus)
    return size_after - size_before


def version(connection: Connection, corpus: StoredCorpus) -> tuple[int, int]:
    """The queue's size and its last id. Ids are never used twice, so these change whenever it does."""
    query = select(func.count(), func.max(queue.c.id)).where(queue.c.corpus_id == corpus.id)
    size, last = connection.execute(query).one()
    return size, last


def read(connection: Connection, corpus: StoredCorpus) -> list[Queued]:
    """Most confident first."""
    columns = queue.c["confidence", "language", "text", "source_language", "source_text", "origin"]
    query = select(*columns).filter_by(corpus_id=corpus.id).order_by(queue.c.confidence.desc(), queue.c.id)
    return [Queued(Item(*fields), confidence) for confidence, *fields in connection.execute(query)]


def clear(connection: Connection, corpus: StoredCorpus) -> None:
    connection.execute(delete(queue).filter_by(corpus_id=corpus.id))
