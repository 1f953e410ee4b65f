"""A corpus's atlas, built in the background and kept on disk."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from paradigmata.analogy.text import matching_form
from paradigmata.errors import NotFoundError
from paradigmata.paradigm.atlas import build_atlas_content
from paradigmata.progress import Progress
from paradigmata.store.database import digest
from paradigmata.workspace import jobs
from paradigmata.workspace.acceptance import accepted
from paradigmata.workspace.background import in_background
from paradigmata.workspace.derived import derived_folder
from paradigmata.workspace.subcorpora import subcorpus
from paradigmata.workspace.workspace import Scope, Workspace


class Atlas(NamedTuple):
    content: dict[str, Any]
    is_current: bool


def _path(workspace: Workspace, scope: Scope, suffix: str) -> Path:
    return derived_folder(workspace, scope.corpus) / f"atlas.{scope.language}.{suffix}"


def _stamp(workspace: Workspace, scope: Scope) -> list[int]:
    additions = (addition.texts.get(scope.language) for addition in accepted(workspace, scope.corpus))
    return [scope.corpus.revision, digest(*sorted(filter(None, additions)))]


def stored_atlas(workspace: Workspace, scope: Scope) -> Atlas | None:
    with suppress(FileNotFoundError, orjson.JSONDecodeError):
        content = orjson.loads(_path(workspace, scope, "json").read_bytes())
        return Atlas(content, content.pop("stamp") == _stamp(workspace, scope))
    return None


def latest_job(workspace: Workspace, scope: Scope) -> jobs.JobState | None:
    with suppress(FileNotFoundError, NotFoundError):
        return jobs.state(workspace, _path(workspace, scope, "job").read_text())
    return None


def start_atlas(workspace: Workspace, scope: Scope, then: str) -> jobs.JobState:
    """Unless one is being built already. `then` is the link that the finished job gives."""

    def work(progress: Progress) -> dict[str, Any]:
        in_background(workspace, progress, build_atlas, scope)
        return {"next": then}

    # The database's lock keeps two workers from starting the same job.
    with workspace.database.alone("atlas"):
        job = latest_job(workspace, scope)
        if job and job.status == "running":
            return job
        job_id = jobs.start(jobs.new_folder(workspace), "Building the atlas", work, wait=0)
        derived_folder(workspace, scope.corpus).mkdir(parents=True, exist_ok=True)
        _path(workspace, scope, "job").write_text(job_id)
    return jobs.state(workspace, job_id)


def build_atlas(workspace: Workspace, scope: Scope, progress: Progress) -> None:
    progress("Reading the corpus")
    stamp = _stamp(workspace, scope)
    content = build_atlas_content(subcorpus(workspace, scope), progress)
    draft = _path(workspace, scope, "draft")
    draft.parent.mkdir(parents=True, exist_ok=True)
    draft.write_bytes(orjson.dumps(content | {"stamp": stamp}))
    draft.replace(_path(workspace, scope, "json"))


def search_clusters(atlas: Atlas, query: str) -> list[dict[str, Any]]:
    wanted = matching_form(query).casefold()
    clusters = atlas.content["clusters"]
    named = [each for each in clusters if wanted in each["name"].casefold()]
    unnamed = (each for each in clusters if wanted not in each["name"].casefold())
    return named + [
        each for each in unnamed if any(wanted in text.casefold() for pair in each["examples"] for text in pair)
    ]
