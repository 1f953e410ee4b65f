"""Files that were uploaded and wait to be imported, and the jobs that import."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path, PureWindowsPath
from typing import Any, BinaryIO, Literal

import orjson
from pydantic import BaseModel, Field

from paradigmata.analogy.text import matching_form
from paradigmata.errors import InputError, NotFoundError
from paradigmata.formats.columns import Plan, with_roles
from paradigmata.formats.reading import ReadOptions, open_files
from paradigmata.formats.sheets import Source
from paradigmata.progress import Progress
from paradigmata.runtime.jobs import Job
from paradigmata.workspace.corpora import importing
from paradigmata.workspace.workspace import Workspace


class Choices(BaseModel):
    name: str = ""
    credit: str = Field("", max_length=500)
    encoding: str = ""
    header: Literal["", "yes", "no"] = ""
    roles: list[str] = []  # of every column of every sheet, in turn


def keep_upload(workspace: Workspace, files: Sequence[tuple[str, BinaryIO]], corpus_name: str) -> tuple[str, str]:
    """Returns the upload's id, and the corpus to offer for it."""
    names = [PureWindowsPath(name).name for name, _ in files]
    corpus_name = corpus_name or _free_name(workspace, names[0].split(".")[0][:90])
    upload = workspace.jobs.new_folder(about=matching_form(corpus_name))
    folder = upload / "files"
    try:
        folder.mkdir()
        # A file's own name is only ever shown and read. It is stored under a number.
        for number, (_, stream) in enumerate(files):
            with (folder / str(number)).open("wb") as copy:
                shutil.copyfileobj(stream, copy)
        (folder / "names").write_bytes(orjson.dumps(names))
    except OSError:
        shutil.rmtree(upload, ignore_errors=True)  # half an upload must not keep the disk full
        raise
    return upload.name, corpus_name


def _free_name(workspace: Workspace, stem: str) -> str:
    """Files join an existing corpus only when the user names it, since that cannot be undone."""
    taken = {corpus.name for corpus in workspace.corpora()}
    names = chain([stem], (f"{stem} {number}" for number in count(2)))
    return next(name for name in names if matching_form(name) not in taken)


def preview(workspace: Workspace, upload: str, choices: Choices) -> tuple[list[Plan], str]:
    """How the files would be read, as far as that is known, and what is wrong if anything is."""
    plans: list[Plan] = []
    try:
        with _plans(workspace, workspace.jobs.folder(upload) / "files", choices) as plans:
            return _with_chosen_roles(workspace, plans, choices), ""
    except InputError as error:
        return plans, str(error).replace("with --encoding", "above")


def start_import(workspace: Workspace, upload: str, choices: Choices) -> Job:
    folder = workspace.jobs.folder(upload)
    about = matching_form(choices.name)
    workspace.jobs.label(folder, about)

    def work(progress: Progress) -> dict[str, Any]:
        with _plans(workspace, folder / "files", choices) as plans:
            chosen = _with_chosen_roles(workspace, plans, choices)
            report = importing.add_plans(workspace, choices.name, chosen, credit=choices.credit, progress=progress)
        shutil.rmtree(folder / "files", ignore_errors=True)
        return _result(report)

    return workspace.jobs.start(f"Importing into {choices.name}", work, key=("import", upload), about=about)


def start_fetching(workspace: Workspace, languages: list[str]) -> Job:
    def work(progress: Progress) -> dict[str, Any]:
        return _result(importing.add_tatoeba(workspace, languages, progress=progress))

    return workspace.jobs.start("Fetching from Tatoeba", work, key=("fetch", languages), about="")


@contextmanager
def _plans(workspace: Workspace, folder: Path, choices: Choices) -> Iterator[list[Plan]]:
    if not (folder / "names").exists():
        raise NotFoundError("Those files have been imported already.")
    names = orjson.loads((folder / "names").read_bytes())
    sources = [Source(name, folder / str(number)) for number, name in enumerate(names)]
    has_header = choices.header == "yes" if choices.header else None
    asked = ReadOptions(encoding=choices.encoding.strip() or None, has_header=has_header)
    with open_files(sources, importing.options_for(workspace, choices.name, asked)) as plans:
        yield plans


def _with_chosen_roles(workspace: Workspace, plans: list[Plan], choices: Choices) -> list[Plan]:
    if not choices.roles:
        return plans
    if len(choices.roles) != sum(len(plan.columns) for plan in plans):
        raise InputError("With these choices the columns are not those that were shown. Check them again.")
    roles = iter(choices.roles)
    existing = importing.options_for(workspace, choices.name, ReadOptions()).existing
    return [with_roles(plan, [next(roles) for _ in plan.columns], existing) for plan in plans]


def _result(report: importing.Report) -> dict[str, Any]:
    return {"report": report._asdict() | {"corpus": report.corpus.name, "duplicate": report.duplicate}}
