"""XML read as a stream, so that a fault in one unit costs only that unit."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any
lazy from xml.parsers import expat

lazy from lxml import etree

from paradigmata.errors import InputError, LimitError
from paradigmata.formats.readers.units import Unit, sheet_of
from paradigmata.formats.sheets import Sheet, TextFile

Element = Any  # lxml has no type information

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
MENDED = "mended: XML forbids control characters, so each became a space"
CHUNK = 1 << 16
MAX_UNIT = 1 << 22  # characters
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_CONTROL_REFERENCE = re.compile(
    r"&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01])|[xX]0*(?:[0-8bcefBCEF]|1[\da-fA-F]|(?i:fff[ef])));"
)


class MalformedError(InputError):
    pass


def has_root(file: TextFile, name: str) -> bool:
    return file.head.startswith("<") and bool(re.search(rf"<(\w+:)?{name}[\s>]", file.head))


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def elements(file: TextFile, *names: str) -> Iterator[Element]:
    return _parsed(file, _chunks(file), names)


def xml_sheet(
    file: TextFile, name: str, tags: tuple[str, ...], read: Callable[[Element], Iterable[Unit]], *, forces_regions: bool
) -> Sheet:
    """`read` is given each element with one of these tags."""

    def units(checks_each: bool) -> Iterator[Unit]:
        faults: deque[Unit] = deque()
        chunks = _mended(_chunks(file), faults)
        for element in _parsed(file, _without_bad_units(chunks, tags, faults) if checks_each else chunks, tags):
            while faults:
                yield faults.popleft()
            yield from read(element)
        yield from faults

    try:
        return sheet_of(file, name, lambda: units(False), forces_regions=forces_regions)
    except MalformedError:  # checking each unit is slower, and most files need none of it
        return sheet_of(file, name, lambda: units(True), forces_regions=forces_regions)


def _chunks(file: TextFile) -> Iterator[str]:
    """None ends within a character reference."""
    with file.open() as text:
        held = text.read(CHUNK).lstrip("\ufeff \n")
        while more := text.read(CHUNK):
            end = held.rfind("&", -12)
            end = len(held) if end < 0 else end
            yield held[:end]
            held = held[end:] + more
        yield held


def _mended(chunks: Iterable[str], faults: deque[Unit]) -> Iterator[str]:
    first_line = 1
    for chunk in chunks:
        for pattern in (_CONTROL, _CONTROL_REFERENCE):
            line, counted = first_line, 0
            for match in pattern.finditer(chunk):
                line, counted = line + chunk.count("\n", counted, match.start()), match.end()
                faults.append(Unit(line, [], remark=MENDED))
            chunk = pattern.sub(" ", chunk) if counted else chunk
        first_line += chunk.count("\n")
        yield chunk


def _without_bad_units(chunks: Iterable[str], tags: tuple[str, ...], faults: deque[Unit]) -> Iterator[str]:
    """A unit that is not well-formed leaves only its line breaks."""
    name = rf"(?:\w{{1,20}}:)?(?:{'|'.join(tags)})"
    start, end = re.compile(rf"(?=<{name}[\s>])"), re.compile(rf"</{name}\s*>")
    line, held = 1, ""

    def checked(piece: str, is_last: bool) -> str:
        closing = end.search(piece)
        if not start.match(piece) or (is_last and not closing):
            return piece
        unit = piece[: closing.end()] if closing else piece
        try:
            expat.ParserCreate().Parse(unit, True)
        except expat.ExpatError as error:
            faults.append(Unit(line + error.lineno - 1, [], f"not well-formed XML ({expat.ErrorString(error.code)})"))
            return "\n" * unit.count("\n") + piece[len(unit) :]
        return piece

    for chunk in chunks:
        *pieces, held = start.split(held + chunk)
        if len(held) > MAX_UNIT:
            pieces, held = [*pieces, held], ""
        for piece in pieces:
            yield checked(piece, False)
            line += piece.count("\n")
    yield checked(held, True)


def _parsed(file: TextFile, chunks: Iterable[str], names: tuple[str, ...]) -> Iterator[Element]:
    tags = [f"{{*}}{name}" for name in names]
    # libxml2 limits how far internal entities may expand. External ones are never read.
    parser = etree.XMLPullParser(tag=tags, resolve_entities="internal", remove_comments=True, remove_pis=True)
    is_at_end = False
    try:
        for chunk in filter(None, chunks):
            parser.feed(chunk)
            for _, element in parser.read_events():
                yield element
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]
        is_at_end = True
        parser.close()
    except etree.XMLSyntaxError as error:
        if "amplification" in error.msg or "entity loop" in error.msg.lower():
            raise LimitError(f"{file.name} has XML entities that expand past the limit.") from None
        cause = "is cut short, and so not" if is_at_end and "ntity" not in error.msg else "is not"
        raise MalformedError(f"{file.name} {cause} well-formed XML: {error.msg}") from None
