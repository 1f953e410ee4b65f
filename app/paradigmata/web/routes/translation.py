"""Translating one text, a batch of them, or an uploaded file."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Query, Request, Response, UploadFile
from pydantic import BaseModel, Field

from paradigmata.runtime.jobs import Job
from paradigmata.translation.batches import translate_lines
from paradigmata.web.dependencies import CurrentUser, CurrentWorkspace
from paradigmata.web.rendering import address, render
from paradigmata.web.routes.jobs import follow
from paradigmata.workspace.translating import page
from paradigmata.workspace.translating.files import start_translating_file
from paradigmata.workspace.translating.translators import direction, translate_with

router = APIRouter()
api = APIRouter(tags=["Translation"])

FAILED_SHOWN = 50

FormField = Annotated[str, Form()]


@router.get("/translate")
def translation_page(
    request: Request,
    workspace: CurrentWorkspace,
    user: CurrentUser,
    corpus: str = "",
    source: str = "",
    target: str = "",
    text: str = "",
    filter: str = "",
) -> Response:
    corpora = [each for each in workspace.corpora() if len(each.languages) > 1]
    if not text and all(each.name != corpus for each in corpora):
        corpus = max(corpora, key=lambda each: each.size).name if corpora else ""
    way = direction(workspace, corpus, source, target, filter) if corpus or text else None
    form = {"corpora": corpora, "corpus": way and way.corpus, "way": way, "text": text.strip()}
    if not way or not text:
        return render(request, "translate.html", **form, suggestions=None)
    view = page.translation_page(workspace, way, text, user.name)
    if isinstance(view, Job):
        here = address("/translate", corpus=corpus, source=way.source, target=way.target, text=text, filter=filter)
        return render(request, "job.html", job=view, then=here)
    return render(request, "translate.html", **form, **view._asdict())


@router.get("/translate/failed")
def failed_cubes(
    request: Request, workspace: CurrentWorkspace, corpus: str, source: str, target: str, text: str, filter: str = ""
) -> Response:
    way = direction(workspace, corpus, source, target, filter)
    failed = page.failed_cubes(workspace, way, text)
    return render(
        request, "parts/failed_cubes.html", way=way, text=text, cubes=failed[:FAILED_SHOWN], total=len(failed)
    )


@router.post("/translate/file")
def translate_file(
    workspace: CurrentWorkspace,
    file: UploadFile,
    corpus: FormField,
    source: FormField,
    target: FormField,
    filter: FormField = "",
    queue: Annotated[bool, Form()] = False,
) -> Response:
    way = direction(workspace, corpus, source, target, filter)
    return follow(start_translating_file(workspace, way, file.filename or "The file", file.file, to_queue=queue))


class BatchIn(BaseModel):
    corpus: str
    source: str
    target: str
    texts: list[str] = Field(max_length=1000)
    filter: str = ""
    limit: int = Field(1, ge=1, le=50)


@api.get("/translate")
def translate(
    workspace: CurrentWorkspace,
    corpus: str,
    text: str = "",
    source: str | None = None,
    target: str | None = None,
    filter: str = "",
    limit: Annotated[int, Query(ge=1, le=50)] = 5,
) -> dict[str, Any]:
    """Suggestions, best first, each with text, confidence, likely, method, cubes and derivation."""
    found = translate_with(workspace, direction(workspace, corpus, source, target, filter))(text, limit)
    return {"suggestions": [suggestion.as_record() for suggestion in found]}


@api.post("/translate")
def translate_batch(workspace: CurrentWorkspace, batch: BatchIn) -> dict[str, Any]:
    """A result for each text, with its suggestions or its error."""
    translate = translate_with(workspace, direction(workspace, batch.corpus, batch.source, batch.target, batch.filter))
    return {"results": [result.as_record() for result in translate_lines(translate, batch.texts, batch.limit)]}
