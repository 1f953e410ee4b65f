"""A table as a drill to print: a sheet with blanks to fill in, then its key."""

from collections.abc import Iterator, Sequence
from html import escape

from paradigmata.formats.contents import ShownCell, TableExport
from paradigmata.formats.writers.text import lines
from paradigmata.parallel import spans

WIDTH = 4  # columns beside the first that fit on a page
_STYLE = """@page{size:landscape;margin:12mm}body{font:11pt Georgia,serif}h1{font-size:15pt}
table{width:100%;border-collapse:collapse;table-layout:fixed;margin-bottom:1em;break-inside:avoid}tr{break-inside:avoid}
th,td{height:2.3em;padding:.25em .5em;border:1px solid #777;text-align:start;overflow-wrap:anywhere;text-wrap:pretty}
.none{text-align:center}section+section{break-before:page}"""


def write_table(table: TableExport) -> Iterator[bytes]:
    return lines(_page(table.shown, table.language, table.title or table.cells[0][0].text))


def _page(rows: Sequence[Sequence[ShownCell]], language: str, title: str) -> Iterator[str]:
    yield f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{escape(title)}</title>'
    yield f"<style>{_STYLE}</style>"
    for is_key, heading in ((False, ""), (True, "Key: ")):
        yield f"<section>\n<h1>{heading}<bdi>{escape(title)}</bdi></h1>"
        for part in spans(len(rows[0]) - 1, WIDTH):
            yield f'<table lang="{escape(language)}">'
            for number, (head, *rest) in enumerate(rows):
                cells = (_cell(cell, "td" if number else "th", is_key or number == 0) for cell in rest[part])
                yield f"<tr>{_cell(head, 'th', True)}{''.join(cells)}</tr>"
            yield "</table>"
        if any(look in ("generated", "disputed") for row in rows for look, _ in row) and is_key:
            yield "<p>Sentences in italics were generated, and no one has confirmed them.</p>"
        yield "</section>"
    yield "</html>"


def _cell(cell: ShownCell, tag: str, is_filled: bool) -> str:
    look, text = cell
    if look in ("impossible", "rejected"):
        return f'<{tag} class="none">—</{tag}>'
    written = f"<i>{escape(text)}</i>" if look in ("generated", "disputed") else escape(text)
    return f'<{tag} dir="auto">{written if is_filled else ""}</{tag}>'
