"""The list of saved tables."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response

from paradigmata.web.dependencies import CurrentWorkspace
from paradigmata.web.rendering import render, see_other
from paradigmata.workspace import saving, tables

router = APIRouter()


@router.get("/saved")
def saved_tables(request: Request, workspace: CurrentWorkspace) -> Response:
    return render(request, "saved.html", tables=saving.saved_tables(workspace))


@router.post("/saved/{saved_id}/delete")
def delete(workspace: CurrentWorkspace, saved_id: Annotated[int, Path(ge=1, le=tables.LARGEST)]) -> Response:
    saving.delete_saved_table(workspace, saved_id)
    return see_other("/saved")
