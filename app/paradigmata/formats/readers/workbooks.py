"""Reading spreadsheets."""

from collections.abc import Iterator
from functools import partial

lazy from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from paradigmata.errors import InputError
from paradigmata.formats.archives import is_workbook
from paradigmata.formats.sheets import Line, Sheet, Source


def recognises(source: Source) -> bool:
    return is_workbook(source.path) or source.suffix == ".xls"


def read(source: Source) -> list[Sheet]:
    try:
        with source.path.open("rb") as file:
            workbook = CalamineWorkbook.from_filelike(file)
        hidden = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible]
        shown = [name for name in workbook.sheet_names if name not in hidden]
        sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in shown]
    except CalamineError as error:
        raise InputError(f"{source.name} is not a spreadsheet that can be read: {error}") from None
    filled = [sheet for sheet in sheets if sheet.height]
    if not filled:
        raise InputError(f"{source.name} is empty{', but for its hidden sheets' * bool(hidden)}.")
    notes = [f"the hidden sheet {name} was left out." for name in hidden]
    return [
        Sheet(
            f"{source.name}, sheet {sheet.name}" if len(filled) > 1 else source.name,
            "spreadsheet",
            partial(_lines, sheet),
            notes=notes if sheet is filled[0] else (),
            may_have_header=True,
            workbook=source.name if len(filled) > 1 else "",
        )
        for sheet in filled
    ]


def _lines(sheet: CalamineSheet) -> Iterator[Line]:
    for number, row in enumerate(sheet.iter_rows(), 1):
        # Every number is stored as a float, and 7.0 was typed as 7.
        yield Line(number, [str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell) for cell in row])
