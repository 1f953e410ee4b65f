"""Giving verdicts, and reading them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from paradigmata.analogy.text import MAX_SYMBOLS, matching_form
from paradigmata.errors import InputError, LimitError
from paradigmata.formats.contents import Cells, ShownCell
from paradigmata.parallel import spans
from paradigmata.store import verdicts
from paradigmata.store.corpora import StoredCorpus
from paradigmata.store.verdicts import Decision, Sentence, Verdict
from paradigmata.workspace.acceptance import ledger
from paradigmata.workspace.workspace import Scope, Workspace, checked_name, language_in

ANONYMOUS = "anonymous"


class Standing(NamedTuple):
    """All the verdicts on one sentence."""

    verdicts: Sequence[Verdict] = ()

    @property
    def verdict(self) -> str:
        """Accepted or rejected if all agree, else disputed."""
        given = {(verdict.verdict, bool(verdict.correction)) for verdict in self.verdicts} or {("undecided", False)}
        return given.pop()[0] if len(given) == 1 else "disputed"

    @property
    def correction(self) -> str:
        return next((verdict.correction for verdict in reversed(self.verdicts) if verdict.correction), "")

    def by(self, reviewer: str) -> tuple[Decision, str]:
        """One reviewer's verdict and correction."""
        return next(((v.verdict, v.correction) for v in self.verdicts if v.reviewer == reviewer), ("undecided", ""))


def reviewer_name(name: str | None) -> str:
    return checked_name(name, "a reviewer") if name and matching_form(name) else ANONYMOUS


def give(workspace: Workspace, corpus: StoredCorpus, given: Sequence[Verdict]) -> list[Standing]:
    """Store the verdicts, and say how each of their sentences stands now."""
    checked = [_checked(corpus, verdict) for verdict in given]
    with workspace.database.writing() as connection:
        verdicts.record(connection, corpus.id, checked)
    return standings(workspace, corpus, [verdict.sentence for verdict in checked])


def withdraw(workspace: Workspace, corpus: StoredCorpus, reviewer: str, verdict_id: int) -> None:
    """Take back a verdict, if it is this reviewer's and still stands."""
    own = [each for each in ledger(workspace, corpus).verdicts if (each.id, each.reviewer) == (verdict_id, reviewer)]
    give(workspace, corpus, [Verdict(each.sentence, reviewer, "undecided") for each in own])


def _checked(corpus: StoredCorpus, verdict: Verdict) -> Verdict:
    sentence, correction = verdict.sentence, verdict.correction.strip()
    if not matching_form(sentence.text):
        raise InputError("A verdict needs the text of a sentence.")
    texts = [sentence.text, sentence.source_text, correction, *sentence.origin]
    if (longest := max(map(len, [*texts, *map(matching_form, texts)]))) > MAX_SYMBOLS:  # NFC can lengthen a text
        raise LimitError(f"A sentence has {longest:,} characters, and the limit is {MAX_SYMBOLS:,}.")
    if re.search("[\0\ud800-\udfff]", "".join(texts)):
        raise InputError("A sentence that is judged cannot hold a null character, or half of a surrogate pair.")
    if correction and verdict.verdict != "accepted":
        raise InputError(
            "A correction goes with the verdict “accepted”: it is the corrected sentence that is accepted."
        )
    language = language_in(corpus, sentence.language)
    source = language_in(corpus, sentence.source_language) if sentence.source_language else ""
    if bool(source) != bool(matching_form(sentence.source_text)) or source == language:
        raise InputError("A verdict on a translation needs its source text, and the other language that this is in.")
    is_change = matching_form(correction) not in ("", matching_form(sentence.text))
    clean = Sentence(language, sentence.text.strip(), source, sentence.source_text.strip(), sentence.origin)
    return Verdict(clean, reviewer_name(verdict.reviewer), verdict.verdict, correction if is_change else "")


def standings(workspace: Workspace, corpus: StoredCorpus, sentences: Sequence[Sentence]) -> list[Standing]:
    digests = [sentence.digest for sentence in sentences]
    distinct = list(set(digests))
    with workspace.database.reading() as connection:
        parts = spans(len(distinct), 10_000)
        found = by_sentence(v for part in parts for v in verdicts.on_sentences(connection, corpus.id, distinct[part]))
    return [Standing(found.get(digest, ())) for digest in digests]


def by_sentence(given: Iterable[Verdict]) -> dict[int, list[Verdict]]:
    groups = defaultdict(list)
    for verdict in given:
        groups[verdict.sentence.digest].append(verdict)
    return groups


def table_standings(workspace: Workspace, scope: Scope, cells: Cells) -> dict[str, Standing]:
    """The standing of each of the cells' sentences and other solutions that has a verdict."""
    corpus, language = scope.corpus, scope.language
    judged = ledger(workspace, corpus).judged
    texts = {text for row in cells for cell in row for text in (cell.text, *cell.others)} if judged else ()
    chosen = [text for text in texts if (language, matching_form(text)) in judged]
    found = standings(workspace, corpus, [Sentence(language, text) for text in chosen]) if chosen else []
    return {text: standing for text, standing in zip(chosen, found, strict=True) if standing.verdicts}


def table_rulings(workspace: Workspace, scope: Scope, cells: Cells) -> dict[str, ShownCell]:
    return rulings(cells, table_standings(workspace, scope, cells))


def rulings(cells: Cells, standings: dict[str, Standing]) -> dict[str, ShownCell]:
    """A cell follows the first of its solutions that was accepted, or else the verdicts on its own text."""
    ruled = {}
    for cell in chain.from_iterable(cells if standings else ()):
        approved = (
            text for text in (cell.text, *cell.others) if text in standings and standings[text].verdict == "accepted"
        )
        if (text := next(approved, cell.text)) in standings:
            ruled[cell.text] = ShownCell(standings[text].verdict, standings[text].correction or text)
    return ruled


def listed(workspace: Workspace, corpus: StoredCorpus, page: slice, **equal: str | None) -> tuple[list[Verdict], int]:
    """A page of verdicts, newest first, and how many there are."""
    with workspace.database.reading() as connection:
        return verdicts.find(connection, corpus.id, after=0, newest=page, **equal), verdicts.count(
            connection, corpus.id, **equal
        )
