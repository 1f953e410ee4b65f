"""The web application: its routes, its middleware, and how errors are answered."""

import errno
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from paradigmata.errors import ForbiddenError, InputError, NotFoundError, ParadigmataError, StorageError
from paradigmata.resources import resource
from paradigmata.web.dependencies import CurrentWorkspace
from paradigmata.web.middleware.guards import Guards
from paradigmata.web.middleware.login import RequireLogin
from paradigmata.web.middleware.throttle import Throttle
from paradigmata.web.rendering import error_response
from paradigmata.web.routes import (
    atlas,
    confidence,
    corpora,
    imports,
    jobs,
    lexicon,
    libretranslate,
    login,
    meaning,
    practice,
    queue,
    reference,
    saved,
    solve,
    start,
    substrings,
    tables,
    translation,
    verdicts,
)
from paradigmata.workspace.workspace import Workspace

WITH_API = (
    corpora,
    tables,
    saved,
    verdicts,
    queue,
    confidence,
    lexicon,
    translation,
    atlas,
    jobs,
    solve,
    substrings,
    meaning,
)
PAGES_ONLY = (practice, start, imports, reference, libretranslate)
STATUSES = {NotFoundError: 404, ForbiddenError: 403, InputError: 400}  # any other error may pass, and gets 503
CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES, errno.EFBIG)


def create_app(workspace: Workspace) -> FastAPI:
    @asynccontextmanager
    async def closing_the_database(app: FastAPI) -> AsyncIterator[None]:
        yield
        workspace.database.close()  # uvicorn ends by raising the signal again, so nothing runs at exit

    # FastAPI's own pages of docs load scripts from other sites; `reference` stands in for them.
    app = FastAPI(
        title="Paradigmata",
        version=version("paradigmata"),
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=closing_the_database,
    )
    app.state.workspace = workspace
    for routes in WITH_API:
        app.include_router(routes.api, prefix="/api")
    for routes in (*WITH_API, *PAGES_ONLY):
        app.include_router(routes.router, include_in_schema=False)
    # On Windows, Python takes these from the registry, where other programs may have set them wrongly.
    for extension, media_type in ((".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")):
        mimetypes.add_type(media_type, extension)
    app.mount("/static/{version}", StaticFiles(directory=resource("static")))
    app.add_api_route("/health", _health, include_in_schema=False)
    for error in (ParadigmataError, HTTPException, RequestValidationError, OSError):
        app.add_exception_handler(error, _answer_error)
    # A request meets these last to first.
    app.add_middleware(Throttle)
    if workspace.settings.login:
        app.include_router(login.router, include_in_schema=False)
        app.add_middleware(RequireLogin, workspace=workspace)
    app.add_middleware(Guards, settings=workspace.settings)
    return app


def _answer_error(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            response = error_response(request, error.status_code, error.detail)
            response.headers.update(error.headers or {})
            return response
        case RequestValidationError():
            return error_response(request, 422, _describe_problems(error))
        case OSError() if error.errno in CANNOT_WRITE:
            return error_response(request, 503, f"The server cannot write to its disk: {error.strerror}.")
        case ParadigmataError():
            status = next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 503)
            return error_response(request, status, str(error))
    raise error


def _describe_problems(error: RequestValidationError) -> str:
    described = []
    for problem in error.errors()[:5]:
        place = problem["loc"][1:] or problem["loc"]  # the first part only says "query" or "body"
        described.append(f"{'.'.join(map(str, place))}: {problem['msg']}.")
    return " ".join(described)


def _health(workspace: CurrentWorkspace) -> dict[str, str]:
    try:
        workspace.corpora()
    except StorageError:
        raise HTTPException(503, "The database cannot be reached.") from None
    return {"status": "ok"}
