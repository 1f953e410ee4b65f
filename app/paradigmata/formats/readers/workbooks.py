"""Reading spreadsheets."""

from collections.abc import Iterator
from functools import partial

lazy from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from paradigmata.errors import InputError
from paradigmata.formats.sheets import Line, Sheet, Source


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
