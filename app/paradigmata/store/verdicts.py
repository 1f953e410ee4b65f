"""Verdicts, and the sentences that they are given on."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, Row, delete, func, select, update

from paradigmata.analogy.text import matching_form
from paradigmata.store.database import digest, now
from paradigmata.store.schema import corpora, verdicts

Decision = Literal["accepted", "rejected", "undecided"]


@dataclass(frozen=True)
class Sentence:
    """What is judged: a generated sentence or, with a source, a translation."""

    language: str
    text: str
    source_language: str = ""
    source_text: str = ""
    origin: Sequence[str] = field(default=(), compare=False)  # a, b and c of an equation that gave it

    @cached_property
    def digest(self) -> int:
        forms = matching_form(self.text), matching_form(self.source_text)
        return digest(self.language, self.source_language, *forms)

    def columns(self) -> dict[str, Any]:
        names = ("digest", "language", "text", "source_language", "source_text")
        return {name: getattr(self, name) for name in names} | {"origin": list(self.origin)}


class Verdict(NamedTuple):
    sentence: Sentence
    reviewer: str
    verdict: Decision
    correction: str = ""
    id: int = 0
    time: datetime | None = None

    @property
    def approves(self) -> bool:
        """To correct a sentence is to find it wrong as it stands."""
        return self.verdict == "accepted" and not self.correction


def sentence_in(row: Row[Any]) -> Sentence:
    sentence = Sentence(row.language, row.text, row.source_language, row.source_text, tuple(row.origin))
    vars(sentence)["digest"] = row.digest  # spares computing it again
    return sentence


def record(connection: Connection, corpus_id: int, given: Sequence[Verdict]) -> None:
    """Store each verdict in place of its reviewer's earlier one. "undecided" only removes that."""
    # First, so that writers to one corpus take turns and ids rise in the order of their commits.
    bump = update(corpora).filter_by(id=corpus_id).values(verdict_revision=corpora.c.verdict_revision + 1)
    connection.execute(bump)
    for verdict in given:
        key = {"corpus_id": corpus_id, "digest": verdict.sentence.digest, "reviewer": verdict.reviewer}
        connection.execute(delete(verdicts).filter_by(**key))
        if verdict.verdict != "undecided":
            decision = {"verdict": verdict.verdict, "correction": verdict.correction, "time": now()}
            connection.execute(verdicts.insert(), verdict.sentence.columns() | key | decision)


def find(
    connection: Connection, corpus_id: int, *, after: int = 0, newest: slice | None = None, **equal: str | None
) -> list[Verdict]:
    """Verdicts with an id past `after`: all, oldest first, or a slice of them, newest first."""
    query = select(verdicts).where(verdicts.c.id > after).filter_by(corpus_id=corpus_id, **conditions(equal))
    ordered = query.order_by(verdicts.c.id.desc()).slice(newest.start, newest.stop) if newest else query.order_by("id")
    return list(map(_verdict, connection.execute(ordered)))


def on_sentences(connection: Connection, corpus_id: int, digests: Collection[int]) -> list[Verdict]:
    query = select(verdicts).filter_by(corpus_id=corpus_id).where(verdicts.c.digest.in_(digests))
    return list(map(_verdict, connection.execute(query.order_by("id"))))


def _verdict(row: Row[Any]) -> Verdict:
    return Verdict(sentence_in(row), row.reviewer, row.verdict, row.correction, row.id, row.time.replace(tzinfo=UTC))


def conditions(equal: dict[str, str | None]) -> dict[str, str]:
    return {name: value for name, value in equal.items() if value}


def count(connection: Connection, corpus_id: int, **equal: str | None) -> int:
    query = select(func.count()).select_from(verdicts).filter_by(corpus_id=corpus_id, **conditions(equal))
    return connection.scalar(query) or 0


def ids(connection: Connection, corpus_id: int) -> set[int]:
    return set(connection.scalars(select(verdicts.c.id).filter_by(corpus_id=corpus_id)))
