"""What the verdicts add up to: the sentences and pairs that have joined a corpus."""

import threading
from dataclasses import replace
from typing import NamedTuple

from paradigmata.analogy.text import matching_form
from paradigmata.store import verdicts
from paradigmata.store.corpora import StoredCorpus
from paradigmata.store.verdicts import Sentence, Verdict
from paradigmata.workspace.workspace import Scope, Workspace


class Addition(NamedTuple):
    since: int  # the id of the first verdict that accepted it
    sentence: Sentence
    texts: dict[str, str]  # the sentence and any source, by language
    sides: tuple[int, ...]  # for a pair, the digest of each sentence alone


def _addition(verdict: Verdict) -> Addition:
    sentence = replace(verdict.sentence, text=verdict.correction) if verdict.correction else verdict.sentence
    source = {sentence.source_language: sentence.source_text} if sentence.source_text else {}
    texts = source | {sentence.language: sentence.text}
    return Addition(
        verdict.id, sentence, texts, tuple(Sentence(*side).digest for side in texts.items()) if source else ()
    )


class Ledger:
    """A corpus's verdicts in memory. Catching up reads only those that are new.

    Other threads may be reading what it holds, so that is replaced, and never changed.
    """

    def __init__(self) -> None:
        self._lock, self._revision = threading.Lock(), -1
        self.verdicts: list[Verdict] = []  # oldest first
        self.additions: dict[int, Addition] = {}  # by digest, oldest first
        self.rejected: dict[int, Sentence] = {}
        self.judged: set[tuple[str, str]] = set()  # the language and form of all that has had a verdict
        self.newest = 0

    def catch_up(self, workspace: Workspace, corpus: StoredCorpus) -> None:
        with self._lock:
            if self._revision >= corpus.verdict_revision:
                return
            with workspace.database.snapshot() as connection:
                new = verdicts.find(connection, corpus.id, after=self.newest)
                every, additions, rejected = self.verdicts + new, dict(self.additions), dict(self.rejected)
                unread = new
                if verdicts.count(connection, corpus.id) != len(every):  # some were replaced or taken back
                    standing = verdicts.ids(connection, corpus.id)
                    unread = every = [verdict for verdict in every if verdict.id in standing]
                    additions, rejected = {}, {}
            for verdict in unread:
                if not verdict.approves:
                    rejected[verdict.sentence.digest] = verdict.sentence
                    additions.pop(verdict.sentence.digest, None)
                if verdict.verdict == "accepted" and (added := _addition(verdict)).sentence.digest not in rejected:
                    additions.setdefault(added.sentence.digest, added)
            self.judged.update((each.sentence.language, matching_form(each.sentence.text)) for each in new)
            self.verdicts, self.additions, self.rejected = every, additions, rejected
            self._revision, self.newest = corpus.verdict_revision, new[-1].id if new else self.newest


def ledger(workspace: Workspace, corpus: StoredCorpus) -> Ledger:
    found = workspace.cache.get((corpus.id, "ledger"), Ledger, lambda _: 0)
    found.catch_up(workspace, corpus)
    return found


def accepted(workspace: Workspace, corpus: StoredCorpus, at: int | None = None) -> list[Addition]:
    """What someone accepted and no one rejected. With `at`, only what was accepted by that verdict or before."""
    found = ledger(workspace, corpus)
    additions, rejected = found.additions.values(), found.rejected.keys()
    # A rejected sentence does not get in through a pair that holds it.
    return [each for each in additions if (at is None or each.since <= at) and rejected.isdisjoint(each.sides)]


def turned_down(workspace: Workspace, scope: Scope) -> set[str]:
    """The matching forms that someone has rejected or corrected."""
    rejected = ledger(workspace, scope.corpus).rejected.values()
    return {matching_form(each.text) for each in rejected if each.language == scope.language and not each.source_text}
