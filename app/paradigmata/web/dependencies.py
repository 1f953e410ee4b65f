"""What handlers ask for by annotation."""

from typing import Annotated
from urllib.parse import unquote

from fastapi import Depends, Query, Request

from paradigmata.workspace.review import reviewer_name
from paradigmata.workspace.tables import LARGEST
from paradigmata.workspace.workspace import MAX_NAME, Workspace


async def _workspace(request: Request) -> Workspace:
    workspace: Workspace = request.app.state.workspace
    return workspace


def typed_reviewer(request: Request) -> str:
    return "".join(filter(str.isprintable, " ".join(unquote(request.cookies.get("reviewer", "")).split())))[:MAX_NAME]


async def _reviewer(request: Request) -> str:
    return reviewer_name(typed_reviewer(request))


CurrentWorkspace = Annotated[Workspace, Depends(_workspace)]
Reviewer = Annotated[str, Depends(_reviewer)]
PageNumber = Annotated[int, Query(ge=1, le=1_000_000)]
Offset = Annotated[int, Query(ge=0, le=LARGEST)]
