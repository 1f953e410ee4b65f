"""Uploading files, previewing them, importing them, and fetching from Tatoeba."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any, Literal

import orjson
from fastapi import APIRouter, Form, Query, Request, Response, UploadFile
from pydantic import BaseModel, Field

from paradigmata.analogy.text import matching_form
from paradigmata.errors import InputError, NotFoundError
from paradigmata.formats.columns import Plan, with_roles
from paradigmata.formats.reading import ReadOptions, open_files
from paradigmata.formats.sheets import Source
from paradigmata.progress import Progress
from paradigmata.web.dependencies import ADMINISTRATORS, CurrentWorkspace
from paradigmata.web.job_pages import run_job
from paradigmata.web.rendering import render, see_other
from paradigmata.workspace import importing, jobs
from paradigmata.workspace.workspace import Workspace

router = APIRouter(dependencies=ADMINISTRATORS)


class Choices(BaseModel):
    name: str = ""
    credit: str = Field("", max_length=500)
    encoding: str = ""
    header: Literal["", "yes", "no"] = ""
    roles: list[str] = []  # of every column of every sheet, in turn


@router.post("/imports")
def upload(workspace: CurrentWorkspace, files: list[UploadFile], name: Annotated[str, Form()] = "") -> Response:
    # A file's own name is only ever shown and read; it is stored under a number.
    folder, names = jobs.new_folder(workspace), [PureWindowsPath(file.filename or "file").name for file in files]
    (folder / "files").mkdir()
    for number, file in enumerate(files):
        with (folder / "files" / str(number)).open("wb") as copy:
            shutil.copyfileobj(file.file, copy)
    (folder / "files" / "names").write_bytes(orjson.dumps(names))
    return see_other(f"/imports/{folder.name}", name=name or _free_name(workspace, names[0].split(".")[0][:90]))


def _free_name(workspace: Workspace, stem: str) -> str:
    """Files join an existing corpus only when the user names it, since that cannot be undone."""
    taken = {corpus.name for corpus in workspace.corpora()}
    return next(name for name in chain([stem], (f"{stem} {n}" for n in count(2))) if matching_form(name) not in taken)


@contextmanager
def _plans(workspace: Workspace, folder: Path, choices: Choices) -> Iterator[list[Plan]]:
    if not (folder / "names").exists():
        raise NotFoundError("Those files have been imported already.")
    sources = [Source(name, folder / str(n)) for n, name in enumerate(orjson.loads((folder / "names").read_bytes()))]
    has_header = choices.header == "yes" if choices.header else None
    asked = ReadOptions(encoding=choices.encoding.strip() or None, has_header=has_header)
    options = importing.options_for(workspace, choices.name, asked)
    with open_files(sources, options) as plans:
        yield plans


def _chosen(workspace: Workspace, plans: list[Plan], choices: Choices) -> list[Plan]:
    if not choices.roles:
        return plans
    if len(choices.roles) != sum(len(plan.columns) for plan in plans):
        raise InputError("With these choices the columns are not those that were shown. Check them again.")
    roles, existing = iter(choices.roles), importing.options_for(workspace, choices.name, ReadOptions()).existing
    return [with_roles(plan, [next(roles) for _ in plan.columns], existing) for plan in plans]


@router.get("/imports/{upload}")
def preview(
    request: Request, workspace: CurrentWorkspace, upload: str, choices: Annotated[Choices, Query()]
) -> Response:
    plans, problem = [], ""
    try:
        with _plans(workspace, jobs.folder_of(workspace, upload) / "files", choices) as plans:
            plans = _chosen(workspace, plans, choices)
    except InputError as error:
        problem = str(error).replace("with --encoding", "above")
    return render(request, "preview.html", upload=upload, choices=choices, plans=plans, problem=problem)


@router.post("/imports/{upload}")
def start_import(workspace: CurrentWorkspace, upload: str, choices: Annotated[Choices, Form()]) -> Response:
    files = jobs.folder_of(workspace, upload) / "files"

    def work(progress: Progress) -> dict[str, Any]:
        with _plans(workspace, files, choices) as plans:
            chosen = _chosen(workspace, plans, choices)
            report = importing.add_plans(workspace, choices.name, chosen, credit=choices.credit, progress=progress)
        shutil.rmtree(files, ignore_errors=True)
        return _result(report)

    return run_job(jobs.new_folder(workspace), f"Importing into {choices.name}", work)


@router.post("/corpora/fetch")
def fetch(workspace: CurrentWorkspace, languages: Annotated[str, Form()] = "") -> Response:
    named = [language.strip() for language in languages.split(",") if language.strip()]

    def work(progress: Progress) -> dict[str, Any]:
        return _result(importing.add_tatoeba(workspace, named, progress=progress))

    return run_job(jobs.new_folder(workspace), "Fetching from Tatoeba", work)


def _result(report: importing.Report) -> dict[str, Any]:
    return {"report": report._asdict() | {"corpus": report.corpus.name, "duplicate": report.duplicate}}
