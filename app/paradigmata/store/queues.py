"""The sentences of each corpus that wait for a verdict."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from sqlalchemy import Connection, delete, exists, func, select

from paradigmata.store.database import upsert
from paradigmata.store.schema import queue, verdicts
from paradigmata.store.verdicts import Sentence, conditions, sentence_in

QueueFilter = Literal["undecided", "accepted", "rejected", "all"]


class Queued(NamedTuple):
    sentence: Sentence
    confidence: float


def enqueue(connection: Connection, corpus_id: int, items: Sequence[Queued]) -> int:
    """Add what is not in the queue yet, and say how much that was."""
    size = select(func.count()).where(queue.c.corpus_id == corpus_id)
    before = connection.scalar(size) or 0
    if items:
        values = [item.sentence.columns() | {"corpus_id": corpus_id, "confidence": item.confidence} for item in items]
        connection.execute(upsert(connection, queue).on_conflict_do_nothing(), values)
    return (connection.scalar(size) or 0) - before


def queued(
    connection: Connection, corpus_id: int, language: str | None, reviewer: str, show: QueueFilter, page: slice
) -> tuple[list[Queued], int]:
    """A page of the queue by this reviewer's verdict, most confident first, and how many there are in all."""
    query = select(queue).filter_by(corpus_id=corpus_id, **conditions({"language": language}))
    judged = exists().where(
        verdicts.c.corpus_id == corpus_id, verdicts.c.digest == queue.c.digest, verdicts.c.reviewer == reviewer
    )
    if show != "all":
        query = query.where(~judged if show == "undecided" else judged.where(verdicts.c.verdict == show))
    total = connection.scalar(select(func.count()).select_from(query.subquery())) or 0
    rows = connection.execute(query.order_by(queue.c.confidence.desc(), queue.c.id).slice(page.start, page.stop))
    return [Queued(sentence_in(row), row.confidence) for row in rows], total


def queued_translations(connection: Connection, corpus_id: int) -> list[Sentence]:
    query = select(queue).where(queue.c.corpus_id == corpus_id, queue.c.source_text != "")
    return list(map(sentence_in, connection.execute(query)))


def clear_queue(connection: Connection, corpus_id: int) -> None:
    connection.execute(delete(queue).filter_by(corpus_id=corpus_id))
