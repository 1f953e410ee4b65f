"""Excel workbooks."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

lazy import xlsxwriter

from paradigmata.errors import LimitError
from paradigmata.formats.contents import CorpusExport, Records, TableExport
from paradigmata.formats.writers.text import rewound

LOOKS: dict[str, dict[str, Any]] = {
    "seed": {"bg_color": "#F8DEDA", "bold": True},
    "attested": {},
    "generated": {"bg_color": "#DCF3F0", "italic": True},
    "disputed": {"bg_color": "#FBEFCF", "italic": True},
    "accepted": {"bg_color": "#DCE8FA", "underline": 1},
    "rejected": {"bg_color": "#D6D3CD", "font_strikeout": True},
    "impossible": {"bg_color": "#D6D3CD"},
    "title": {"bg_color": "#F2EEE5"},
}
_OUT_OF_BOUNDS = -1  # what XlsxWriter answers for a cell past the sheet's edge


def write_corpus(corpus: CorpusExport) -> Iterator[bytes]:
    return workbook(corpus.grid())


def write_records(records: Records) -> Iterator[bytes]:
    return workbook(records.grid())


def write_table(table: TableExport) -> Iterator[bytes]:
    texts = [[cell.text for cell in row] for row in table.grid]
    looks = [[cell.look for cell in row] for row in table.grid]
    return workbook(texts, looks, (2, 2) if table.titles else (1, 1))


def workbook(
    rows: Iterable[Sequence[str]], looks: Sequence[Sequence[str]] = (), frozen: tuple[int, int] = (1, 0)
) -> Iterator[bytes]:
    """One worksheet of strings, with so many rows and columns frozen. `looks` names one of LOOKS for each cell."""
    with tempfile.TemporaryFile() as file:
        with xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
            sheet = book.add_worksheet()
            formats = {
                name: book.add_format(look | {"text_wrap": True, "valign": "top"}) for name, look in LOOKS.items()
            }
            sheet.freeze_panes(*frozen)
            for number, row in enumerate(rows):
                if number == 0:
                    sheet.set_column(0, len(row) - 1, 36)
                for column, text in enumerate(row):
                    format = formats.get(looks[number][column]) if looks else None
                    if text or format:
                        _write_cell(sheet, number, column, text, format)
        yield from rewound(file)


def _write_cell(sheet: Any, row: int, column: int, text: str, format: Any) -> None:
    # XlsxWriter would take text between <r> and </r> for its own markup.
    safe = text + " " if text.startswith("<r>") else text
    if sheet.write_string(row, column, safe, format) == _OUT_OF_BOUNDS:
        raise LimitError("A worksheet holds 1,048,576 rows and 16,384 columns. Export as TSV.")
