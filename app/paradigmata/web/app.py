"""The web application: its routers, and how errors are answered."""

from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from paradigmata.errors import InputError, NotFoundError, ParadigmataError, StorageError
from paradigmata.resources import resource
from paradigmata.web import (
    api_review,
    api_tables,
    api_translation,
    atlas_page,
    corpus_pages,
    import_pages,
    job_pages,
    login,
    meaning_page,
    queue_page,
    reference,
    saved_pages,
    solve_page,
    start_page,
    substrings_page,
    table_page,
    translation_page,
    verdicts_page,
)
from paradigmata.web.dependencies import CurrentWorkspace
from paradigmata.web.guards import Guards
from paradigmata.web.rendering import error_response
from paradigmata.web.throttle import Throttle
from paradigmata.workspace.workspace import Workspace


def create_app(workspace: Workspace) -> FastAPI:
    # FastAPI's own pages of docs load scripts from other sites; `reference` stands in for them.
    app = FastAPI(
        title="Paradigmata",
        version=version("paradigmata"),
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    app.state.workspace = workspace
    for api in (api_tables, api_review, api_translation):
        app.include_router(api.router, prefix="/api")
    twins = (atlas_page, job_pages, solve_page, substrings_page, meaning_page)
    for twin in twins:
        app.include_router(twin.api, prefix="/api")
    exploring = (start_page, table_page, saved_pages, translation_page)
    for pages in (*twins, *exploring, queue_page, verdicts_page, corpus_pages, import_pages, reference):
        app.include_router(pages.router, include_in_schema=False)
    app.mount("/static/{version}", StaticFiles(directory=resource("static")))
    for error in (ParadigmataError, HTTPException, RequestValidationError):
        app.add_exception_handler(error, _answer_error)
    app.add_api_route("/health", _health, include_in_schema=False)
    # A request meets these last to first.
    app.add_middleware(Throttle)
    if workspace.settings.login:
        app.include_router(login.router, include_in_schema=False)
        app.add_middleware(login.RequireLogin, workspace=workspace)
    app.add_middleware(Guards, settings=workspace.settings)
    return app


def _answer_error(request: Request, error: Exception) -> Response:
    headers = None
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, RequestValidationError):
        problems = (
            f"{'.'.join(map(str, problem['loc'][1:] or problem['loc']))}: {problem['msg']}."
            for problem in error.errors()[:5]
        )
        status, message = 422, " ".join(problems)
    else:
        status = 404 if isinstance(error, NotFoundError) else 400 if isinstance(error, InputError) else 503
        message = str(error)
    response = error_response(request, status, message)
    response.headers.update(headers or {})
    return response


def _health(workspace: CurrentWorkspace) -> dict[str, str]:
    try:
        workspace.corpora()
    except StorageError:
        raise HTTPException(503, "The database cannot be reached.") from None
    return {"status": "ok"}
