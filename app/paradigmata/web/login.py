"""Logging in, and what keeps everything else behind it when a server asks for that."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import JSONResponse
from starlette.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Receive, Scope, Send

from paradigmata.errors import InputError, StorageError
from paradigmata.web.dependencies import CurrentWorkspace
from paradigmata.web.rendering import error_response, is_fragment, render, see_other, url
from paradigmata.workspace import access
from paradigmata.workspace.workspace import Workspace

router = APIRouter()

COOKIE = "paradigmata_session"
OPEN = ("/login", "/health")

Field = Annotated[str, Form(max_length=4000)]


class RequireLogin:
    def __init__(self, app: ASGIApp, workspace: Workspace) -> None:
        self._app, self._workspace = app, workspace

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope["type"] == "http" and scope["path"] not in OPEN and not scope["path"].startswith("/static/"):
            request = Request(scope)
            kind, _, bearer = request.headers.get("authorization", "").partition(" ")
            token = bearer if kind.lower() == "bearer" else request.cookies.get(COOKIE, "")
            try:
                request.state.account = await run_in_threadpool(access.account_of, self._workspace, token)
                answer = self._app if request.state.account else _ask_to_log_in(request)
            except StorageError:
                answer = JSONResponse({"detail": "The database cannot be reached just now. Try again."}, 503)
        await answer(scope, receive, send)


def _ask_to_log_in(request: Request) -> Response:
    if request.method == "GET" and not request.url.path.startswith("/api/") and not is_fragment(request):
        return see_other("/login", then=f"{request.url.path}?{request.url.query}".rstrip("?"))
    how = "Your session has ended. Reload the page and log in."
    if request.url.path.startswith("/api/"):
        how = "Log in, or send a token as: Authorization: Bearer TOKEN."
    response = error_response(request, 401, how)
    response.headers["WWW-Authenticate"] = "Bearer"
    return response


@router.get("/login")
def login_page(request: Request, then: str = "/") -> Response:
    return render(request, "login.html", then=then, problem="")


@router.post("/login")
def log_in(
    request: Request, workspace: CurrentWorkspace, name: Field = "", password: Field = "", then: Field = "/"
) -> Response:
    try:
        token = access.log_in(workspace, name, password)
    except InputError as error:
        return render(request, "login.html", 401, then=then, problem=str(error))
    is_own_page = then == "/" or (then[:1] == "/" and then[1:2].isalpha())
    response = see_other(then if is_own_page else "/")
    is_secure = "https" in (request.url.scheme, request.headers.get("x-forwarded-proto"))
    response.set_cookie(COOKIE, token, access.SESSION, path=url("/"), httponly=True, secure=is_secure)
    return response


@router.post("/logout")
def log_out(request: Request, workspace: CurrentWorkspace) -> Response:
    access.log_out(workspace, request.cookies.get(COOKIE, ""))
    response = see_other("/login")
    response.delete_cookie(COOKIE, url("/"))
    return response
