"""The shape that every reader gives a file: numbered lines of cells."""

import codecs
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, NamedTuple, TextIO

lazy import chardet

from paradigmata.errors import InputError

ENCODING_SAMPLE = 1 << 25  # bytes
INCOMPLETE = "it is incomplete"
UNFINISHED = "left without a translation: the file marks it as fuzzy or not translated"

_OTHER_ALPHABETS = (
    "cp1251", "koi8-r", "koi8-u", "iso8859-5", "cp1253", "iso8859-7", "cp1255", "iso8859-8",
    "cp1256", "iso8859-6", "cp874"
)  # fmt: skip
# XML and PO declare their own encodings.
_DECLARATION = re.compile(
    rb"""\A\s*<\?xml[^>]{0,100}encoding=["']([\w-]+)|^msgid ""\s+msgstr "[\s\S]{0,4000}?charset=([\w-]+)""",
    re.MULTILINE,
)


class Line(NamedTuple):
    number: int
    cells: list[str]
    problem: str = ""  # why it must be skipped
    remark: str = ""  # what was done to it and, after a colon, why


@dataclass(frozen=True)
class Sheet:
    name: str
    format: str
    lines: Callable[[], Iterator[Line]]  # each call starts again
    encoding: str = ""
    titles: list[str] | None = None  # where they are not one of its lines
    roles: Mapping[int, str] = frozendict()  # of the columns whose meaning the format fixes
    # What a column's language is by convention, and a note that says so.
    assumed: Mapping[int, tuple[str, str]] = frozendict()
    notes: Sequence[str] = ()  # on what the reader did to the whole file
    may_have_header: bool = False
    is_lines: bool = False  # plain text, whose first line the user may call a title
    forces_regions: bool = False  # its programs name a region whether or not one is meant
    workbook: str = ""  # the file's name, if it has other sheets too

    @property
    def file_name(self) -> str:
        return self.workbook or self.name


class Source(NamedTuple):
    """A file on disk, unpacked, and the name that its user knows it by."""

    name: str
    path: Path

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()


class TextFile:
    def __init__(self, source: Source, encoding: str | None, languages: Sequence[str] = ()) -> None:
        self.name, self._path = source
        self.languages = languages  # as the user gave them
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
        except UnicodeError as error:
            if "unexpected end of data" in str(error) or "truncated data" in str(error):
                raise InputError(f"{self.name} is cut short: it ends within a character.") from None
            raise InputError(
                f"{self.name} is not valid {self.encoding}{self._where()}. "
                "Mend it there, or name its encoding with --encoding."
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

    @cached_property
    def first_lines(self) -> list[str]:
        """The whole lines of its head that are not blank."""
        lines = re.split(r"\r\n?|\n", start := self.start(1 << 14))
        return [line for line in (lines[:-1] or lines if len(start) >= (1 << 14) - 1 else lines) if line.strip()]

    def numbered_lines(self) -> Iterator[tuple[int, str]]:
        with self.open() as text:
            for number, line in enumerate(text, 1):
                yield number, line.rstrip("\n").lstrip("\ufeff")

    def blocks(self, *, spaces_are_blank: bool = True) -> Iterator[tuple[int, list[str]]]:
        """The runs of lines between blank ones, each with the number of its first."""
        first = 0
        block: list[str] = []
        for number, line in self.numbered_lines():
            if line and not (line.isspace() and (spaces_are_blank or not block)):
                first = first if block else number
                block.append(line)
            elif block:
                yield first, block
                block = []
        if block:
            yield first, block

    def unless_cut_short(self, lines: Iterable[Line]) -> Iterator[Line]:
        """A bad unit costs only itself, but one that the file ends in shows that more is missing."""
        line = None
        for line in lines:
            yield line
        if line:
            self.check_ending(line.number, line.problem)

    def check_ending(self, number: int, problem: str) -> None:
        """Given the line at which the last unit starts, and what is wrong with that unit, if anything."""
        if problem and (problem == INCOMPLETE or not self.ends_a_line):
            raise InputError(f"{self.name} is cut short: it ends within what starts at line {number}.")

    @property
    def ends_a_line(self) -> bool:
        with self._path.open("rb") as file:
            file.seek(max(0, self._path.stat().st_size - 4))
            return file.read().rstrip(b"\0").endswith((b"\n", b"\r"))

    def start(self, size: int = 1 << 20) -> str:
        with self.open("") as text:
            return text.read(size).lstrip("\ufeff")


def _detect(sample: bytes, name: str) -> str:
    era = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO
    # Letters outside ASCII that never stand together, as in "è caldo", are no words of another alphabet.
    excluded = None if re.search(rb"[\x80-\xff]{2}", sample[: 1 << 20]) else _OTHER_ALPHABETS
    found = chardet.detect(
        sample, max_bytes=ENCODING_SAMPLE, encoding_era=era, prefer_superset=True, exclude_encodings=excluded
    )["encoding"]
    if found and not found.lower().startswith(("utf", "iso-2022")) and _is_mostly_utf_8(sample):
        return "utf-8"
    # An editor that saves a file as Unicode leaves its declaration as it was.
    if not (found or "").lower().startswith(("utf", "ascii")) and (declared := _declared(sample)):
        return declared
    if found is None:
        raise InputError(f"{name} is not text, nor any format that Paradigmata reads.")
    return found


def _is_mostly_utf_8(sample: bytes) -> bool:
    """In another encoding, a file with one stray byte would be garbled throughout. In UTF-8 its line is named."""
    text = sample.decode(errors="replace")
    return text.count("\ufffd") * 4 <= len(text) - len(text.encode("ascii", "ignore"))


def _declared(sample: bytes) -> str | None:
    if match := _DECLARATION.search(sample[: 1 << 14]):
        with suppress(LookupError):  # a template has the word CHARSET there
            name = (match[1] or match[2]).decode()
            return None if codecs.lookup(name).name.startswith(("utf", "ascii")) else name
    return None


@contextmanager
def spooled(name: str, stream: BinaryIO) -> Iterator[Source]:
    """A stream as a file, since readers go over their input more than once."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        with (path := Path(folder, "input")).open("wb") as copy:
            shutil.copyfileobj(stream, copy)
        yield Source(name, path)
