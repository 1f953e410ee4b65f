"""The atlas page and its JSON twin, and generating from the whole corpus."""

import math
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response

from paradigmata.errors import NotFoundError
from paradigmata.progress import Progress
from paradigmata.web.dependencies import CurrentWorkspace, PageNumber
from paradigmata.web.job_pages import run_job
from paradigmata.web.rendering import Paging, render, see_other, url
from paradigmata.workspace import atlases, jobs
from paradigmata.workspace.background import in_background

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


@router.post("/queue/generate")
def generate(
    workspace: CurrentWorkspace,
    corpus: str,
    language: Annotated[str, Form()] = "",
    limit: Annotated[int, Form(ge=1, le=100_000)] = 200,
) -> Response:
    scope = workspace.scope(corpus, language)

    def work(progress: Progress) -> dict[str, Any]:
        in_background(workspace, progress, atlases.generate_into_queue, scope, limit)
        return {"next": url("/queue", corpus=corpus)}

    return run_job(jobs.new_folder(workspace), "Generating sentences for the queue", work)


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


@api.get("/jobs/{job_id}")
def job_state(workspace: CurrentWorkspace, job_id: str) -> dict[str, Any]:
    """A background job's status (running, done, failed or cancelled), message and result."""
    return jobs.state(workspace, job_id)._asdict()
