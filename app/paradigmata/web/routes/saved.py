"""The saved tables."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Path, Request, Response

from paradigmata.web.dependencies import CurrentUser, CurrentWorkspace
from paradigmata.web.rendering import render, see_other
from paradigmata.workspace.tables import saving
from paradigmata.workspace.tables.opening import LARGEST

router = APIRouter()
api = APIRouter(tags=["Tables"])


@api.get("/saved")
def saved_tables(workspace: CurrentWorkspace) -> dict[str, Any]:
    """The saved tables. Open one with /api/table?saved=ID. One with no owner belongs to the administrators."""
    return {"tables": [table._asdict() for table in saving.saved_tables(workspace)]}


@router.get("/saved")
def saved_page(request: Request, workspace: CurrentWorkspace) -> Response:
    return render(request, "saved.html", tables=saving.saved_tables(workspace), may_change=saving.may_change)


@router.post("/saved/{saved_id}/delete")
def delete(
    workspace: CurrentWorkspace,
    user: CurrentUser,
    saved_id: Annotated[int, Path(ge=1, le=LARGEST)],
    name: Annotated[str, Form()],
) -> Response:
    saving.delete_saved_table(workspace, saved_id, name, user)
    return see_other("/saved")
