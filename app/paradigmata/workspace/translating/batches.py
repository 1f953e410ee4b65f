"""Offering translations of the sentences that reviewers have accepted."""

from collections import defaultdict
from typing import Any

from paradigmata.errors import InputError
from paradigmata.progress import Progress
from paradigmata.runtime.jobs import Job
from paradigmata.store.corpora import StoredCorpus
from paradigmata.store.queues import Queued
from paradigmata.translation.batches import translate_lines
from paradigmata.workspace.review.queue import enqueue, untranslated
from paradigmata.workspace.translating.translators import Direction, translate_with
from paradigmata.workspace.workspace import Workspace


def start_offering_translations(workspace: Workspace, corpus: StoredCorpus) -> tuple[Job, str]:
    """Queue the best translation of each accepted sentence into each other language. Also gives the commonest one."""
    waiting = defaultdict(list)
    for sentence, target in untranslated(workspace, corpus):
        waiting[sentence.language, target].append(sentence.text)

    def work(progress: Progress) -> dict[str, Any]:
        for (source, target), texts in waiting.items():
            _offer(workspace, Direction(corpus, source, target), texts, progress)
        return {}

    key = (corpus.identity, "offer translations")
    job = workspace.jobs.start("Translating the accepted sentences", work, key=key, about=corpus.identity)
    _, commonest_target = max(waiting, key=lambda languages: len(waiting[languages]), default=("", ""))
    return job, commonest_target


def _offer(workspace: Workspace, way: Direction, texts: list[str], progress: Progress) -> None:
    try:
        translate = translate_with(workspace, way, progress)
    except InputError:  # these two languages never meet in a row
        return
    offers = []
    for number, result in enumerate(translate_lines(translate, texts, 1)):
        progress(f"{number:,} of {len(texts):,} translated into {way.target}")
        offers += [
            Queued(way.pair(result.text, best.text), best.confidence)
            for best in result.suggestions
            if best.method != "untranslated"
        ]
    enqueue(workspace, way.corpus, offers)
