"""A corpus's atlas, built in the background and kept on disk."""

import zlib
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from paradigmata.analogy.text import matching_form
from paradigmata.errors import NotFoundError
from paradigmata.paradigm.atlas import build_atlas_content
from paradigmata.progress import Progress
from paradigmata.runtime.files import atomic_write
from paradigmata.runtime.jobs import Job
from paradigmata.runtime.processes import in_process
from paradigmata.store.database import digest
from paradigmata.workspace.caching import cache_folder, writing_to_cache
from paradigmata.workspace.paging import Paging
from paradigmata.workspace.review.reviewed import reviewed_corpus
from paradigmata.workspace.review.subcorpora import subcorpus
from paradigmata.workspace.workspace import Scope, Workspace

PAGE = 30


class Atlas(NamedTuple):
    content: dict[str, Any]
    is_current: bool


class AtlasPage(NamedTuple):
    atlas: Atlas | None
    clusters: list[dict[str, Any]]
    paging: Paging
    job: Job | None  # the latest that built it, or tried to


def atlas_page(workspace: Workspace, scope: Scope, search: str, page: int) -> AtlasPage:
    job = workspace.jobs.latest(_job_key(scope))  # first, so that a job that is done has left its atlas
    atlas = stored_atlas(workspace, scope)
    found = _search_clusters(atlas, search) if atlas else []
    paging = Paging.within(page, PAGE, len(found))
    return AtlasPage(atlas, found[paging.span], paging, job)


def atlas_record(workspace: Workspace, scope: Scope, search: str) -> dict[str, Any]:
    atlas = stored_atlas(workspace, scope)
    if not atlas:
        raise NotFoundError("That atlas has not been built. POST to /api/atlas builds it.")
    return atlas.content | {"clusters": _search_clusters(atlas, search), "current": atlas.is_current}


def stored_atlas(workspace: Workspace, scope: Scope) -> Atlas | None:
    """None if it has not been built, or its file is damaged. It is JSON, so that it outlasts an upgrade."""
    try:
        content = orjson.loads(_path(workspace, scope).read_bytes())
        stated = content.pop("checksum", None)  # release 0.2 wrote none
        if stated not in (None, _checksum(content)):
            return None
        return Atlas(content, content.pop("stamp") == _stamp(workspace, scope))
    except OSError, ValueError, LookupError, AttributeError, TypeError:
        return None


def start_atlas(workspace: Workspace, scope: Scope) -> Job:
    def work(progress: Progress) -> dict[str, Any]:
        content = in_process(partial(_build, workspace, scope), progress)
        path = _path(workspace, scope)
        with writing_to_cache(workspace, scope.corpus):
            path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(path) as draft:
                draft.write_bytes(orjson.dumps(content | {"checksum": _checksum(content)}))
        return {}

    return workspace.jobs.start("Building the atlas", work, key=_job_key(scope), about=scope.corpus.identity, wait=0)


def _build(workspace: Workspace, scope: Scope, progress: Progress) -> dict[str, Any]:
    progress("Reading the corpus")
    return build_atlas_content(subcorpus(workspace, scope), progress) | {"stamp": _stamp(workspace, scope)}


def _path(workspace: Workspace, scope: Scope) -> Path:
    return cache_folder(workspace, scope.corpus) / f"atlas.{scope.language}.json"


def _job_key(scope: Scope) -> tuple[str, ...]:
    return scope.corpus.identity, "atlas", scope.language


def _stamp(workspace: Workspace, scope: Scope) -> list[int]:
    """It changes when the sentences do."""
    removed, added = reviewed_corpus(workspace, scope.corpus).sentence_changes(scope.language)
    return [scope.corpus.revision, digest(*sorted(added), *(f"\t{form}" for form in sorted(removed)))]


def _checksum(content: dict[str, Any]) -> int:
    return zlib.crc32(orjson.dumps(content))


def _search_clusters(atlas: Atlas, query: str) -> list[dict[str, Any]]:
    """Those whose name holds the query, then those with an example that does."""
    wanted = matching_form(query).casefold()
    by_name, by_example = [], []
    for cluster in atlas.content["clusters"]:
        if wanted in cluster["name"].casefold():
            by_name.append(cluster)
        elif any(wanted in text.casefold() for pair in cluster["examples"] for text in pair):
            by_example.append(cluster)
    return by_name + by_example
