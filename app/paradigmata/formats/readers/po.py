"""gettext's PO catalogues. Babel reads each entry by itself, so that a bad one costs no other."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

lazy from babel.messages import pofile
lazy from babel.messages.catalog import Catalog

from paradigmata.formats.readers.catalogues import Entry, sheet_of
from paradigmata.formats.sheets import INCOMPLETE, Sheet, TextFile

MAX_FORMS = 10
_LINE = re.compile(r'(msgctxt|msgid|msgid_plural|msgstr(?:\[\d\])?|)\s*("(?:[^"\\]++|\\.)*+")')
_STARTS_ENTRY = re.compile(r"#|msgctxt|msgid(?!_)")


def recognises(file: TextFile) -> bool:
    if file.suffix in (".po", ".pot"):
        return bool(re.search(r'^\s*msgid\s*"', file.start(), re.MULTILINE))
    return bool(re.search(r'^msgid ".*\s+msgstr "', file.head, re.MULTILINE))


def read(file: TextFile) -> Sheet:
    def entries() -> Iterator[Entry]:
        entry = None
        for lines in entry_lines(file):
            if entry := entry_of(lines):
                yield entry
        if entry:
            file.check_ending(entry.number, entry.problem)

    return sheet_of(file.name, "PO", entries, file.encoding)


def entry_lines(file: TextFile) -> Iterator[list[tuple[int, str]]]:
    lines: list[tuple[int, str]] = []
    has_msgid = False
    for number, whole in file.numbered_lines():
        line = whole.strip()
        if line.startswith("#~"):  # an obsolete entry, which takes the comments above it along
            if not has_msgid:
                lines = []
        elif line:
            if has_msgid and _STARTS_ENTRY.match(line):
                yield lines
                lines, has_msgid = [], False
            lines.append((number, line))
            has_msgid = has_msgid or line.startswith(("msgid", "msgstr"))
    yield lines


def entry_of(lines: list[tuple[int, str]]) -> Entry | None:
    statements, is_fuzzy, first = [], False, 0
    for number, line in lines:
        if line.startswith("#"):
            is_fuzzy = is_fuzzy or (line.startswith("#,") and "fuzzy" in line)
        elif match := _LINE.fullmatch(line):
            statements.append(f"{match[1]} {match[2]}")
            first = first or number
        else:
            return Entry(number, [], [], problem="not valid PO: a quotation mark may be missing or unescaped")
    if not statements:
        return None
    if not all(any(line.startswith(keyword) for line in statements) for keyword in ("msgid ", "msgstr")):
        return Entry(first, [], [], problem=INCOMPLETE)
    catalogue = _one_message_catalogue()()
    try:
        pofile.PoFileParser(catalogue, abort_invalid=True).parse(statements)
    except pofile.PoFileError as error:
        return Entry(first, [], [], problem=f"not valid PO: {error}")
    message = catalogue.message
    if message.pluralizable:
        return Entry(first, message.id, message.string, is_fuzzy)
    return Entry(first, [message.id], [message.string], is_fuzzy)


@cache
def _one_message_catalogue() -> type[Any]:
    class OneMessage(Catalog):
        """Babel's own catalogue is slow to make, and would refuse a header with a locale that it does not know."""

        num_plurals = MAX_FORMS

        def __init__(self) -> None:
            self.message: Any = None

        def __setitem__(self, id: Any, message: Any) -> None:
            self.message = message

    return OneMessage
