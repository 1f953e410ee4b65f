"""The review queue, and the jobs that fill it."""

from collections import Counter
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response

from paradigmata.progress import Progress
from paradigmata.store.queues import QueueFilter
from paradigmata.web.dependencies import CurrentWorkspace, PageNumber, Reviewer
from paradigmata.web.job_pages import run_job
from paradigmata.web.judging import review_data
from paradigmata.web.rendering import Paging, page_span, render, see_other, url
from paradigmata.workspace import jobs, queueing, review
from paradigmata.workspace.background import in_background
from paradigmata.workspace.workspace import language_in

router = APIRouter()
PAGE = 100


@router.get("/queue")
def queue(
    request: Request,
    workspace: CurrentWorkspace,
    reviewer: Reviewer,
    corpus: str = "",
    language: str = "",
    show: QueueFilter = "undecided",
    page: PageNumber = 1,
) -> Response:
    if not (stored := workspace.chosen_corpus(corpus)):
        return see_other("/")
    tag = language and language_in(stored, language)
    items, total = queueing.queue_page(workspace, stored, tag, reviewer, show, page_span(page, PAGE))
    standings = review.standings(workspace, stored, [item.sentence for item in items])
    entries = [
        (
            sentence,
            confidence,
            standing,
            review_data([sentence.text], sentence.origin, {sentence.text: standing}, reviewer),
        )
        for (sentence, confidence), standing in zip(items, standings, strict=True)
    ]
    left, size = (
        queueing.queue_page(workspace, stored, tag, reviewer, each, slice(0, 0))[1] for each in ("undecided", "all")
    )
    values = {"language": tag, "show": show, "left": left, "size": size, "paging": Paging(page, PAGE, total)}
    values["untranslated"] = len(queueing.untranslated(workspace, stored))
    return render(request, "queue.html", corpora=workspace.corpora(), corpus=stored, entries=entries, **values)


@router.post("/queue/clear")
def clear_queue(workspace: CurrentWorkspace, corpus: Annotated[str, Form()]) -> Response:
    queueing.clear_queue(workspace, workspace.corpus(corpus))
    return see_other("/queue", corpus=corpus)


@router.post("/queue/generate")
def generate(
    workspace: CurrentWorkspace,
    corpus: str,
    language: Annotated[str, Form()] = "",
    limit: Annotated[int, Form(ge=1, le=100_000)] = 200,
) -> Response:
    scope = workspace.scope(corpus, language)

    def work(progress: Progress) -> dict[str, Any]:
        in_background(workspace, progress, queueing.generate_into_queue, scope, limit)
        return {"next": url("/queue", corpus=corpus)}

    return run_job(jobs.new_folder(workspace), "Generating sentences for the queue", work)


@router.post("/queue/translate")
def offer_translations(workspace: CurrentWorkspace, corpus: Annotated[str, Form()]) -> Response:
    stored = workspace.corpus(corpus)

    def work(progress: Progress) -> dict[str, Any]:
        targets = Counter(target for _, target in queueing.untranslated(workspace, stored))
        queueing.offer_translations(workspace, stored, progress)
        return {"next": url("/queue", corpus=stored.name, language=max(targets, key=targets.__getitem__, default=""))}

    return run_job(jobs.new_folder(workspace), "Translating the accepted sentences", work)
