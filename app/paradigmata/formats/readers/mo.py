"""gettext's compiled catalogues, read entry by entry. Libraries load the whole of one at once."""

import re
import struct
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import BinaryIO

from paradigmata.errors import InputError
from paradigmata.formats.readers.catalogues import Entry, sheet_of
from paradigmata.formats.sheets import Sheet, Source

_BYTE_ORDERS = frozendict({b"\xde\x12\x04\x95": "<", b"\x95\x04\x12\xde": ">"})
BATCH = 4096


def recognises(source: Source) -> bool:
    with source.path.open("rb") as file:
        return file.read(4) in _BYTE_ORDERS


def read(source: Source) -> list[Sheet]:
    header = next((target for msgid, target in islice(_strings(source), 1) if not msgid), b"")
    declared = re.search(rb"charset=([\w-]+)", header)
    encoding = declared[1].decode() if declared and declared[1] != b"CHARSET" else "utf-8"

    def entries() -> Iterator[Entry]:
        for number, (msgid, target) in enumerate(_strings(source), 1):
            try:
                # A context comes before EOT, and NUL parts the plural forms.
                sources = msgid.decode(encoding).rpartition("\x04")[2].split("\0")
                yield Entry(number, sources, target.decode(encoding, "strict" if msgid else "replace").split("\0"))
            except UnicodeError:
                yield Entry(number, [], [], problem=f"not valid {encoding}")
            except LookupError:
                raise InputError(f"{source.name} declares the charset “{encoding}”, which is not known.") from None

    sheet = sheet_of(source.name, "MO", entries, encoding)
    if count := _system_dependent(source):
        note = f"{count:,} left out for holding a code such as %<PRIu64>. Import the PO file to have those messages."
        sheet = replace(sheet, notes=[*sheet.notes, note])
    return [sheet]


def _system_dependent(source: Source) -> int:
    """A file of minor revision 1 keeps such messages in tables of their own, and counts them in its header."""
    with source.path.open("rb") as file:
        header = file.read(40).ljust(40, b"\0")
    _, revision, *_, count = struct.unpack(f"{_BYTE_ORDERS[header[:4]]}10I", header)
    return int(count) if revision & 0xFFFF else 0


def _strings(source: Source) -> Iterator[tuple[bytes, bytes]]:
    """The file has two tables, of each msgid's and each translation's length and place."""
    size = source.path.stat().st_size
    unread = 2 * size  # strings may share bytes, but a file whose every entry is the whole file is damaged

    def piece(file: BinaryIO, length: int, start: int) -> bytes:
        nonlocal unread
        unread -= length
        if start + length > size or unread < 0:
            raise InputError(f"{source.name} is cut short or damaged: an entry lies past its end.")
        file.seek(start)
        return file.read(length)

    with source.path.open("rb") as msgids, source.path.open("rb") as targets:
        order = _BYTE_ORDERS[piece(msgids, 4, 0)]
        count, *tables = struct.unpack(f"{order}3I", piece(msgids, 12, 8))
        for first in range(0, count, BATCH):
            parts = [piece(msgids, 8 * min(BATCH, count - first), table + 8 * first) for table in tables]
            for msgid, target in zip(*(struct.iter_unpack(f"{order}2I", part) for part in parts), strict=True):
                yield piece(msgids, *msgid), piece(targets, *target)
