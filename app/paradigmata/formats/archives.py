"""Unpacking gz, bz2, xz, zst and zip files."""

import bz2
import gzip
import lzma
import re
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from compression import zstd
from pathlib import Path, PurePosixPath
from typing import Any

from paradigmata.errors import InputError, LimitError
from paradigmata.formats.languages import is_major, tag_for_code
from paradigmata.formats.sheets import Source

MAX_UNPACKED = 2 << 30  # bytes, for one import
MAX_EXPANSION = 200  # times the packed size, past the first 50 MB; text gives about 5
MAX_MEMBERS = 1000
MAX_DEPTH = 3

_OPENERS: dict[bytes, Callable[[Path], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
    b"\x28\xb5\x2f\xfd": zstd.open,
}
_NOT_CORPUS = re.compile(
    r"(^|/)(\.[^/]|__MACOSX|(readme|licen[cs]e|_about)(\.txt|\.md)?$)|\.(ids|scores|info|dtd)$", re.IGNORECASE
)
_DAMAGED = (
    EOFError,
    OSError,
    zlib.error,
    lzma.LZMAError,
    zstd.ZstdError,
    zipfile.BadZipFile,
    NotImplementedError,
    RuntimeError,
)


def is_workbook(path: Path) -> bool:
    """XLSX and ODS files are zip files too."""
    if not _starts_with(path, b"PK\x03\x04"):
        return False
    with zipfile.ZipFile(path) as archive:
        return bool({"xl/workbook.xml", "content.xml"} & set(archive.namelist()))


def _starts_with(path: Path, magic: bytes) -> bool:
    with path.open("rb") as file:
        head = file.read(10)
    return head.startswith(magic) and (magic != b"BZh" or head[4:] in (b"1AY&SY", b"\x17rE8P\x90"))


def _member_name(name: str) -> str:
    """It keeps its folder, since files pair off within one; but en/train.txt is read as train.en.txt."""
    path = PurePosixPath(name)
    folder = path.parent.parent if path.parent.name == "LC_MESSAGES" else path.parent
    is_language = is_major(tag_for_code(folder.name))
    return str(folder.parent / f"{path.stem}.{folder.name}{path.suffix}" if is_language else path)


class Unpacker:
    """Unpacks into a folder, within one limit for all the files."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._packed, self._unpacked = folder, 0, 0

    def unpack(self, source: Source) -> list[Source]:
        try:
            self._packed += source.path.stat().st_size
            self._count(source.name, source.path.stat().st_size)
            return list(self._unpack(source, 0))
        except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
            raise InputError(f"{source.name} cannot be read: {error.strerror}.") from None
        except _DAMAGED as error:
            raise InputError(
                f"{source.name} cannot be unpacked: it is damaged, cut short or locked ({error})."
            ) from None

    def _unpack(self, source: Source, depth: int) -> Iterator[Source]:
        if depth > MAX_DEPTH:
            raise LimitError(f"{source.name} is packed more than {MAX_DEPTH} times over. Unpack it first.")
        for magic, opener in _OPENERS.items():
            if _starts_with(source.path, magic):
                name = re.sub(r"\.(gz|bz2|xz|zst)$", "", source.name, flags=re.IGNORECASE)
                yield from self._unpack(self._copy(name, opener(source.path)), depth + 1)
                return
        if not _starts_with(source.path, b"PK\x03\x04"):
            yield source
            return
        with zipfile.ZipFile(source.path) as archive:
            if is_workbook(source.path):
                self._count(source.name, sum(member.file_size for member in archive.infolist()))
                yield source
                return
            members = [name for name in archive.namelist() if not name.endswith("/") and not _NOT_CORPUS.search(name)]
            if len(members) > MAX_MEMBERS:
                raise LimitError(f"{source.name} holds {len(members):,} files, and the limit is {MAX_MEMBERS:,}.")
            if not members:
                raise InputError(f"{source.name} holds no file to read.")
            if "collection.anki2" in members:
                raise InputError(f"{source.name} is an Anki package. Export its notes as plain text.")
            if "[Content_Types].xml" in members:
                raise InputError(f"{source.name} is an office document but no spreadsheet. Save it as plain text.")
            for name in members:
                yield from self._unpack(self._copy(_member_name(name), archive.open(name)), depth + 1)

    def _copy(self, name: str, stream: Any) -> Source:
        with stream, tempfile.NamedTemporaryFile(dir=self._folder, delete=False) as copy:
            while chunk := stream.read(1 << 20):
                self._count(name, len(chunk))
                copy.write(chunk)
        return Source(name, Path(copy.name))

    def _count(self, name: str, size: int) -> None:
        self._unpacked += size
        if self._unpacked > min(MAX_UNPACKED, (50 << 20) + MAX_EXPANSION * self._packed):
            raise LimitError(
                f"{name} is too large: an import may unpack to {MAX_UNPACKED >> 30} GB, and to "
                f"{MAX_EXPANSION} times its packed size. Add it in parts."
            )
