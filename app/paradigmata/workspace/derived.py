"""Arrays that were slow to make from a corpus, kept on disk. Deleting them loses only time."""

import secrets
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paradigmata.store.corpora import StoredCorpus
from paradigmata.workspace.workspace import Workspace


def derived_folder(workspace: Workspace, corpus: StoredCorpus) -> Path:
    return workspace.home / "derived" / corpus.identity


def load_arrays(path: Path, stamp: Sequence[int]) -> list[NDArray[Any]] | None:
    """The arrays, if they are whole and were saved with the same stamp."""
    with suppress(OSError, ValueError, EOFError, zipfile.BadZipFile), np.load(path) as stored:
        if stored["arr_0"].tolist() == list(stamp):
            return [stored[f"arr_{number}"] for number in range(1, len(stored))]
    return None


def save_arrays(path: Path, stamp: Sequence[int], arrays: Sequence[NDArray[Any]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"draft-{secrets.token_hex(4)}.npz")
    try:
        np.savez(draft, np.array(stamp), *arrays)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
