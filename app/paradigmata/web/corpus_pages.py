"""The list of corpora, and one corpus's page."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from paradigmata.web.dependencies import ADMINISTRATORS, CurrentWorkspace, PageNumber
from paradigmata.web.rendering import Paging, download, page_span, render, see_other
from paradigmata.workspace import catalogue, exporting
from paradigmata.workspace.acceptance import accepted
from paradigmata.workspace.concordance import concordance

router = APIRouter()

PAGE = 15


@router.get("/corpora")
def corpora(request: Request, workspace: CurrentWorkspace) -> Response:
    return render(request, "corpora.html", corpora=workspace.corpora())


@router.get("/corpus")
def corpus_page(
    request: Request,
    workspace: CurrentWorkspace,
    corpus: str,
    language: str = "",
    filter: str = "",
    page: PageNumber = 1,
) -> Response:
    scope = workspace.scope(corpus, language, filter)
    rows, total = concordance(workspace, scope, page_span(page, PAGE))
    return render(
        request,
        "corpus.html",
        **scope._asdict(),
        rows=rows,
        added=len(accepted(workspace, scope.corpus)),
        paging=Paging(page, PAGE, total),
    )


@router.get("/corpus/export")
def export(
    workspace: CurrentWorkspace,
    corpus: str,
    format: str = "tsv",
    language: str = "",
    content: exporting.Accepted = "with",
) -> Response:
    pieces = exporting.export(workspace, workspace.corpus(corpus), format, language=language, reviewed=content)
    return download(pieces, corpus, format)


@router.post("/corpus/rename", dependencies=ADMINISTRATORS)
def rename(workspace: CurrentWorkspace, corpus: str, name: Annotated[str, Form()] = "") -> Response:
    return see_other("/corpus", corpus=catalogue.rename(workspace, workspace.corpus(corpus), name))


@router.get("/corpus/delete", dependencies=ADMINISTRATORS)
def confirm_deletion(request: Request, workspace: CurrentWorkspace, corpus: str) -> Response:
    stored = workspace.corpus(corpus)
    return render(request, "delete.html", corpus=stored, lost=catalogue.dependants(workspace, stored))


@router.post("/corpus/delete", dependencies=ADMINISTRATORS)
def delete(workspace: CurrentWorkspace, corpus: str) -> Response:
    catalogue.remove(workspace, workspace.corpus(corpus))
    return see_other("/corpora")
