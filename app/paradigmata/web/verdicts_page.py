"""The page of verdicts and agreement."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from paradigmata.web.dependencies import CurrentWorkspace, PageNumber, Reviewer
from paradigmata.web.rendering import Paging, download, page_span, render, see_other
from paradigmata.workspace import outcomes, review
from paradigmata.workspace.outcomes import ReviewFormat

router = APIRouter()
PAGE, DISPUTES = 100, 25


@router.get("/verdicts")
def verdicts(
    request: Request,
    workspace: CurrentWorkspace,
    reviewer: Reviewer,
    corpus: str = "",
    page: PageNumber = 1,
    disputes: PageNumber = 1,
) -> Response:
    if not (stored := workspace.chosen_corpus(corpus)):
        return see_other("/")
    found, total = review.listed(workspace, stored, page_span(page, PAGE))
    pairs, disputed = outcomes.agreement(workspace, stored)
    values = {"verdicts": found, "paging": Paging(page, PAGE, total), "pairs": pairs, "reviewer": reviewer}
    paged = Paging.within(disputes, DISPUTES, len(disputed))
    values |= {"disputes": disputed[::-1][paged.span], "dispute_paging": paged}
    return render(request, "verdicts.html", corpora=workspace.corpora(), corpus=stored, **values)


@router.get("/verdicts/export")
def export(workspace: CurrentWorkspace, corpus: str, format: ReviewFormat = "tsv") -> Response:
    return download(outcomes.export(workspace, workspace.corpus(corpus), format), f"{corpus} verdicts", format)


@router.post("/verdicts/withdraw")
def withdraw(
    workspace: CurrentWorkspace, reviewer: Reviewer, corpus: str, verdict: Annotated[int, Form()], page: PageNumber = 1
) -> Response:
    review.withdraw(workspace, workspace.corpus(corpus), reviewer, verdict)
    return see_other("/verdicts", corpus=corpus, page=page)
