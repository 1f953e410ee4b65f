"""A table as a web page."""

from collections.abc import Iterator
from html import escape

from paradigmata.formats.contents import TableExport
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


def write_table(table: TableExport) -> Iterator[bytes]:
    return lines(_page(table))


def _page(table: TableExport) -> Iterator[str]:
    yield '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">'
    yield f"<title>{escape(table.shown[0][0].text)}</title>"
    yield "<style>table{border-collapse:collapse}td{border:1px solid #999;padding:.3em .6em}"
    for name, look in LOOKS.items():
        declarations = ";".join(_AS_CSS[key].format(value) for key, value in look.items())
        yield f".{name}{{{declarations}}}"
    yield f'</style>\n<table lang="{escape(table.language)}">'
    for row in table.shown:
        cells = "".join(f'<td class="{look}" dir="auto">{escape(text)}</td>' for look, text in row)
        yield f"<tr>{cells}</tr>"
    legend = " ".join(f'<span class="{look}">{look}</span>' for look in LOOKS)
    yield f"</table>\n<p>{legend}</p>\n</html>"
