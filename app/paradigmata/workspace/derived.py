"""What was slow to make from a corpus, kept on disk. Deleting it loses only time.

A file is a pickle whose arrays lie outside it. They are mapped and not read, so they open at once, and processes
share their memory.
"""

import mmap
import os
import pickle
import secrets
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np

from paradigmata.resources import checksum
from paradigmata.store.corpora import StoredCorpus
from paradigmata.workspace.workspace import Workspace, cache_key

LEAST_ROWS = 5000  # a smaller corpus is quick enough to read again
PAGE = 4096


def derived_folder(workspace: Workspace, corpus: StoredCorpus) -> Path:
    return workspace.home / "derived" / corpus.identity


def remembered[Value](
    workspace: Workspace, corpus: StoredCorpus, name: str, build: Callable[[], Value], size: Callable[[Value], int]
) -> Value:
    """`build()`, from memory or disk: it runs once for each revision of the corpus and of Paradigmata."""
    return workspace.cache.get((cache_key(corpus), name), lambda: _from_disk(workspace, corpus, name, build), size)


def _from_disk[Value](workspace: Workspace, corpus: StoredCorpus, name: str, build: Callable[[], Value]) -> Value:
    if corpus.size < LEAST_ROWS:
        return build()
    folder, stamp = derived_folder(workspace, corpus), f"{corpus.revision}-{corpus.size}-{_code_version()}-"
    path = folder / f"{stamp}{name}"
    value: Value
    with suppress(OSError, EOFError, ValueError, pickle.UnpicklingError):
        value = _load(path)
        return value
    value = build()
    with suppress(OSError):  # on a full disk, it is only made again next time
        if _revision_now(workspace, corpus) == corpus.revision:
            folder.mkdir(parents=True, exist_ok=True)
            for old in folder.iterdir():
                if not old.name.startswith((stamp, "atlas")):
                    old.unlink(missing_ok=True)
            _save(path, value)
            value = _load(path)  # the copy that other processes share
    if _revision_now(workspace, corpus) is None:  # it was removed meanwhile, and none of its text may stay
        shutil.rmtree(folder, ignore_errors=True)
    return value


def _revision_now(workspace: Workspace, corpus: StoredCorpus) -> int | None:
    return next((each.revision for each in workspace.corpora() if each.identity == corpus.identity), None)


@cache
def _code_version() -> str:
    """What a pickle holds depends on the code that made it."""
    return f"{sys.hexversion:x}-{np.__version__}-{checksum(Path(__file__).parent.parent.glob('*/*.py'))}"


def _starts(sizes: list[int]) -> list[int]:
    """Where each piece begins, after a page that lists their sizes, and where the last ends."""
    return list(accumulate((-(-size // PAGE) * PAGE for size in sizes), initial=PAGE))


def _save(path: Path, value: object) -> None:
    arrays: list[pickle.PickleBuffer] = []
    pieces = [memoryview(pickle.dumps(value, 5, buffer_callback=arrays.append)), *(array.raw() for array in arrays)]
    sizes = list(map(len, pieces))
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}")
    try:
        with draft.open("wb") as file:
            pickle.dump(sizes, file)
            for start, piece in zip(_starts(sizes), pieces, strict=False):
                file.seek(start)
                file.write(piece)
            file.truncate(_starts(sizes)[-1])
            os.fsync(file.fileno())  # kernels trust these arrays, so no crash may leave half of them
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _load(path: Path) -> Any:
    with path.open("rb") as file:
        sizes = pickle.load(file)
        # A private map, since kernels are compiled for arrays that could be written. A short file is refused.
        whole = memoryview(mmap.mmap(file.fileno(), _starts(sizes)[-1], access=mmap.ACCESS_COPY))
    pieces = [whole[start : start + size] for start, size in zip(_starts(sizes), sizes, strict=False)]
    return pickle.loads(pieces[0], buffers=pieces[1:])
