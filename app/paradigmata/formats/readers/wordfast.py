"""Wordfast's translation memories: date, user, counter, and then each side's language and text."""

import re
from collections.abc import Iterator
from dataclasses import replace

from paradigmata.errors import InputError
from paradigmata.formats.readers.units import Unit, sheet_of
from paradigmata.formats.sheets import Sheet, TextFile

LEFT_OUT = "its dates, users, counters and attributes were left out."
_HEADER = re.compile(r"%\d{8}~\d{6}\t")
_ESCAPE = re.compile(r"&'([0-9A-Fa-f]{2});")  # a character, by its code in Windows-1252


def recognises(file: TextFile) -> bool:
    return bool(_HEADER.match(file.head))


def read(file: TextFile) -> Sheet:
    def units() -> Iterator[Unit]:
        number, cells = 0, []
        for number, line in file.numbered_lines():
            cells = line.split("\t") if line.strip() and not _HEADER.match(line) else []
            if len(cells) >= 7:
                yield Unit(number, [(_language(cells[at]), _ESCAPE.sub(_character, cells[at + 1])) for at in (3, 5)])
            elif cells:
                yield Unit(number, [], "it has fewer than seven fields")
        if 0 < len(cells) < 7 and not file.ends_a_line:
            raise InputError(f"{file.name} is cut short: it ends within line {number}.")

    return replace(sheet_of(file, "Wordfast", units, forces_regions=True), notes=[LEFT_OUT])


def _language(code: str) -> str:
    """Wordfast writes 01 for no region."""
    return code.strip().removesuffix("-01") or "text"


def _character(escape: re.Match[str]) -> str:
    return bytes.fromhex(escape[1]).decode("cp1252", "replace")
