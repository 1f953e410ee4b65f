"""Verdicts, with their history.

Each change to a corpus's verdicts takes the next verdict revision. A row holds from the revision `since` to just before
`until`, so the verdicts of any earlier revision can be read.
"""

from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import batched
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, Executable, bindparam, func, select, union_all, update

from paradigmata.store.corpora import StoredCorpus, gone
from paradigmata.store.items import Item
from paradigmata.store.schema import corpora, verdicts

Word = Literal["accepted", "rejected", "undecided"]


class Verdict(NamedTuple):
    item: Item
    reviewer: str
    verdict: Word  # "undecided" takes back an earlier one
    correction: str = ""  # with "accepted": the text that is right in place of the item's
    settles: bool = False  # whether an administrator gave it to override the others
    time: datetime | None = None  # in UTC
    id: int = 0
    since: int = 0
    until: int | None = None
    batch: str | None = None
    sender: str | None = None
    is_void: bool = False

    @property
    def approves(self) -> bool:
        """To correct an item is to find it wrong as it stands."""
        return self.verdict == "accepted" and not self.correction

    @property
    def corrected(self) -> Item:
        return self.item.with_text(self.correction)

    def holds_at(self, revision: int) -> bool:
        return not self.is_void and self.since <= revision and (self.until is None or revision < self.until)


_ITEM_COLUMNS = ("language", "text", "source_language", "source_text", "origin")
_OWN_COLUMNS = Verdict._fields[1:]

# Every verdict runs these, and building a statement takes longer than running it.
_column = verdicts.c
_ALL = select(*_column[*_ITEM_COLUMNS, *_OWN_COLUMNS]).where(_column.corpus_id == bindparam("corpus"))
_CURRENT = _ALL.where(_column.until.is_(None))
_ON_ITEMS = _ALL.where(_column.digest.in_(bindparam("digests", expanding=True)))
_IN_BATCH = _ALL.where(_column.batch == bindparam("batch"))
_BEGUN, _ENDED = (
    _ALL.where(column > bindparam("after"), column <= bindparam("last")) for column in (_column.since, _column.until)
)
_CHANGED = union_all(_BEGUN, _ENDED)
_INSERT = verdicts.insert()
_END = update(verdicts).where(_column.id == bindparam("ended")).values(until=bindparam("revision"))
_NEXT_REVISION = (
    update(corpora)
    .where(corpora.c.id == bindparam("corpus"), corpora.c.identity == bindparam("known_as"))
    .values(verdict_revision=corpora.c.verdict_revision + 1)
    .returning(corpora.c.verdict_revision)
)


def next_revision(connection: Connection, corpus: StoredCorpus) -> int:
    """A writer's first step. Other writers of the corpus's verdicts then wait, so revisions are committed in order."""
    revision: int | None = connection.scalar(_NEXT_REVISION, {"corpus": corpus.id, "known_as": corpus.identity})
    if revision is None:
        raise gone(corpus)
    return revision


def write(
    connection: Connection, corpus: StoredCorpus, revision: int, ended: Collection[Verdict], new: Sequence[Verdict]
) -> None:
    if ended:
        connection.execute(_END, [{"ended": verdict.id, "revision": revision} for verdict in ended])
    if new:
        connection.execute(_INSERT, [_columns(verdict, corpus, revision) for verdict in new])


def _columns(verdict: Verdict, corpus: StoredCorpus, revision: int) -> dict[str, Any]:
    columns = verdict.item.as_record() | verdict._asdict()
    del columns["item"], columns["id"]
    # Taking back never holds. It is kept for its time, so that no older verdict can arrive late and undo it.
    until = revision if verdict.verdict == "undecided" else None
    return columns | {"corpus_id": corpus.id, "digest": verdict.item.digest, "since": revision, "until": until}


def current(connection: Connection, corpus: StoredCorpus, **equal: str | None) -> list[Verdict]:
    """Oldest first."""
    return _read(connection, _CURRENT.filter_by(**_given(equal)).order_by(_column.id), corpus=corpus.id)


def newest(connection: Connection, corpus: StoredCorpus, page: slice, **equal: str | None) -> list[Verdict]:
    query = _CURRENT.filter_by(**_given(equal)).order_by(_column.id.desc()).slice(page.start, page.stop)
    return _read(connection, query, corpus=corpus.id)


def count(connection: Connection, corpus: StoredCorpus, **equal: str | None) -> int:
    query = select(func.count()).select_from(verdicts).filter_by(corpus_id=corpus.id, until=None, **_given(equal))
    return connection.scalar(query) or 0


def count_by_reviewer(connection: Connection, corpus: StoredCorpus) -> dict[str, int]:
    query = select(_column.reviewer, func.count()).filter_by(corpus_id=corpus.id, until=None)
    return dict(connection.execute(query.group_by(_column.reviewer).order_by(_column.reviewer)).all())


def with_id(connection: Connection, corpus: StoredCorpus, verdict_id: int) -> Verdict | None:
    """If it still holds."""
    return next(iter(_read(connection, _CURRENT.filter_by(id=verdict_id), corpus=corpus.id)), None)


def changed(connection: Connection, corpus: StoredCorpus, after: int, last: int) -> list[Verdict]:
    """Those that began or ended at a revision past `after`, up to `last`. One that did both comes twice."""
    return _read(connection, _CHANGED, corpus=corpus.id, after=after, last=last)


def history(connection: Connection, corpus: StoredCorpus, items: Collection[Item]) -> list[Verdict]:
    """All that were ever given on these items."""
    digests = {digest for item in items for digest in item.digests}
    parts = batched(digests, 10_000, strict=False)
    return [*_read(connection, _ON_ITEMS, corpus=corpus.id, digests=part) for part in parts]


def in_batch(connection: Connection, corpus: StoredCorpus, batch: str) -> list[Verdict]:
    return _read(connection, _IN_BATCH, corpus=corpus.id, batch=batch)


def _read(connection: Connection, query: Executable, **parameters: object) -> list[Verdict]:
    split = len(_ITEM_COLUMNS)
    return [Verdict(Item(*row[:split]), *row[split:]) for row in connection.execute(query, parameters).all()]


def _given(equal: dict[str, str | None]) -> dict[str, str]:
    return {name: value for name, value in equal.items() if value}
