"""Where the templates, static files, migrations and starter corpora are."""

import zlib
from collections.abc import Iterable
from pathlib import Path


def resource(folder: str) -> Path:
    """A wheel holds these folders inside the package; a checkout holds them at its root."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent.parent / folder


def checksum(files: Iterable[Path]) -> str:
    """A short name for the files' contents."""
    return f"{zlib.crc32(b''.join(map(Path.read_bytes, sorted(files)))):08x}"
