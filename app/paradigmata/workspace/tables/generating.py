"""Generating sentences from a reviewed corpus, and sending them to its queue."""

from functools import partial
from typing import Any

from paradigmata.paradigm.cells import Cell
from paradigmata.paradigm.corpus import Corpus
from paradigmata.progress import Progress
from paradigmata.runtime.jobs import Job
from paradigmata.runtime.processes import in_process
from paradigmata.workspace.review import queue
from paradigmata.workspace.review.ranking import whole_queue
from paradigmata.workspace.review.reviewed import reviewed_corpus
from paradigmata.workspace.review.subcorpora import subcorpus
from paradigmata.workspace.workspace import Scope, Workspace


def generate(
    workspace: Workspace,
    scope: Scope,
    limit: int,
    progress: Progress,
    *,
    for_queue: bool,
    scheduler: str | None = None,
    corpus: Corpus | None = None,
) -> list[Cell]:
    """None that a reviewer has found wrong and, `for_queue`, none that is in the queue already.

    `corpus` is the scope's, if the caller has given it another reference.
    """
    progress("Reading the corpus")
    unwanted = reviewed_corpus(workspace, scope.corpus).doubted_forms(scope.language)
    if for_queue:
        sides = (side for entry in whole_queue(workspace, scope.corpus) for side in entry.item.key)
        unwanted |= {form for language, form in sides if language == scope.language}
    corpus = subcorpus(workspace, scope) if corpus is None else corpus
    return corpus.generate(limit, without=unwanted, scheduler=scheduler, progress=progress)


def start_generating(workspace: Workspace, scope: Scope, limit: int) -> Job:
    """Add the next best sentences to the queue."""

    def work(progress: Progress) -> dict[str, Any]:
        cells = in_process(partial(generate, workspace, scope, limit, for_queue=True), progress)
        if not enqueue_generated(workspace, scope, cells):
            return {"summary": "The corpus gives no sentence that is not in the queue or judged already."}
        return {}

    key = (scope.corpus.identity, "generate", scope.language, limit)
    return workspace.jobs.start("Generating sentences for the queue", work, key=key, about=scope.corpus.identity)


def enqueue_generated(workspace: Workspace, scope: Scope, cells: list[Cell]) -> int:
    return queue.enqueue(workspace, scope.corpus, queue.cells_to_queue(scope.language, cells))
