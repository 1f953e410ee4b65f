"""Following a job: a fragment polls until it ends."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from fastapi import APIRouter, Request, Response

from paradigmata.errors import NotFoundError
from paradigmata.progress import Progress
from paradigmata.web.dependencies import CurrentWorkspace
from paradigmata.web.rendering import download, is_fragment, render, see_other
from paradigmata.workspace import jobs

router = APIRouter()
api = APIRouter(tags=["Jobs"])

RESULT_FILE = "result.tsv"


def run_job(folder: Path, title: str, work: Callable[[Progress], dict[str, Any]]) -> Response:
    """The work's result holds `next`, a link to go on to; or a `summary`, a `download` or an import's `report`."""
    return see_other(f"/jobs/{jobs.start(folder, title, work)}")


@router.get("/jobs/{job_id}")
def job(request: Request, workspace: CurrentWorkspace, job_id: str) -> Response:
    state = jobs.state(workspace, job_id)
    if (onward := state.result.get("next")) and not is_fragment(request):
        return Response(None, 303, {"Location": onward})
    return render(request, "parts/job.html" if is_fragment(request) else "job.html", job=state)


@router.post("/jobs/{job_id}/cancel")
def cancel(request: Request, workspace: CurrentWorkspace, job_id: str) -> Response:
    jobs.cancel(workspace, job_id)
    came_from = urlsplit(request.headers.get("referer", ""))
    if came_from.path.endswith("/atlas"):
        return see_other(f"/atlas?{came_from.query}")
    return see_other(f"/jobs/{job_id}")


@router.get("/jobs/{job_id}/download")
def result(workspace: CurrentWorkspace, job_id: str) -> Response:
    name = jobs.state(workspace, job_id).result.get("download")
    if not name:
        raise NotFoundError("That job has no file to download.")
    return download(iter([(jobs.folder_of(workspace, job_id) / RESULT_FILE).read_bytes()]), name, "tsv")


@api.get("/jobs/{job_id}")
def job_state(workspace: CurrentWorkspace, job_id: str) -> dict[str, Any]:
    """A background job's status (running, done, failed or cancelled), message and result."""
    return jobs.state(workspace, job_id)._asdict()
