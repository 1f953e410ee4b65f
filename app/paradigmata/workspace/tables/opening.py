"""Opening a table from a request."""

from pydantic import BaseModel, Field

from paradigmata.analogy.text import Unit
from paradigmata.errors import InputError
from paradigmata.paradigm.cells import View
from paradigmata.workspace.review.subcorpora import with_additions
from paradigmata.workspace.tables.arranging import ArrangedTable, arranged_lines
from paradigmata.workspace.tables.saving import load_table
from paradigmata.workspace.workspace import Workspace

LARGEST = 2**31 - 1


class TableRequest(BaseModel):
    corpus: str = ""
    language: str | None = Field(None, description="The corpus's first language by default.")
    seed: str = ""
    view: View = "grown"
    filter: str = Field("", description="An egrep-style pattern. Case is ignored unless it holds a capital.")
    unit: Unit = "character"
    paradigm: int = Field(0, ge=0, description="Which of the seed's grown tables, best first.")
    partner: str | None = Field(None, description="Grow the table from the change of the seed into this sentence.")
    rows: int | None = Field(None, ge=1, description="The height of a grown table.")
    columns: int | None = Field(None, ge=1, description="The width of a grown table.")
    hide: list[str] = Field([], description="The keys of lines to leave out.")
    swap: list[str] = Field([], description="Pairs of lines that change places, in turn, as key-key.")
    transposed: bool = False
    at: int | None = Field(None, ge=0, description="Build it from the corpus as it was at this verdict revision.")
    saved: int | None = Field(
        None, ge=1, le=LARGEST, description="Open this saved table, whatever the corpus and seed."
    )


def open_table(workspace: Workspace, request: TableRequest) -> ArrangedTable:
    saved = stored_cells = at = None
    if request.saved:
        saved, scope, table, stored_cells = load_table(workspace, request.saved)
    elif request.corpus:
        scope = workspace.scope(request.corpus, request.language, request.filter, request.unit)
        at = scope.corpus.verdict_revision if request.at is None else min(request.at, scope.corpus.verdict_revision)
        key, corpus = with_additions(workspace, scope, at)
        options = request.model_dump(include={"seed", "view", "rows", "columns", "paradigm", "partner"})
        # It is kept so that explaining a cell or turning a page need not search again.
        table = workspace.cache.get(
            (*key, "table", *options.values()), lambda: corpus.table(**options), lambda _: 1 << 18
        )
    else:
        raise InputError("Name a corpus.")
    rows = arranged_lines(table.layout.row_heads, "r", request.swap, request.hide)
    columns = arranged_lines(table.layout.column_heads, "c", request.swap, request.hide)
    if request.transposed:
        rows, columns = columns, rows
    return ArrangedTable(scope, table, rows, columns, request.transposed, at, saved, stored_cells)
