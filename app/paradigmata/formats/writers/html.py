"""A table as a web page."""

from collections.abc import Iterator
from html import escape

from paradigmata.formats.contents import UNCONFIRMED, TableExport
from paradigmata.formats.writers.text import lines
from paradigmata.formats.writers.xlsx import LOOKS

# The page has the colours of the workbook.
_AS_CSS = {
    "bg_color": "background:{}",
    "bold": "font-weight:bold",
    "italic": "font-style:italic",
    "underline": "text-decoration:underline",
    "font_strikeout": "text-decoration:line-through",
}
SMALL_PRINT = "small{display:block;font:normal .8em sans-serif;color:#555}small i{font-style:italic}"


def write_table(table: TableExport) -> Iterator[bytes]:
    return lines(_page(table))


def _page(table: TableExport) -> Iterator[str]:
    yield '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">'
    yield f"<title>{escape(table.shown[0][0].text)}</title>"
    yield "<style>table{border-collapse:collapse}td{border:1px solid #999;padding:.3em .6em}" + SMALL_PRINT
    for name, look in LOOKS.items():
        declarations = ";".join(_AS_CSS[key].format(value) for key, value in look.items())
        yield f".{name}{{{declarations}}}"
    yield f'</style>\n<table lang="{escape(table.language)}">'
    for number, row in enumerate(table.shown):
        cells = (
            f'<td class="{cell.look}">{content(table, number, column, f"<div dir=auto>{escape(cell.text)}</div>")}</td>'
            for column, cell in enumerate(row)
        )
        yield f"<tr>{''.join(cells)}</tr>"
    legend = " ".join(f'<span class="{look}">{look}</span>' for look in LOOKS if look != "title")
    yield f"</table>\n<p>{legend}</p>\n</html>"


def content(table: TableExport, row: int, column: int, sentence: str) -> str:
    """A cell's sentence, which is HTML already, between its line's title and its translation."""
    title = table.title_at(row, column)
    look, translation = table.translation_of(table.shown[row][column])
    below = f"<i>{escape(translation)}</i>" if look in UNCONFIRMED else escape(translation)
    return (
        f'<small dir="auto">{escape(title)}</small>' * bool(title)
        + sentence
        + f'<small dir="auto" lang="{escape(table.second_language)}">{below}</small>' * bool(translation)
    )
