"""The page of verdicts and agreement."""

from fastapi import APIRouter, Request, Response

from paradigmata.web.dependencies import CurrentWorkspace, PageNumber
from paradigmata.web.rendering import Paging, download, page_span, render, see_other
from paradigmata.workspace import outcomes, review
from paradigmata.workspace.outcomes import ReviewFormat

router = APIRouter()
PAGE = 100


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
