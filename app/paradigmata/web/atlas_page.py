"""The atlas page and its JSON twin."""

import math
from typing import Any

from fastapi import APIRouter, Request, Response

from paradigmata.errors import NotFoundError
from paradigmata.web.dependencies import CurrentWorkspace, PageNumber
from paradigmata.web.rendering import Paging, render, see_other, url
from paradigmata.workspace import atlases

router = APIRouter()
api = APIRouter(tags=["Atlas"])

PAGE = 30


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
    atlas = atlases.stored_atlas(workspace, scope)
    found = atlases.search_clusters(atlas, search) if atlas else []
    paging = Paging.within(page, PAGE, len(found))
    values = {"atlas": atlas, "search": search, "clusters": found[paging.span], "paging": paging, "log10": math.log10}
    job = atlases.latest_job(workspace, scope)
    return render(
        request, "atlas.html", corpora=workspace.corpora(), corpus=stored, language=scope.language, job=job, **values
    )


@router.post("/atlas")
def build(workspace: CurrentWorkspace, corpus: str, language: str = "") -> Response:
    start_building(workspace, corpus, language)
    return see_other("/atlas", corpus=corpus, language=language)


@api.post("/atlas")
def start_building(workspace: CurrentWorkspace, corpus: str, language: str = "") -> dict[str, Any]:
    """Start building an atlas in the background. Follow it at /api/jobs/ID."""
    scope = workspace.scope(corpus, language)
    return atlases.start_atlas(workspace, scope, url("/atlas", corpus=corpus, language=scope.language))._asdict()


@api.get("/atlas")
def atlas_content(workspace: CurrentWorkspace, corpus: str, language: str = "", search: str = "") -> dict[str, Any]:
    """The largest clusters, the richest tables, the sizes of all clusters, and whether it is current."""
    atlas = atlases.stored_atlas(workspace, workspace.scope(corpus, language))
    if not atlas:
        raise NotFoundError("That atlas has not been built. POST to /api/atlas builds it.")
    return atlas.content | {"clusters": atlases.search_clusters(atlas, search), "current": atlas.is_current}
