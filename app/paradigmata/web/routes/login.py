"""Logging in and out."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from paradigmata.errors import InputError
from paradigmata.web.dependencies import CurrentWorkspace
from paradigmata.web.middleware.login import COOKIE
from paradigmata.web.rendering import is_own_page, render, see_other, url
from paradigmata.workspace.admin import accounts

router = APIRouter()


Field = Annotated[str, Form(max_length=4000)]


@router.get("/login")
def login_page(request: Request, then: str = "/") -> Response:
    return render(request, "login.html", then=then, problem="")


@router.post("/login")
def log_in(
    request: Request, workspace: CurrentWorkspace, name: Field = "", password: Field = "", then: Field = "/"
) -> Response:
    try:
        token = accounts.log_in(workspace, name, password)
    except InputError as error:
        return render(request, "login.html", 401, then=then, problem=str(error))
    response = see_other(then if is_own_page(then) else "/")
    is_secure = "https" in (request.url.scheme, request.headers.get("x-forwarded-proto"))
    response.set_cookie(COOKIE, token, accounts.SESSION, path=url("/"), httponly=True, secure=is_secure)
    return response


@router.post("/logout")
def log_out(request: Request, workspace: CurrentWorkspace) -> Response:
    accounts.log_out(workspace, request.cookies.get(COOKIE, ""))
    response = see_other("/login")
    response.delete_cookie(COOKIE, url("/"))
    return response
