"""Writing files so that no one ever sees half of one."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# Windows can neither replace nor delete a file while a process maps it, so there such files are read instead.
MAY_MAP = os.name != "nt"
PAUSES = (0.01, 0.05, 0.2, 0.5, 1)  # seconds


@contextmanager
def atomic_write(path: Path, *, durable: bool = False) -> Iterator[Path]:
    """Where to make a file or folder. If that succeeds, it takes the place of `path`.

    A `durable` file is on the disk by then, and so outlasts a power cut.
    """
    with tempfile.TemporaryDirectory(prefix=f"{path.name}.", dir=path.parent, ignore_cleanup_errors=True) as scratch:
        draft = Path(scratch, "new")
        yield draft
        if durable:
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
        if path.is_dir() and draft.is_dir():  # a folder cannot be renamed over another
            path.rename(Path(scratch, "old"))
        _replace(draft, path)


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while someone has the old file open, which readers do only for a moment."""
    for pause in PAUSES:
        try:
            draft.replace(path)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    draft.replace(path)
