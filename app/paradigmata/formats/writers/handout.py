"""A table as a drill to print: sheets with blanks to fill in, then their key."""

from collections.abc import Iterator
from html import escape

from paradigmata.formats.contents import LEFT_OUT, UNCONFIRMED, TableExport
from paradigmata.formats.writers.html import SMALL_PRINT, content
from paradigmata.formats.writers.text import lines
from paradigmata.parallel import even_spans

WIDTH = 4  # columns beside the first that fit on a page
# The heading is in the table's head, so it comes again on every page and is never alone on one.
_STYLE = """@page{size:landscape;margin:12mm}body{margin:0;font:11pt Georgia,serif}h1{margin:0;font-size:14pt}
table{width:100%;border-collapse:collapse;table-layout:fixed}table+table{break-before:page}tr{break-inside:avoid}
th,td{height:1.7em;padding:.25em .5em;border:1px solid #777;text-align:start;overflow-wrap:anywhere;text-wrap:pretty}
.heading{border:0;padding:0 0 .4em}.none{text-align:center}@media screen{body{margin:2em}table{margin-bottom:2em}}"""
_HEADING_LENGTH = 150
_TASK = "Fill each blank by changing the first cell of its row as its column changes the corner."
_ITALICS = "What is in italics was generated, and no one has confirmed it."


def write_table(table: TableExport) -> Iterator[bytes]:
    return lines(_page(table, (table.title or table.cells[0][0].text)[:_HEADING_LENGTH]))


def _page(table: TableExport, title: str) -> Iterator[str]:
    yield f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{escape(title)}</title>'
    yield f"<style>{_STYLE}{SMALL_PRINT}</style>"
    inner = range(1, len(table.shown[0]))
    for is_key in (False, True):
        for part in even_spans(len(inner), WIDTH) or [slice(0)]:
            yield from _sheet(table, [0, *inner[part]], title, is_key=is_key)
    yield "</html>"


def _sheet(table: TableExport, columns: list[int], title: str, *, is_key: bool) -> Iterator[str]:
    top, *rest = ("".join(_cell(table, row, column, is_key) for column in columns) for row in range(len(table.shown)))
    notes = [_TASK] * (not is_key) + [_ITALICS] * ("<i>" in "".join([top, *rest]))
    heading = f"<h1>{'Key: ' * is_key}<bdi>{escape(title)}</bdi></h1><small>{' '.join(notes)}</small>"
    yield f'<table lang="{escape(table.language)}">'
    yield f'<thead><tr><td class="heading" lang="en" colspan="{len(columns)}">{heading}</td></tr><tr>{top}</tr></thead>'
    yield from (f"<tr>{row}</tr>" for row in rest)
    yield "</table>"


def _cell(table: TableExport, row: int, column: int, is_key: bool) -> str:
    look, text = table.shown[row][column]
    tag = "td" if row and column else "th"
    is_blank = not is_key and tag == "td" and (table.blanks is None or (row, column) in table.blanks)
    if look in LEFT_OUT:
        return f'<{tag} class="none">{content(table, row, column, "—")}</{tag}>'
    written = "&nbsp;" if is_blank else f"<i>{escape(text)}</i>" if look in UNCONFIRMED else escape(text)
    return f"<{tag}>{content(table, row, column, f'<div dir=auto>{written}</div>')}</{tag}>"
