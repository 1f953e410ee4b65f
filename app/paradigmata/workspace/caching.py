"""What was slow to make from a corpus's imported rows, kept in memory and in the folder `derived`."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import cast

from paradigmata.parallel import to_the_end
from paradigmata.runtime import disk_cache
from paradigmata.store.corpora import StoredCorpus
from paradigmata.workspace.workspace import Workspace, cache_key

LEAST_ROWS = 5000  # a smaller corpus is quick enough to read again


def cache_folder(workspace: Workspace, corpus: StoredCorpus) -> Path:
    return workspace.home / "derived" / corpus.identity


def cached[Value](
    workspace: Workspace, corpus: StoredCorpus, name: str, build: Callable[[], Value], size: Callable[[Value], int]
) -> Value:
    """`build()`, from memory or disk: it runs once for each revision of the corpus and of Paradigmata."""
    load = build if corpus.size < LEAST_ROWS else partial(_from_disk, workspace, corpus, name, build)
    with to_the_end():
        return workspace.cache.get((cache_key(corpus), name), load, size)


def _from_disk[Value](workspace: Workspace, corpus: StoredCorpus, name: str, build: Callable[[], Value]) -> Value:
    stamp = f"{corpus.revision}-{corpus.size}-{disk_cache.code_version()}-"
    path = cache_folder(workspace, corpus) / f"{stamp}{name}"
    if (kept := disk_cache.load(path)) is not None:
        return cast(Value, kept)
    value = build()
    if _revision_now(workspace, corpus) == corpus.revision:
        with writing_to_cache(workspace, corpus):
            _remove_outdated(path.parent, stamp)
            disk_cache.save(path, value)
    shared_copy = disk_cache.load(path)  # which other processes map too
    return value if shared_copy is None else cast(Value, shared_copy)


@contextmanager
def writing_to_cache(workspace: Workspace, corpus: StoredCorpus) -> Iterator[None]:
    """If the corpus is deleted meanwhile, none of its text stays."""
    try:
        yield
    finally:
        if _revision_now(workspace, corpus) is None:
            erase_cache(workspace, corpus)


def erase_cache(workspace: Workspace, corpus: StoredCorpus) -> None:
    shutil.rmtree(cache_folder(workspace, corpus), ignore_errors=True)


def _remove_outdated(folder: Path, stamp: str) -> None:
    """An atlas is kept, since it is still of use when it is out of date."""
    for old in folder.glob("*"):
        if not old.name.startswith((stamp, "atlas")):
            with suppress(OSError):
                (shutil.rmtree if old.is_dir() else Path.unlink)(old)


def _revision_now(workspace: Workspace, corpus: StoredCorpus) -> int | None:
    return next((each.revision for each in workspace.corpora() if each.identity == corpus.identity), None)
