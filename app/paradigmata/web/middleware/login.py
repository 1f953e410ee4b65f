"""What keeps every page and API call behind a login, on a server that asks for one."""

from fastapi import Request, Response
from fastapi.responses import JSONResponse
from starlette.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Receive, Scope, Send

from paradigmata.errors import StorageError
from paradigmata.web.rendering import error_response, is_fragment, see_other
from paradigmata.workspace.admin import accounts
from paradigmata.workspace.workspace import Workspace

COOKIE = "paradigmata_session"
OPEN = ("/login", "/logout", "/health")  # a session that has ended can still log out
OPEN_FOLDERS = ("/static/", "/libretranslate/")  # that protocol has its key in the body, so its routes check it


class RequireLogin:
    def __init__(self, app: ASGIApp, workspace: Workspace) -> None:
        self._app = app
        self._workspace = workspace

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope["type"] == "http" and scope["path"] not in OPEN and not scope["path"].startswith(OPEN_FOLDERS):
            request = Request(scope)
            kind, _, bearer = request.headers.get("authorization", "").partition(" ")
            token = bearer if kind.lower() == "bearer" else request.cookies.get(COOKIE, "")
            try:
                request.state.account = await run_in_threadpool(accounts.account_of, self._workspace, token)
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
