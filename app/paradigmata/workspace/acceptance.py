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

    @property
    def texts(self) -> dict[str, str]:
        source = {self.sentence.source_language: self.sentence.source_text} if self.sentence.source_text else {}
        return source | {self.sentence.language: self.sentence.text}


class Ledger:
    """A corpus's verdicts in memory. Catching up reads only those that are new."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._revision = -1
        self._verdicts: dict[int, tuple[Verdict, Sentence]] = {}  # with the sentence that each accepts or rejects
        self.additions: list[Addition] = []
        self.judged: set[tuple[str, str]] = set()  # the language and form of all that has had a verdict
        self.rejected: set[int] = set()  # digests
        self.newest = 0

    def catch_up(self, workspace: Workspace, corpus: StoredCorpus) -> None:
        with self._lock:
            if self._revision >= corpus.verdict_revision:
                return
            with workspace.database.reading() as connection:
                for verdict in verdicts.find(connection, corpus.id, after=self.newest):
                    corrected = replace(verdict.sentence, text=verdict.correction) if verdict.correction else None
                    self._verdicts[verdict.id] = verdict, corrected or verdict.sentence
                    self.judged.add((verdict.sentence.language, matching_form(verdict.sentence.text)))
                    self.newest = verdict.id
                if verdicts.count(connection, corpus.id) != len(self._verdicts):
                    standing = verdicts.ids(connection, corpus.id)
                    self._verdicts = {number: entry for number, entry in self._verdicts.items() if number in standing}
            against = (each for each, _ in self._verdicts.values() if each.verdict == "rejected" or each.correction)
            rejected = {verdict.sentence.digest for verdict in against}
            additions: dict[int, Addition] = {}
            for verdict, sentence in self._verdicts.values():
                if sentence.digest not in rejected and sentence.digest not in additions:
                    additions[sentence.digest] = Addition(verdict.id, sentence)
            self.additions, self.rejected, self._revision = list(additions.values()), rejected, corpus.verdict_revision


def ledger(workspace: Workspace, corpus: StoredCorpus) -> Ledger:
    found = workspace.cache.get((corpus.id, "ledger"), Ledger, lambda _: 0)
    found.catch_up(workspace, corpus)
    return found


def accepted(workspace: Workspace, corpus: StoredCorpus, at: int | None = None) -> list[Addition]:
    """What someone accepted and no one rejected. With `at`, only what was accepted by that verdict or before."""
    return [addition for addition in ledger(workspace, corpus).additions if at is None or addition.since <= at]


def turned_down(workspace: Workspace, scope: Scope) -> set[str]:
    """The matching forms that someone has rejected or corrected."""
    with workspace.database.reading() as connection:
        given = verdicts.find(connection, scope.corpus.id, language=scope.language)
    against = (each for each in given if each.verdict == "rejected" or each.correction)
    return {matching_form(each.sentence.text) for each in against if not each.sentence.source_text}
