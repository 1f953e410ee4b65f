"""Uploading files, previewing them, importing them, and fetching from Tatoeba."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response, UploadFile

from paradigmata.web.dependencies import ADMINISTRATORS, CurrentWorkspace
from paradigmata.web.rendering import render, see_other
from paradigmata.web.routes.jobs import follow
from paradigmata.workspace.corpora import uploads
from paradigmata.workspace.corpora.uploads import Choices

router = APIRouter(dependencies=ADMINISTRATORS)


@router.post("/imports")
def upload(workspace: CurrentWorkspace, files: list[UploadFile], name: Annotated[str, Form()] = "") -> Response:
    upload_id, offered = uploads.keep_upload(workspace, [(file.filename or "file", file.file) for file in files], name)
    return see_other(f"/imports/{upload_id}", name=offered)


@router.get("/imports/{upload}")
def preview(
    request: Request, workspace: CurrentWorkspace, upload: str, choices: Annotated[Choices, Query()]
) -> Response:
    shown = uploads.preview(workspace, upload, choices)
    return render(request, "preview.html", upload=upload, choices=choices, **shown._asdict())


@router.post("/imports/{upload}")
def start_import(workspace: CurrentWorkspace, upload: str, choices: Annotated[Choices, Form()]) -> Response:
    if uploads.needs_answers(workspace, upload, choices):
        return see_other(f"/imports/{upload}", **choices.model_dump())
    return follow(uploads.start_import(workspace, upload, choices))


@router.post("/corpora/fetch")
def fetch(workspace: CurrentWorkspace, languages: Annotated[str, Form()] = "") -> Response:
    named = [language.strip() for language in languages.split(",") if language.strip()]
    return follow(uploads.start_fetching(workspace, named))
