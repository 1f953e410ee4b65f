"""Generating pairs from a reviewed corpus, and sending them to its queue."""

from functools import partial
from typing import Any

from paradigmata.errors import InputError
from paradigmata.paradigm.corpus import Corpus
from paradigmata.progress import Progress
from paradigmata.runtime.jobs import Job
from paradigmata.runtime.processes import in_process
from paradigmata.store.items import Item
from paradigmata.store.queues import Queued
from paradigmata.translation.new_pairs import NewPair, generate_pairs
from paradigmata.translation.suggestions import Pair
from paradigmata.workspace.review.queue import enqueue
from paradigmata.workspace.review.ranking import whole_queue
from paradigmata.workspace.review.reviewed import reviewed_corpus
from paradigmata.workspace.review.subcorpora import subcorpus
from paradigmata.workspace.translating.translators import Direction
from paradigmata.workspace.workspace import Scope, Workspace


def new_pairs(
    workspace: Workspace,
    way: Direction,
    limit: int,
    progress: Progress,
    *,
    for_queue: bool,
    sources: Corpus | None = None,
) -> list[NewPair]:
    """None that a reviewer has judged and, `for_queue`, none that is in the queue already."""
    progress("Reading the corpus")
    reviewed = reviewed_corpus(workspace, way.corpus)
    rows = (texts for texts, _ in reviewed.rows() if way.source in texts and way.target in texts)
    if not (pairs := [(texts[way.source], texts[way.target]) for texts in rows]):
        raise InputError(f"No row of “{way.corpus.name}” has both {way.source} and {way.target}.")
    waiting = {entry.item.key for entry in whole_queue(workspace, way.corpus)} if for_queue else set()

    def is_wanted(pair: Pair) -> bool:
        key = way.pair(*pair).key
        return not (key in waiting or key in reviewed.standings.by_key or reviewed.standings.doubted_sentences(key))

    sources = subcorpus(workspace, Scope(way.corpus, way.source)) if sources is None else sources
    corpora = sources, subcorpus(workspace, Scope(way.corpus, way.target))
    return generate_pairs(pairs, limit, corpora=corpora, is_wanted=is_wanted, progress=progress)


def enqueue_pairs(workspace: Workspace, way: Direction, pairs: list[NewPair]) -> int:
    entries = [Queued(Item(way.target, y.text, way.source, x.text, x.support or ()), y.confidence) for x, y in pairs]
    return enqueue(workspace, way.corpus, entries)


def start_generating_pairs(workspace: Workspace, way: Direction, limit: int) -> Job:
    """Add the next best pairs to the queue."""

    def work(progress: Progress) -> dict[str, Any]:
        pairs = in_process(partial(new_pairs, workspace, way, limit, for_queue=True), progress)
        if not enqueue_pairs(workspace, way, pairs):
            return {"summary": "The corpus gives no pair that is not in the queue or judged already."}
        return {}

    key = (way.corpus.identity, "generate pairs", way.source, way.target, limit)
    return workspace.jobs.start("Generating pairs for the queue", work, key=key, about=way.corpus.identity)
