"""A corpus's atlas, built in the background and kept on disk."""

import re
import zlib
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from paradigmata.analogy.text import matching_form
from paradigmata.analogy.words import words_of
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
_ARROWS = re.compile(r"[→←…]|-+>|<-+|(?<!\S)[:>+](?!\S)")  # people type a change as they see it, or nearly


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
        content.setdefault("exact", True)  # as all were before release 0.5
        return Atlas(content, content.pop("stamp") == _stamp(workspace, scope))
    except OSError, ValueError, LookupError, AttributeError, TypeError:
        return None


def start_atlas(workspace: Workspace, scope: Scope, *, exact: bool = False) -> Job:
    def work(progress: Progress) -> dict[str, Any]:
        content = in_process(partial(_build, workspace, scope, exact), progress)
        path = _path(workspace, scope)
        with writing_to_cache(workspace, scope.corpus):
            path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(path) as draft:
                draft.write_bytes(orjson.dumps(content | {"checksum": _checksum(content)}))
        return {}

    return workspace.jobs.start("Building the atlas", work, key=_job_key(scope), about=scope.corpus.identity, wait=0)


def _build(workspace: Workspace, scope: Scope, exact: bool, progress: Progress) -> dict[str, Any]:
    progress("Reading the corpus")
    return build_atlas_content(subcorpus(workspace, scope), progress, exact=exact) | {"stamp": _stamp(workspace, scope)}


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
    """Those that hold every word of the query, in their name or in one example. Exact changes come first."""
    wanted = set(_ARROWS.sub(" ", matching_form(query).casefold()).split())
    if not wanted:
        return list(atlas.content["clusters"])
    words = {*words_of(term) for term in wanted}

    def rank(cluster: dict[str, Any]) -> int | None:
        name = cluster["name"].casefold()
        examples = [[matching_form(text).casefold() for text in pair] for pair in cluster["examples"]]
        named = set(words_of(name)) - {"→", "…"}
        fits = (
            words == named,
            any(words == set(words_of(a)) ^ set(words_of(b)) for a, b in examples),
            words <= named,
            all(term in name for term in wanted),
            any(all(term in a or term in b for term in wanted) for a, b in examples),
        )
        return fits.index(True) if any(fits) else None

    def may_fit(cluster: dict[str, Any]) -> bool:
        whole = matching_form(" ".join([cluster["name"], *[*pair for pair in cluster["examples"]]])).casefold()
        return all(word in whole for word in words)

    ranked = [(rank(cluster), cluster) for cluster in filter(may_fit, atlas.content["clusters"])]
    return [cluster for _, cluster in sorted((each for each in ranked if each[0] is not None), key=itemgetter(0))]
