"""A table as JSON or as a file: the whole of it as it is arranged, less what is hidden."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from paradigmata.formats.contents import LEFT_OUT, TableExport
from paradigmata.formats.registry import TABLE_WRITERS, writer_for
from paradigmata.formats.writers.json import table_record
from paradigmata.paradigm.exercises import Place
from paradigmata.workspace.paging import Paging
from paradigmata.workspace.review.cells import reviewed_export
from paradigmata.workspace.tables.arranging import ALL, MAX_CELLS, ArrangedTable
from paradigmata.workspace.tables.bilingual import translations
from paradigmata.workspace.tables.opening import TableRequest, open_table
from paradigmata.workspace.translating.translators import Direction
from paradigmata.workspace.workspace import Workspace

PLAIN = ("tsv", "text")  # programs read these, so they have titles only if someone has written one


def export_of(
    workspace: Workspace, arranged: ArrangedTable, some_rows: slice = ALL, *, hides_unlikely: bool = False
) -> TableExport:
    scope, title = arranged.scope, arranged.saved.name if arranged.saved else arranged.seed
    export = reviewed_export(workspace, scope, arranged.cells(some_rows), title)
    export = replace(export, titles=arranged.titles(some_rows), hides_unlikely=hides_unlikely)
    if not arranged.second:
        return export
    texts = [text for row in export.shown for look, text in row if look not in LEFT_OUT]
    found = translations(workspace, Direction(scope.corpus, scope.language, arranged.second), texts)
    kept = {
        text: each.shown
        for text, each in found.items()
        if each.shown.look != "rejected" and not (each.shown.look == "generated" and each.is_hidden(hides_unlikely))
    }
    return replace(export, second_language=arranged.second, translations=kept)


def table_as_json(workspace: Workspace, request: TableRequest, page: int) -> dict[str, Any]:
    arranged = open_table(workspace, request)
    height, width = arranged.shape
    paging = Paging(page, max(1, MAX_CELLS // width), len(arranged.rows))
    record = table_record(arranged.table, export_of(workspace, arranged, paging.span))
    keys = {"row_keys": arranged.rows[paging.span], "column_keys": arranged.columns}
    record |= {name: ["", *(line.key for line in lines)] for name, lines in keys.items()}
    return record | {"height": height, "page": paging.number, "pages": paging.pages}


def table_as_file(
    workspace: Workspace, request: TableRequest, format: str, *, hides_unlikely: bool, blanks: Collection[Place] | None
) -> tuple[str, Iterator[bytes]]:
    """A name for the file, and its pieces."""
    write = writer_for(format, TABLE_WRITERS)
    arranged = open_table(workspace, request)
    export = replace(export_of(workspace, arranged, hides_unlikely=hides_unlikely), blanks=blanks)
    if format in PLAIN and all(line.title is None for line in arranged.rows + arranged.columns):
        export = replace(export, titles=None)
    return export.title, write(export)
