"""Spreadsheets, JSON Lines and gettext catalogues."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import orjson
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from paradigmata.errors import InputError, LimitError
from paradigmata.formats.languages import is_major, languages_in_file_name
from paradigmata.formats.sheets import Line, Sheet, Source, TextFile

MAX_KEYS = 1000


def workbook_sheets(source: Source) -> list[Sheet]:
    try:
        with source.path.open("rb") as file:
            workbook = CalamineWorkbook.from_filelike(file)
        sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in workbook.sheet_names]
    except CalamineError as error:
        raise InputError(f"{source.name} is not a spreadsheet that can be read: {error}") from None
    filled = [sheet for sheet in sheets if sheet.height]
    names = [f"{source.name}, sheet {sheet.name}" if len(filled) > 1 else source.name for sheet in filled]
    readers = [partial(_spreadsheet_lines, sheet) for sheet in filled]
    return [Sheet(name, "spreadsheet", read, may_have_header=True) for name, read in zip(names, readers, strict=True)]


def _spreadsheet_lines(sheet: CalamineSheet) -> Iterator[Line]:
    for number, row in enumerate(sheet.iter_rows(), 1):
        # Every number is stored as a float, and 7.0 was typed as 7.
        yield Line(number, [str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell) for cell in row])


def json_lines_sheet(file: TextFile) -> Sheet:
    """Each line is an object with a key for each language, perhaps under "translation"; or a list; or a string."""

    def records() -> Iterator[tuple[int, dict[str, str] | None]]:
        with file.open() as text:
            for number, line in enumerate(text, 1):
                try:
                    yield number, _fields(orjson.loads(line.strip("\ufeff\n ") or "{}"))
                except orjson.JSONDecodeError:
                    yield number, None

    keys = list(dict.fromkeys(key for _, fields in records() for key in fields or ()))
    if len(keys) > MAX_KEYS:
        raise LimitError(f"{file.name} has {len(keys):,} different keys, and the limit is {MAX_KEYS:,}.")

    def lines() -> Iterator[Line]:
        for number, fields in records():
            if fields is None:
                yield Line(number, [], "not valid JSON")
            else:
                yield Line(number, [fields.get(key, "") for key in keys])

    titles = None if all(key.isdigit() for key in keys) else keys
    return Sheet(file.name, "JSON Lines", lines, file.encoding, titles)


def _fields(value: object) -> dict[str, str]:
    if isinstance(value, dict):
        nested = value.get("translation")
        fields = value | nested if isinstance(nested, dict) else value
    else:
        fields = dict(enumerate(value if isinstance(value, list) else [value]))
    return {str(key): text for key, text in fields.items() if isinstance(text, str)}


def po_sheet(file: TextFile) -> Sheet:
    """A fuzzy translation is a guess, so only its source is kept."""
    from translate.storage import pypo  # slow to import

    with file.open() as stream:
        text = stream.read().lstrip("\ufeff")
    try:
        # The text is decoded already, whatever its header says.
        catalogue = pypo.pofile.parsestring(re.sub(r"charset=[\w-]+", "charset=UTF-8", text, count=1).encode())
    except ValueError as error:
        raise InputError(f"{file.name} is not a valid PO file: {error}") from None
    header = catalogue.parseheader()
    starts = [number for number, line in enumerate(text.split("\n"), 1) if re.match(r'\s*msgid\s*"', line)]

    def lines() -> Iterator[Line]:
        for number, unit in zip(starts, (unit for unit in catalogue.units if not unit.isobsolete()), strict=False):
            if not unit.isheader():
                sources, targets = (getattr(side, "strings", [side]) for side in (unit.source, unit.target))
                for source, target in zip(sources, [*targets, ""], strict=False):
                    yield Line(number, [str(source), "" if unit.isfuzzy() else str(target)])

    in_name = [word for word in Path(file.name).stem.split("-")[1:] if len(word) == 2 and is_major(word)]
    targets = [header.get("Language"), *languages_in_file_name(file.name, 1), *in_name[-1:], "target"]
    titles = [header.get("X-Source-Language") or "en", next(filter(None, targets))]
    return Sheet(file.name, "PO", lines, file.encoding, titles)
