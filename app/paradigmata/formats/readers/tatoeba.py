"""Tatoeba's files of sentences: a number, a language's code and a text, with MySQL's backslash escapes."""

import re
from collections.abc import Iterable, Iterator

from paradigmata.errors import LimitError
from paradigmata.formats.readers.units import MAX_COLUMNS
from paradigmata.formats.roles import IGNORED
from paradigmata.formats.sheets import Line, Sheet, TextFile
from paradigmata.formats.tatoeba_languages import NAMES, tag_of_code

DETECTED = "it was read as one of Tatoeba's files. If it is not, choose the format “tsv”."
NULL = "\\N"
_START = re.compile(r"[0-9]+\t([a-z]{3,4}|\\N)\t")
_CELL = re.compile(r"((?:[^\\\t]++|\\.?)*+)(?:\t|\Z)", re.DOTALL)
_DATE = re.compile(r"\d{4}-\d\d-\d\d |\Z")  # the detailed files add a user and dates


def records(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Each record's line and cells. A backslash makes the next character plain, even a tab or a line break."""
    held: list[str] = []
    number = 0
    for number, line in enumerate(lines, 1):
        if held and _START.match(line):  # the files for one language lack what follows an escaped line break
            yield number - len(held), _cells("".join(held).removesuffix("\\\n"))
            held = []
        text = line.removesuffix("\n")
        if not held and "\\" not in text:
            yield number, text.split("\t")
        elif (len(text) - len(text.rstrip("\\"))) % 2:
            held.append(line)
        else:
            yield number - len(held), _cells("".join([*held, text]))
            held = []
    if held:
        yield number + 1 - len(held), _cells("".join(held).removesuffix("\\\n"))


def _cells(record: str) -> list[str]:
    cells = [match[1] for match in _CELL.finditer(record) if match.start() < len(record)]
    return ["" if cell == NULL else re.sub(r"\\(.)", r"\1", cell, flags=re.DOTALL) for cell in cells]


def recognises(file: TextFile) -> bool:
    if not _START.match(file.head):
        return False
    rows = [cells for _, cells in records(line + "\n" for line in file.first_lines)]
    sound = [
        cells
        for cells in rows
        if len(cells) > 2 and (cells[1] in NAMES or not cells[1]) and (len(cells) == 3 or _DATE.match(cells[-1]))
    ]
    # In a numbered word list, cat and fin are words.
    are_codes = len({cells[1] for cells in sound}) < len(sound) or any(len(cells[2]) > 9 for cells in sound)
    return len(sound) > 0.6 * len(rows) and are_codes


def read(file: TextFile) -> Sheet:
    def all_records() -> Iterator[tuple[int, list[str]]]:
        with file.open() as text:
            yield from records(line.lstrip("\ufeff") for line in text)

    codes = dict.fromkeys(cells[1] for _, cells in all_records() if len(cells) > 2)
    tags = {code: tag for code in codes if (tag := tag_of_code(code))}
    if len(tags) > MAX_COLUMNS:
        raise LimitError(f"{file.name} names {len(tags):,} languages, and the limit is {MAX_COLUMNS:,}.")
    gaps = {code: [""] * place for place, code in enumerate(tags)}

    def lines() -> Iterator[Line]:
        for number, cells in all_records():
            if len(cells) > 2 and cells[1] in gaps:
                yield Line(number, [cells[0], cells[1], *gaps[cells[1]], cells[2]])
            elif len(cells) > 2:
                yield Line(number, [], remark="left out: its language is not known")
            elif "".join(cells).strip():
                yield Line(number, [], "it lacks a number, a language or a text")

    roles = dict(enumerate([IGNORED, IGNORED, *tags.values()]))
    titles = ["number", "language", *tags]
    return Sheet(
        file.name, "Tatoeba", lambda: file.unless_cut_short(lines()), file.encoding, titles, roles, notes=[DETECTED]
    )
