"""The shape that every reader gives a file: numbered lines of cells."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, NamedTuple, TextIO

lazy import chardet

from paradigmata.errors import InputError

ENCODING_SAMPLE = 1 << 25  # bytes


class Line(NamedTuple):
    number: int
    cells: list[str]
    problem: str = ""  # why it must be skipped


@dataclass(frozen=True)
class Sheet:
    name: str
    format: str
    lines: Callable[[], Iterator[Line]]  # each call starts again
    encoding: str = ""
    titles: list[str] | None = None  # where the format itself names the columns
    may_have_header: bool = False


class Source(NamedTuple):
    """A file on disk, unpacked, and the name that its user knows it by."""

    name: str
    path: Path

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()


class TextFile:
    def __init__(self, source: Source, encoding: str | None) -> None:
        self.name, self._path = source
        self.suffix = source.suffix
        try:
            with self._path.open("rb") as file:
                self.encoding = encoding or _detect(file.read(ENCODING_SAMPLE + 1), self.name)
        except OSError as error:
            raise InputError(f"{self.name} cannot be read: {error.strerror}.") from None

    @contextmanager
    def open(self, newline: str | None = None) -> Iterator[TextIO]:
        try:
            with self._path.open(encoding=self.encoding, newline=newline) as text:
                yield text
        except UnicodeError:
            raise InputError(
                f"{self.name} is not valid {self.encoding}{self._where()}. Name its encoding with --encoding."
            ) from None
        except LookupError as error:
            if type(error) is LookupError:
                raise InputError(f"“{self.encoding}” is not a text encoding. Try utf-8 or windows-1252.") from None
            raise

    def _where(self) -> str:
        with suppress(UnicodeError), self._path.open(encoding=self.encoding, errors="replace") as text:
            return next((f" at line {number}" for number, line in enumerate(text, 1) if "\ufffd" in line), "")
        return ""

    def lines(self) -> Iterator[str]:
        """For a file that should be plain text."""
        if self.start(100).startswith("<?xml"):
            raise InputError(f"{self.name} is XML, and plain text is needed here. Save its sentences one a line.")
        with self.open() as text:
            yield from (line.rstrip("\n").lstrip("\ufeff") for line in text)

    @cached_property
    def head(self) -> str:
        """Enough of the start to tell the format by."""
        return self.start(1 << 14).lstrip()

    @property
    def claims_another_format(self) -> bool:
        """Whether its name or its start says that it is no mere lines of text."""
        others = (".json", ".tmx", ".xlf", ".xliff", ".sdlxliff", ".xlsx", ".ods")
        return self.suffix in others or self.head.startswith("<?xml")

    def start(self, size: int = 1 << 20) -> str:
        with self.open("") as text:
            return text.read(size).lstrip("\ufeff")


def _detect(sample: bytes, name: str) -> str:
    found = chardet.detect(sample, max_bytes=ENCODING_SAMPLE)
    if found["encoding"] is None:
        raise InputError(f"{name} is not text, nor any format that Paradigmata reads.")
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]


@contextmanager
def spooled(name: str, stream: BinaryIO) -> Iterator[Source]:
    """A stream as a file, since readers go over their input more than once."""
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "input")).open("wb") as copy:
            shutil.copyfileobj(stream, copy)
        yield Source(name, path)
