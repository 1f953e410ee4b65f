"""Writing rows of text as TSV, JSON Lines or XLSX. Each writer yields its file in pieces."""

import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import IO, Any

import orjson
lazy import xlsxwriter

from paradigmata.errors import LimitError

MEDIA_TYPES = {
    "text": "text/plain; charset=utf-8",
    "tsv": "text/tab-separated-values; charset=utf-8",
    "jsonl": "application/jsonl",
    "json": "application/json",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "html": "text/html; charset=utf-8",
    "handout": "text/html; charset=utf-8",
    "latex": "application/x-tex",
    "tmx": "application/x-tmx+xml",
    "moses": "application/zip",
    "unl": "text/plain; charset=utf-8",
    "dot": "text/vnd.graphviz",
}
EXTENSIONS = {"text": "txt", "handout": "html", "latex": "tex", "moses": "zip"}

_BREAKS = re.compile(r"[\t\n\r]")


def one_line(text: str) -> str:
    return _BREAKS.sub(" ", text)


def inert(text: str) -> str:
    """A cell that a spreadsheet will take as text: neither a formula nor the start of a quoted cell."""
    if text.startswith(("=", "+", "-", "@")):
        text = "'" + text
    return quoted(text) if text.startswith('"') else text


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def lines(texts: Iterable[str]) -> Iterator[bytes]:
    remaining = iter(texts)
    while batch := list(islice(remaining, 2000)):
        yield ("\n".join(batch) + "\n").encode()


def tsv(rows: Iterable[Iterable[str]]) -> Iterator[bytes]:
    return lines("\t".join(map(one_line, row)) for row in rows)


def spreadsheet_tsv(rows: Iterable[Iterable[str]]) -> Iterator[bytes]:
    return tsv(map(inert, row) for row in rows)


def json_lines(records: Iterable[Mapping[str, Any]]) -> Iterator[bytes]:
    return lines(orjson.dumps(record).decode() for record in records)


def xlsx(
    rows: Iterable[Sequence[str]], styles: Iterable[Sequence[str]] = (), looks: Mapping[str, dict[str, Any]] = {}
) -> Iterator[bytes]:
    """One worksheet of strings, its first row frozen. `styles` names one of the `looks` for each cell."""
    with tempfile.TemporaryFile() as file:
        with xlsxwriter.Workbook(file, {"constant_memory": True}) as workbook:
            sheet, styled = workbook.add_worksheet(), iter(styles)
            formats = {
                name: workbook.add_format(look | {"text_wrap": True, "valign": "top"}) for name, look in looks.items()
            }
            sheet.freeze_panes(1, 1 if looks else 0)
            for number, row in enumerate(rows):
                if number == 0:
                    sheet.set_column(0, len(row) - 1, 36)
                names = next(styled, None)
                for column, text in enumerate(row):
                    # XlsxWriter would take text between <r> and </r> for its own markup.
                    safe = text + " " if text.startswith("<r>") else text
                    if (text or names) and sheet.write_string(
                        number, column, safe, names and formats[names[column]]
                    ) == -1:
                        raise LimitError("A worksheet holds 1,048,576 rows and 16,384 columns. Export as TSV.")
        yield from rewound(file)


def rewound(file: IO[bytes]) -> Iterator[bytes]:
    """All that was written to a file, in pieces."""
    file.seek(0)
    while piece := file.read(1 << 20):
        yield piece
