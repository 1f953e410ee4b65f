"""Writing files so that no one ever sees half of one."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def atomic_write(path: Path, *, durable: bool = False) -> Iterator[Path]:
    """Where to make a file or folder. If that succeeds, it takes the place of `path`.

    A `durable` file is on the disk by then, and so outlasts a power cut.
    """
    with tempfile.TemporaryDirectory(prefix=f"{path.name}.", dir=path.parent) as scratch:
        draft = Path(scratch, "new")
        yield draft
        if durable:
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
        if path.is_dir() and draft.is_dir():  # a folder cannot be renamed over another
            path.rename(Path(scratch, "old"))
        draft.replace(path)
