"""What handlers ask for by annotation."""

from typing import Annotated
from urllib.parse import unquote

from fastapi import Depends, Query, Request

from paradigmata.workspace.review.giving import reviewer_name
from paradigmata.workspace.tables.opening import LARGEST
from paradigmata.workspace.workspace import MAX_NAME, User, Workspace


async def _workspace(request: Request) -> Workspace:
    workspace: Workspace = request.app.state.workspace
    return workspace


def typed_reviewer(request: Request) -> str:
    words = unquote(request.cookies.get("reviewer", "")).split()
    return "".join(filter(str.isprintable, " ".join(words)))[:MAX_NAME]


def user_of(request: Request) -> User:
    """The account that is logged in or, with no login, whoever typed their name at the top of the page."""
    if account := getattr(request.state, "account", None):
        return User(account.name, account.is_admin, has_account=True)
    return User(reviewer_name(typed_reviewer(request)))


async def _user(request: Request) -> User:
    return user_of(request)


async def _administrator(request: Request) -> None:
    user_of(request).require_admin("import, rename or delete corpora")


ADMINISTRATORS = [Depends(_administrator)]
CurrentWorkspace = Annotated[Workspace, Depends(_workspace)]
CurrentUser = Annotated[User, Depends(_user)]
PageNumber = Annotated[int, Query(ge=1, le=1_000_000)]
Offset = Annotated[int, Query(ge=0, le=LARGEST)]
Limit = Annotated[int, Query(ge=0, le=1_000_000)]
