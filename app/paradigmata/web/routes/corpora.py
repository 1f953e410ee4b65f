"""The list of corpora, and one corpus's page."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel, Field

from paradigmata.errors import InputError
from paradigmata.web.dependencies import ADMINISTRATORS, CurrentWorkspace, PageNumber
from paradigmata.web.rendering import download, render, see_other
from paradigmata.workspace.corpora import catalogue, exporting
from paradigmata.workspace.corpora.concordance import concordance
from paradigmata.workspace.corpora.words import store_words
from paradigmata.workspace.review.reviewed import Content

router = APIRouter()
api = APIRouter(tags=["Corpora"])


class CorpusOut(BaseModel):
    name: str
    rows: int
    languages: dict[str, int] = Field(description="The number of distinct sentences that were imported in each.")
    credit: str


@api.get("/corpora")
def corpora(workspace: CurrentWorkspace) -> dict[str, list[CorpusOut]]:
    """The stored corpora."""
    found = workspace.corpora()
    return {"corpora": [CorpusOut(name=c.name, rows=c.size, languages=c.languages, credit=c.credit) for c in found]}


@router.get("/corpora")
def corpora_page(request: Request, workspace: CurrentWorkspace) -> Response:
    return render(request, "corpora.html", corpora=workspace.corpora())


@router.get("/corpus")
def corpus_page(
    request: Request,
    workspace: CurrentWorkspace,
    corpus: str,
    language: str = "",
    filter: str = "",
    pattern: bool = False,
    page: PageNumber = 1,
) -> Response:
    scope = workspace.scope(corpus, language, filter)
    try:
        found, problem = concordance(workspace, scope, page, is_pattern=pattern), ""
    except InputError as error:  # the form stays, so that the pattern can be mended
        found = concordance(workspace, scope._replace(filter=""), 1)._replace(rows=[])
        problem = str(error).replace("The filter", "The search")
    shown = {"pattern": pattern, "problem": problem, "corpora": workspace.corpora()}
    return render(request, "corpus.html", **shown, **scope._asdict(), **found._asdict())


@router.get("/corpus/export")
def export(
    workspace: CurrentWorkspace, corpus: str, format: str = "tsv", language: str = "", content: Content = "with"
) -> Response:
    pieces = exporting.export(workspace, workspace.corpus(corpus), format, language=language, content=content)
    return download(pieces, corpus, format)


@router.post("/corpus/words", dependencies=ADMINISTRATORS)
def words(workspace: CurrentWorkspace, corpus: str, language: str = "") -> Response:
    return see_other("/", corpus=store_words(workspace, workspace.scope(corpus, language)).name)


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
