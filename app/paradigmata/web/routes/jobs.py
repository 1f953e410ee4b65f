"""Following a job: a fragment polls until it ends."""

from typing import Any

from fastapi import APIRouter, Request, Response

from paradigmata.runtime.jobs import Job
from paradigmata.web.dependencies import CurrentWorkspace
from paradigmata.web.rendering import attachment, is_fragment, is_own_page, render, see_other
lazy from paradigmata.workspace.translating.files import translated_file

router = APIRouter()
api = APIRouter(tags=["Jobs"])


def follow(job: Job, then: str = "") -> Response:
    """`then` is the page to go on to, unless the job has something to show: a `summary`, or an import's `report`."""
    return see_other(f"/jobs/{job.id}", then=then)


@router.get("/jobs/{job_id}")
def job_page(request: Request, workspace: CurrentWorkspace, job_id: str, then: str = "") -> Response:
    job = workspace.jobs.state(job_id)
    then = then if is_own_page(then) else ""
    if is_fragment(request):
        return render(request, "parts/job.html", job=job, then=then)
    if job.status == "done" and then and not job.result:
        return see_other(then)
    return render(request, "job.html", job=job, then=then)


@router.post("/jobs/{job_id}/cancel")
def cancel(workspace: CurrentWorkspace, job_id: str, then: str = "") -> Response:
    job = workspace.jobs.cancel(job_id)
    # The atlas's page shows its job itself. Another page might start the job again.
    return see_other(then) if then.startswith("/atlas?") else follow(job, then)


@router.get("/jobs/{job_id}/download")
def result(workspace: CurrentWorkspace, job_id: str) -> Response:
    return attachment(*translated_file(workspace, job_id))


@api.get("/jobs/{job_id}")
def job_state(workspace: CurrentWorkspace, job_id: str) -> dict[str, Any]:
    """A background job's status (running, done, failed or cancelled), message and result."""
    return workspace.jobs.state(job_id)._asdict()


@api.post("/jobs/{job_id}/cancel")
def cancel_job(workspace: CurrentWorkspace, job_id: str) -> dict[str, Any]:
    """Ask a job to stop, and give its state. One that has ended stays as it is."""
    return workspace.jobs.cancel(job_id)._asdict()
