"""The queue, and the page of verdicts and agreement."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response

from paradigmata.store.verdicts import QueueFilter
from paradigmata.web.dependencies import CurrentWorkspace, PageNumber, Reviewer
from paradigmata.web.rendering import Paging, download, page_span, render, see_other
from paradigmata.workspace import outcomes, review
from paradigmata.workspace.outcomes import ReviewFormat
from paradigmata.workspace.review import Standing
from paradigmata.workspace.translating import untranslated
from paradigmata.workspace.workspace import language_in

router = APIRouter()

PAGE = 100


def review_data(
    texts: list[str], origin: Sequence[str] | None, standings: dict[str, Standing], reviewer: str
) -> dict[str, Any]:
    """What the page's script needs in order to judge a cell's solutions, and to undo that."""

    def state(standing: Standing) -> dict[str, str]:
        mine, my_correction = standing.by(reviewer)
        return {
            "verdict": standing.verdict,
            "correction": standing.correction,
            "mine": mine,
            "myCorrection": my_correction,
        }

    return {
        "texts": texts,
        "origin": origin or None,
        "states": [state(standings[text]) if text in standings else None for text in texts],
    }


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
    items, total = review.queue_page(workspace, stored, tag, reviewer, show, page_span(page, PAGE))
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
        review.queue_page(workspace, stored, tag, reviewer, each, slice(0, 0))[1] for each in ("undecided", "all")
    )
    values = {"language": tag, "show": show, "left": left, "size": size, "paging": Paging(page, PAGE, total)}
    values["untranslated"] = len(untranslated(workspace, stored))
    return render(request, "queue.html", corpora=workspace.corpora(), corpus=stored, entries=entries, **values)


@router.post("/queue/clear")
def clear_queue(workspace: CurrentWorkspace, corpus: Annotated[str, Form()]) -> Response:
    review.clear_queue(workspace, workspace.corpus(corpus))
    return see_other("/queue", corpus=corpus)


@router.get("/verdicts")
def verdicts(request: Request, workspace: CurrentWorkspace, corpus: str = "", page: PageNumber = 1) -> Response:
    if not (stored := workspace.chosen_corpus(corpus)):
        return see_other("/")
    found, total = review.listed(workspace, stored, page_span(page, PAGE))
    pairs, disputes = outcomes.agreement(workspace, stored)
    values = {"verdicts": found, "paging": Paging(page, PAGE, total), "pairs": pairs, "disputes": disputes}
    return render(request, "verdicts.html", corpora=workspace.corpora(), corpus=stored, **values)


@router.get("/verdicts/export")
def export(workspace: CurrentWorkspace, corpus: str, format: ReviewFormat = "tsv") -> Response:
    return download(outcomes.export(workspace, workspace.corpus(corpus), format), f"{corpus} verdicts", format)
