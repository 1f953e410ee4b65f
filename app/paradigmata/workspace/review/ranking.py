"""The queue in the order that the scorer gives it now, after all that the verdicts have taught."""

from collections import defaultdict
from typing import NamedTuple

from paradigmata.analogy.text import matching_form
from paradigmata.lexicon.lexicon import Lexicon
from paradigmata.paradigm.cells import IMPOSSIBLE
from paradigmata.scoring.confidence import Scorer
from paradigmata.store import queues
from paradigmata.store.corpora import StoredCorpus
from paradigmata.store.items import CELL, Item
from paradigmata.store.queues import Queued
from paradigmata.translation import suggestions
from paradigmata.workspace.review.lexicons import lexicon_of
from paradigmata.workspace.review.subcorpora import scorer_of
from paradigmata.workspace.workspace import Scope, Workspace


class Ranked(NamedTuple):
    item: Item
    confidence: float
    likely: bool
    when_queued: float  # its confidence then


def whole_queue(workspace: Workspace, corpus: StoredCorpus) -> list[Queued]:
    """With the confidences that the entries had when they were queued."""
    return _stored(workspace, corpus)[1]


def ranked_queue(workspace: Workspace, corpus: StoredCorpus, *, blind: bool = False) -> list[Ranked]:
    """Most confident first. For a `blind` second opinion, no verdict bears on the confidences."""
    version, entries = _stored(workspace, corpus)
    languages = sorted({entry.item.language for entry in entries if not entry.item.is_pair} & corpus.languages.keys())
    scorers = {tag: scorer_of(workspace, Scope(corpus, tag), at=0 if blind else None) for tag in languages}

    with_forms = sorted({entry.item.language for entry in entries if entry.item.source_language == CELL})
    lexicons = {tag: lexicon_of(workspace, Scope(corpus, tag), at=0 if blind else None) for tag in with_forms}

    def rank() -> list[Ranked]:
        ranked, sentences, forms = [], defaultdict(list), defaultdict(list)
        for entry in entries:
            item, confidence = entry
            if item.cell and item.language in lexicons:
                forms[item.language].append(entry)
            elif item.is_pair or item.language not in scorers:  # a translation's confidence is on a scale of its own
                threshold = suggestions.LIKELY_PAIR if item.origin else suggestions.LIKELY
                ranked.append(Ranked(item, confidence, confidence >= threshold, confidence))
            else:
                sentences[item.language].append(entry)
        for language, own in sentences.items():
            ranked += _scored(workspace, (corpus.identity, "queue readings", language), version, scorers[language], own)
        for language, own in forms.items():
            ranked += _scored_forms(lexicons[language], own)
        return sorted(ranked, key=lambda each: -each.confidence)

    name = (version, *scorers.values(), *lexicons.values())
    return workspace.cache.version(
        (corpus.identity, "ranked queue"), name, rank, lambda found: 100 * len(found), kept=2
    )


def _scored(
    workspace: Workspace, key: tuple[str, ...], version: tuple[int, int], scorer: Scorer, entries: list[Queued]
) -> list[Ranked]:
    """Reading is the slow part, and in a large corpus a verdict leaves it as it was."""
    reading = workspace.cache.version(
        key,
        (version, scorer.model),
        lambda: scorer.model.read([entry.item.text for entry in entries]),
        lambda found: 2 * found.marks.slots.nbytes,
        kept=2,
    )
    threshold, scored = scorer.threshold, zip(entries, scorer.weigh(reading).tolist(), strict=True)
    return [Ranked(item, confidence, confidence >= threshold, earlier) for (item, earlier), confidence in scored]


def _scored_forms(lexicon: Lexicon, entries: list[Queued]) -> list[Ranked]:
    """A form that its cell no longer offers has no confidence left."""
    found = lexicon.inflect_many(entry.item.cell or ("", "") for entry in entries)
    ranked = []
    for (item, earlier), cells in zip(entries, found, strict=True):
        own = next((cell for cell in cells if matching_form(cell.text) == matching_form(item.text)), IMPOSSIBLE)
        ranked.append(Ranked(item, own.confidence or 0, own.likely, earlier))
    return ranked


def _stored(workspace: Workspace, corpus: StoredCorpus) -> tuple[tuple[int, int], list[Queued]]:
    def read() -> list[Queued]:
        with workspace.database.reading() as connection:
            return queues.read(connection, corpus)

    with workspace.database.reading() as connection:
        version = queues.version(connection, corpus)
    key = (corpus.identity, "queue")
    return version, workspace.cache.version(key, version, read, lambda entries: 1000 * len(entries), kept=1)
