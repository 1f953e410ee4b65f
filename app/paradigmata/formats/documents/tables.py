"""Filling the empty cells of a spreadsheet's target column. A column of states marks those that need review."""

import csv
import io
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

lazy import openpyxl

from paradigmata.errors import InputError
from paradigmata.formats.columns import Plan
from paradigmata.formats.documents.document import Document, Fillings
from paradigmata.formats.languages import is_variant_of, tag_for
from paradigmata.formats.options import ReadOptions
from paradigmata.formats.planning import plans_for
from paradigmata.formats.readers import delimited, workbooks
from paradigmata.formats.roles import UNSETTLED
from paradigmata.formats.sheets import Line, Sheet, Source, TextFile
from paradigmata.formats.titles import title_for
from paradigmata.formats.writers.text import one_line
from paradigmata.formats.writers.tsv import not_a_formula

FUZZY = "fuzzy"
type Edits = dict[tuple[int, int], str]  # by line and column


class _Table(NamedTuple):
    target: int
    state: int
    titles: Edits  # of the columns that are added
    empty: dict[int, str]  # the source at each line that lacks a translation

    def edits(self, fillings: Fillings) -> Edits:
        done = {line: fillings[text] for line, text in self.empty.items() if text in fillings}
        states = {(line, self.state): FUZZY for line, filling in done.items() if not filling.is_final}
        titles = {place: title for place, title in self.titles.items() if states or place[1] == self.target}
        return titles | states | {(line, self.target): filling.text for line, filling in done.items()}


def _table(sheet: Sheet, source: str, target: str) -> _Table | None:
    """None if no column can be the source."""
    [plan] = plans_for([sheet], ReadOptions(existing=["x-a", "x-b"]))  # so that no column's language is assumed
    own, other = _column_in(plan, source), _column_in(plan, target)
    unsettled = plan.places(UNSETTLED)
    titles = [column.title.lower() for column in plan.columns]
    if own is None:
        own = (
            _titled(titles, "source") if "source" in "".join(titles) else unsettled[0] if len(unsettled) == 1 else None
        )
    if own is None and len(unsettled) > 1:
        raise InputError(f"{sheet.name} does not say which column is {source}. Start it with a row of language tags.")
    if own is None:
        return None
    width = max(len(plan.columns), *(len(line.cells) for line in sheet.lines()))
    added: Edits = {}
    if other is None and (other := _titled(titles, "target", "translation")) is None:
        other, width = width, width + 1
        added[plan.header, other] = title_for(target)
    added[plan.header, width] = "state"
    empty = {
        number: cells[own].strip()
        for number, cells, *_ in sheet.lines()
        if number > plan.header
        and "".join(cells[own : own + 1]).strip()
        and not "".join(cells[other : other + 1]).strip()
    }
    return _Table(other, width, added if plan.header else {}, empty)


def _titled(titles: list[str], *starts: str) -> int | None:
    return next((place for place, title in enumerate(titles) if title.removesuffix("text").strip(" _") in starts), None)


def _column_in(plan: Plan, language: str) -> int | None:
    tags = [
        column.role
        if column.role in plan.languages
        else tag_for(column.title)
        if column.role == UNSETTLED or not column.cells
        else None
        for column in plan.columns
    ]
    alike = [n for n, tag in enumerate(tags) if tag and (is_variant_of(tag, language) or is_variant_of(language, tag))]
    if language not in tags and len(alike) > 1:
        raise InputError(f"In {plan.sheet.name}, {language} could be {' or '.join(str(tags[n]) for n in alike)}.")
    return tags.index(language) if language in tags else next(iter(alike), None)


def _no_source(name: str, source: str) -> InputError:
    return InputError(f"{name} has no column in {source}. Start it with a row of language tags.")


def open_delimited(file: TextFile, source: str, target: str) -> Document:
    sheet, delimiter = delimited.read(file), delimited.delimiter_of(file) or "\t"
    if not (table := _table(sheet, source, target)):
        raise _no_source(file.name, source)
    is_raw = delimiter == "\t" and not delimited.uses_quoting(file.start())

    def rows(edits: Edits) -> Iterator[list[str]]:
        width = max((column + 1 for _, column in edits), default=0)
        for number, cells, *_ in sheet.lines():
            own = [cell.rstrip("\n") for cell in cells] if is_raw else cells
            padded = [*own, *[""] * (width - len(own))] if "".join(own) else own
            yield [_inert(edits[number, n]) if (number, n) in edits else cell for n, cell in enumerate(padded)]

    def filled(fillings: Fillings) -> bytes:
        out, ending = io.StringIO(), "\r\n" if "\r\n" in file.head else "\n"
        if is_raw:
            out.writelines("\t".join(map(one_line, row)) + ending for row in rows(table.edits(fillings)))
        else:
            csv.writer(out, delimiter=delimiter, lineterminator=ending).writerows(rows(table.edits(fillings)))
        # Excel needs a mark to know UTF-8.
        return out.getvalue().lstrip("\ufeff").encode("utf-8" if file.encoding == "utf-8" else "utf-8-sig")

    return Document(list(table.empty.values()), filled)


def _inert(text: str) -> str:
    """A number with a sign stays a number."""
    return text if text[1:].isdecimal() and text[0] in "+-" else not_a_formula(text)


def open_workbook(file: Source, source: str, target: str) -> Document:
    if file.suffix != ".xlsx":
        raise InputError(f"{file.name} cannot be written back. Save it as XLSX or CSV.")
    sheets = workbooks.read(file)
    with file.path.open("rb") as stream:
        book = openpyxl.load_workbook(stream, rich_text=True)
    tables = {}
    for page in book.worksheets:
        is_listed = any(len(sheets) == 1 or sheet.name == f"{file.name}, sheet {page.title}" for sheet in sheets)
        if is_listed and page.sheet_state == "visible":
            # A formula counts as filled, and its text is not translated.
            lines = [
                Line(n, ["" if cell is None else str(cell) for cell in row]) for n, row in enumerate(page.values, 1)
            ]
            own = replace(sheets[0], name=f"{file.name}, sheet {page.title}", lines=lines.__iter__)
            if lines and (table := _table(own, source, target)):
                tables[page] = table._replace(empty={n: text for n, text in table.empty.items() if text[0] != "="})
    # Beside a sheet with titles, one without them holds instructions.
    tables = {page: table for page, table in tables.items() if table.titles} or tables
    if not tables:
        raise _no_source(file.name, source)

    def filled(fillings: Fillings) -> bytes:
        for page, table in tables.items():
            for (line, column), text in table.edits(fillings).items():
                cell = page.cell(line, column + 1)
                if not isinstance(cell, openpyxl.cell.MergedCell):
                    cell.value = openpyxl.cell.cell.ILLEGAL_CHARACTERS_RE.sub(" ", text)
                    cell.data_type = "s"  # even if it starts as a formula does
        book.save(out := io.BytesIO())
        return out.getvalue()

    return Document([text for table in tables.values() for text in table.empty.values()], filled)
