"""Files that were uploaded and wait to be imported, and the jobs that import."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count
from pathlib import Path, PureWindowsPath
from typing import Any, BinaryIO, Literal, NamedTuple

import orjson
from pydantic import BaseModel, Field

from paradigmata.analogy.text import matching_form
from paradigmata.errors import InputError, NotFoundError
from paradigmata.formats.columns import Plan
from paradigmata.formats.languages import UNKNOWN
from paradigmata.formats.naming import role_for, set_roles
from paradigmata.formats.options import ReadOptions
from paradigmata.formats.planning import plans_for
from paradigmata.formats.reading import open_sheets
from paradigmata.formats.roles import UNSETTLED
from paradigmata.formats.sheets import Source
from paradigmata.formats.variants import VariantsError, settled
from paradigmata.progress import Progress
from paradigmata.runtime.jobs import Job
from paradigmata.workspace.corpora import importing
from paradigmata.workspace.review.lexicons import has_lexicon
from paradigmata.workspace.workspace import Workspace


class Choices(BaseModel):
    name: str = ""
    credit: str = Field("", max_length=500)
    encoding: str = ""
    header: Literal["", "yes", "no"] = ""
    format: str = ""
    variants: Literal["", "same", "apart"] = ""
    roles: list[str] = []  # of every column of every sheet, in turn


class Preview(NamedTuple):
    plans: list[Plan]  # as far as they are known
    problem: str = ""
    question: str = ""  # whether two variants of a language are the same
    imported_into: str | None = None  # a corpus that has these files already


def keep_upload(workspace: Workspace, files: Sequence[tuple[str, BinaryIO]], corpus_name: str) -> tuple[str, str]:
    """Returns the upload's id, and the corpus to offer for it."""
    names = [PureWindowsPath(name).name for name, _ in files]
    stem = names[0].split(".")[0][:90]
    upload = workspace.jobs.new_folder(about=matching_form(corpus_name or stem))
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
    corpus_name = corpus_name or importing.corpus_holding(workspace, _sources(folder)) or _free_name(workspace, stem)
    workspace.jobs.label(upload, matching_form(corpus_name))
    return upload.name, corpus_name


def _free_name(workspace: Workspace, stem: str) -> str:
    """Files join an existing corpus only when the user names it, since that cannot be undone."""
    taken = {corpus.name for corpus in workspace.corpora()}
    names = chain([stem], (f"{stem} {number}" for number in count(2)))
    return next(name for name in names if matching_form(name) not in taken)


def preview(workspace: Workspace, upload: str, choices: Choices) -> Preview:
    """How the files would be read, and what must be put right or answered first."""
    sources = _sources(workspace.jobs.folder(upload) / "files")
    shown = Preview([], imported_into=importing.corpus_holding(workspace, sources))
    options = _options(workspace, choices)
    try:
        with open_sheets(sources, options) as sheets:
            shown = shown._replace(plans=plans_for(sheets, options))
            shown = shown._replace(plans=_with_chosen_roles(shown.plans, choices))
            shown = shown._replace(question=_question(shown.plans, options))
            return shown if shown.question else shown._replace(plans=[settled(plan, options) for plan in shown.plans])
    except InputError as error:
        return shown._replace(problem=_for_the_page(error))


def _question(plans: list[Plan], options: ReadOptions) -> str:
    """It stays on the page once it is answered, so that the answer can be changed."""
    try:
        for plan in plans:
            settled(plan, replace(options, variants=None))
    except VariantsError as error:
        return error.question
    return ""


def _for_the_page(error: InputError) -> str:
    return re.sub(r",? as in --languages \S+(?=\.)", " below", str(error).replace("with --encoding", "above"))


def needs_answers(workspace: Workspace, upload: str, choices: Choices) -> bool:
    """Whether the preview must be shown again before the import can start."""
    try:
        shown = preview(workspace, upload, choices)
    except NotFoundError, FileNotFoundError:  # an earlier click has imported them
        return False
    is_unsettled = any(UNSETTLED in plan.roles for plan in shown.plans)
    return bool(shown.problem or (shown.question and not choices.variants) or is_unsettled)


def start_import(workspace: Workspace, upload: str, choices: Choices) -> Job:
    """An upload is imported once, however often that is asked for."""
    folder = workspace.jobs.folder(upload)
    about = matching_form(choices.name)
    workspace.jobs.label(folder, about)

    def work(progress: Progress) -> dict[str, Any]:
        sources, options = _sources(folder / "files"), _options(workspace, choices)
        with open_sheets(sources, options) as sheets:
            plans = [settled(plan, options) for plan in _with_chosen_roles(plans_for(sheets, options), choices)]
            report = importing.add_plans(
                workspace, choices.name, plans, credit=choices.credit, progress=progress, sources=sources
            )
        shutil.rmtree(folder / "files", ignore_errors=True)
        return _result(report) | {"has_lexicon": has_lexicon(workspace, report.corpus)}

    return workspace.jobs.start(f"Importing into {choices.name}", work, key=("import", upload), about=about, once=True)


def start_fetching(workspace: Workspace, languages: list[str]) -> Job:
    def work(progress: Progress) -> dict[str, Any]:
        return _result(importing.add_tatoeba(workspace, languages, progress=progress))

    return workspace.jobs.start("Fetching from Tatoeba", work, key=("fetch", languages), about="")


def _sources(folder: Path) -> list[Source]:
    try:
        names = orjson.loads((folder / "names").read_bytes())
    except FileNotFoundError:
        raise NotFoundError("Those files have been imported already.") from None
    return [Source(name, folder / str(number)) for number, name in enumerate(names)]


def _options(workspace: Workspace, choices: Choices) -> ReadOptions:
    asked = ReadOptions(
        encoding=choices.encoding.strip() or None,
        has_header=choices.header == "yes" if choices.header else None,
        format=choices.format or None,
        variants=choices.variants or None,
    )
    return importing.options_for(workspace, choices.name, asked)


def _with_chosen_roles(plans: list[Plan], choices: Choices) -> list[Plan]:
    if not choices.roles:
        return plans
    if len(choices.roles) != sum(len(plan.columns) for plan in plans):
        raise InputError("With these choices the columns are not those that were shown. Check them again.")
    roles = iter(choices.roles)
    chosen = []
    for plan in plans:
        typed = {place: role_for(next(roles)) for place in range(len(plan.columns))}
        # The page offered und for a new corpus. If an existing one was named since, its own rule holds.
        is_outdated = bool(plan.likely) and UNKNOWN not in plan.likely
        chosen.append(set_roles(plan, {n: role for n, role in typed.items() if role != UNKNOWN or not is_outdated}))
    # What was typed is the user's word, so no convention or assumption applies to it.
    return [plan._replace(sheet=replace(plan.sheet, forces_regions=False)) for plan in chosen]


def _result(report: importing.Report) -> dict[str, Any]:
    return {"report": report._asdict() | {"corpus": report.corpus.name, "duplicate": report.duplicate}}
