"""The standings of a corpus's items, kept in memory and moved from one verdict revision to another."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from paradigmata.store import verdicts
from paradigmata.store.corpora import StoredCorpus
from paradigmata.store.items import Item, ItemKey, Side
from paradigmata.store.verdicts import Verdict
from paradigmata.workspace.review import rules
from paradigmata.workspace.review.rules import UNDECIDED, Standing
from paradigmata.workspace.workspace import Workspace

LAST_REVISION = 2**31 - 1


class ReviewedRow(NamedTuple):
    texts: dict[str, str]
    sides: frozenset[Side]
    since: int = 0  # the id of the verdict that brought in what is new in it, if anything is
    corrected: frozenset[str] = frozenset()  # the languages in which a reviewer wrote its text
    cell: tuple[str, str] | None = None  # the lemma and the label of a form


def _as_row(key: ItemKey, accepted: Standing) -> ReviewedRow:
    since = (accepted.deciding or accepted.corrections_to_it)[0].id
    corrected = frozenset(correction.item.language for correction in accepted.corrections_to_it)
    return ReviewedRow(accepted.item.texts, frozenset(key), since, corrected)


@dataclass
class Standings:
    revision: int | None = None
    by_key: dict[ItemKey, Standing] = field(default_factory=dict)
    # These two follow `by_key`, so that a table after one verdict need not go through all the others again.
    accepted: dict[ItemKey, ReviewedRow] = field(default_factory=dict)
    doubted: set[ItemKey] = field(default_factory=set)
    _linked: dict[ItemKey, frozenset[ItemKey]] = field(default_factory=dict)  # by a correction, either way, ever

    def of(self, item: Item) -> Standing:
        return self.by_key.get(item.key, UNDECIDED)

    def doubted_sentences(self, key: ItemKey) -> list[str]:
        """The languages in which a pair has a sentence that keeps it out."""
        if len(key) == 1:
            return []
        return [side[0] for side in key if self.by_key.get((side,), UNDECIDED).is_doubted]

    def copy(self) -> Standings:
        return Standings(
            self.revision, self.by_key.copy(), self.accepted.copy(), self.doubted.copy(), self._linked.copy()
        )

    def move_to(self, workspace: Workspace, corpus: StoredCorpus, revision: int) -> None:
        """Forwards or backwards. It reads only the verdicts that differ between the two revisions."""
        if revision == self.revision:
            return
        with workspace.database.reading() as connection:
            if self.revision is None:
                changed = verdicts.current(connection, corpus)
                changed += verdicts.changed(connection, corpus, revision, LAST_REVISION)
            else:
                changed = verdicts.changed(connection, corpus, *sorted([self.revision, revision]))
        self._update(changed, revision)

    def _update(self, changed: Sequence[Verdict], revision: int) -> None:
        for verdict in changed:
            if verdict.correction:
                self._link(verdict.item.key, verdict.corrected.key)
        affected = self._with_linked({verdict.item.key for verdict in changed})
        by_id = {verdict.id: verdict for key in affected for verdict in self.by_key.pop(key, UNDECIDED).verdicts}
        by_id |= {verdict.id: verdict for verdict in changed}
        renewed = rules.standings(by_id[each] for each in sorted(by_id) if by_id[each].holds_at(revision))
        self.by_key |= renewed
        for key in affected:
            self.accepted.pop(key, None)
        self.accepted |= {key: _as_row(key, each) for key, each in renewed.items() if each.status == "accepted"}
        self.doubted -= affected
        self.doubted |= {key for key, each in renewed.items() if each.is_doubted}
        self.revision = revision

    def _link(self, one: ItemKey, other: ItemKey) -> None:
        self._linked[one] = self._linked.get(one, frozenset()) | {other}
        self._linked[other] = self._linked.get(other, frozenset()) | {one}

    def _with_linked(self, keys: set[ItemKey]) -> set[ItemKey]:
        """A verdict can change the standing of whatever a chain of corrections leads to."""
        newest = keys
        while newest := {*self._linked.get(key, ()) for key in newest} - keys:
            keys = keys | newest
        return keys


@contextmanager
def latest_standings(workspace: Workspace, corpus: StoredCorpus, at_least: int) -> Iterator[Standings]:
    """The one copy that follows the database. No other thread uses it until the block ends."""
    key = (corpus.identity, "standings")
    lock, standings = workspace.cache.get(key, lambda: (threading.Lock(), Standings()), lambda _: 0)
    with lock:
        standings.move_to(workspace, corpus, max(at_least, standings.revision or 0))
        yield standings
