"""A corpus's atlas."""

import math
from typing import Any

from fastapi import APIRouter, Request, Response

from paradigmata.web.dependencies import CurrentWorkspace, PageNumber
from paradigmata.web.rendering import address, render, see_other
from paradigmata.workspace.tables import atlases

router = APIRouter()
api = APIRouter(tags=["Atlas"])


@router.get("/atlas")
def atlas_page(
    request: Request,
    workspace: CurrentWorkspace,
    corpus: str = "",
    language: str = "",
    search: str = "",
    page: PageNumber = 1,
) -> Response:
    if not (stored := workspace.chosen_corpus(corpus)):
        return see_other("/")
    scope = workspace.scope(stored.name, language)
    return render(
        request,
        "atlas.html",
        **atlases.atlas_page(workspace, scope, search, page)._asdict(),
        corpora=workspace.corpora(),
        corpus=stored,
        language=scope.language,
        search=search,
        then=address("/atlas", corpus=stored.name, language=scope.language),
        log10=math.log10,
    )


@router.post("/atlas")
def build(workspace: CurrentWorkspace, corpus: str, language: str = "", exact: bool = False) -> Response:
    start_building(workspace, corpus, language, exact)
    return see_other("/atlas", corpus=corpus, language=language)


@api.post("/atlas")
def start_building(workspace: CurrentWorkspace, corpus: str, language: str = "", exact: bool = False) -> dict[str, Any]:
    """Start building an atlas in the background. Follow it at /api/jobs/ID.

    Unless it must be exact, that of a large or dense corpus is made from its commonest changes alone.
    """
    return atlases.start_atlas(workspace, workspace.scope(corpus, language), exact=exact)._asdict()


@api.get("/atlas")
def atlas_content(workspace: CurrentWorkspace, corpus: str, language: str = "", search: str = "") -> dict[str, Any]:
    """The largest clusters, the richest tables, the sizes of all clusters, and whether it is current."""
    return atlases.atlas_record(workspace, workspace.scope(corpus, language), search)
