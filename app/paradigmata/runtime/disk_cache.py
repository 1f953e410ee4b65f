"""Values that were slow to make, kept on disk. A file that is missing or damaged costs only time.

A file is a pickle whose arrays lie outside it. They are mapped and not read, so processes share their memory. It
holds a checksum, the number of pieces, their sizes, and then the pieces: the pickle first, then each array.
"""

import mmap
import pickle
import shutil
import struct
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

lazy import numpy as np
lazy import xxhash

from paradigmata.resources import checksum
from paradigmata.runtime.files import MAY_MAP, atomic_write

RESERVE = 512 << 20  # bytes of the disk that are left for the database
ALIGNMENT = 64
NUMBER = struct.Struct("<Q")


@cache
def code_version() -> str:
    """What a pickle holds depends on the code that made it, so this belongs in the name of its file."""
    sources = [*Path(__file__).parent.parent.rglob(pattern) for pattern in ("*.py", "*.json")]
    return f"{sys.hexversion:x}-{np.__version__}-{checksum(sources)}"


def has_room(folder: Path, size: int) -> bool:
    return shutil.disk_usage(folder).free - size >= RESERVE


def save(path: Path, value: object) -> None:
    """Keep the value, unless the disk has too little room or cannot be written."""
    arrays: list[pickle.PickleBuffer] = []
    pickled = pickle.dumps(value, 5, buffer_callback=arrays.append)
    pieces = [memoryview(pickled), *(array.raw() for array in arrays)]
    sizes = [len(piece) for piece in pieces]
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if has_room(path.parent, sum(sizes)):
            with atomic_write(path) as draft:
                with draft.open("wb") as file:
                    file.write(struct.pack(f"<{2 + len(sizes)}Q", 0, len(sizes), *sizes))
                    for start, piece in zip(_starts(sizes), pieces, strict=True):
                        file.write(bytes(start - file.tell()))
                        file.write(piece)
                with draft.open("r+b") as file, _mapped(draft) as content:
                    file.write(_checksum(path.name, content))


def load(path: Path) -> Any | None:
    """None if there is no such file, or it is not just as it was saved. Kernels trust these arrays blindly."""
    try:
        content = _mapped(path)
    except OSError, ValueError:  # an empty file cannot be mapped
        return None
    if content[: NUMBER.size] != _checksum(path.name, content):
        return None
    [count] = NUMBER.unpack_from(content, NUMBER.size)
    sizes = struct.unpack_from(f"<{count}Q", content, 2 * NUMBER.size)
    pickled, *arrays = (content[start : start + size] for start, size in zip(_starts(sizes), sizes, strict=True))
    return pickle.loads(pickled, buffers=arrays)


def _mapped(path: Path) -> memoryview:
    """A private map, since kernels are compiled for arrays that could be written."""
    if not MAY_MAP:
        return memoryview(bytearray(path.read_bytes()))
    with path.open("rb") as file:
        return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY))


def _checksum(name: str, content: memoryview) -> bytes:
    """It covers the file's name too, so that one whole file cannot stand in for another."""
    return xxhash.xxh3_64_digest(content[NUMBER.size :], seed=xxhash.xxh3_64_intdigest(name.encode()))


def _starts(sizes: Sequence[int]) -> list[int]:
    starts = []
    end = (2 + len(sizes)) * NUMBER.size
    for size in sizes:
        starts.append(end + -end % ALIGNMENT)
        end = starts[-1] + size
    return starts
