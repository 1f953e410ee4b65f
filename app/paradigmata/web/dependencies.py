"""What handlers ask for by annotation."""

from typing import Annotated
from urllib.parse import unquote

from fastapi import Depends, HTTPException, Query, Request

from paradigmata.store.accounts import Account
from paradigmata.workspace.review import reviewer_name
from paradigmata.workspace.tables import LARGEST
from paradigmata.workspace.workspace import MAX_NAME, Workspace


async def _workspace(request: Request) -> Workspace:
    workspace: Workspace = request.app.state.workspace
    return workspace


def typed_reviewer(request: Request) -> str:
    return "".join(filter(str.isprintable, " ".join(unquote(request.cookies.get("reviewer", "")).split())))[:MAX_NAME]


def account_of(request: Request) -> Account | None:
    """None on a server with no login."""
    return getattr(request.state, "account", None)


async def _reviewer(request: Request) -> str:
    account = account_of(request)
    return account.name if account else reviewer_name(typed_reviewer(request))


def may_administer(request: Request) -> bool:
    account = account_of(request)
    return account is None or account.is_admin


async def _administrator(request: Request) -> None:
    if not may_administer(request):
        raise HTTPException(403, "Only an administrator may import, rename or delete corpora.")


ADMINISTRATORS = [Depends(_administrator)]
CurrentWorkspace = Annotated[Workspace, Depends(_workspace)]
Reviewer = Annotated[str, Depends(_reviewer)]
PageNumber = Annotated[int, Query(ge=1, le=1_000_000)]
Offset = Annotated[int, Query(ge=0, le=LARGEST)]
