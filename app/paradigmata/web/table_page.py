"""The table page, its panel for one cell, and what can be done with a whole table."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Query, Request, Response
from pydantic import Field

from paradigmata.corpus.search import QUICK
from paradigmata.formats.contents import TableExport
from paradigmata.formats.registry import TABLE_WRITERS, writer_for
from paradigmata.paradigm.grown import COLUMNS, ROWS
from paradigmata.web.dependencies import CurrentWorkspace, Reviewer
from paradigmata.web.judging import review_data
from paradigmata.web.rendering import Paging, download, render, see_other, url
from paradigmata.workspace import queueing, review
from paradigmata.workspace.acceptance import ledger
from paradigmata.workspace.arranging import ArrangedTable
from paradigmata.workspace.saving import save_table
from paradigmata.workspace.seeds import rich_seeds
from paradigmata.workspace.subcorpora import subcorpus
from paradigmata.workspace.tables import TableRequest, open_table
from paradigmata.workspace.workspace import Workspace

router = APIRouter()

PAGE_ROWS, PAGE_COLUMNS = 48, 16
TRAIL_STEPS, TRAIL_CHARACTERS = 6, 400


class TableState(TableRequest):
    """All that a table page's URL holds."""

    row_page: int = Field(1, ge=1)
    column_page: int = Field(1, ge=1)
    trail: list[str] = Field([])

    def link(self, path: str = "/table", **changes: Any) -> str:
        values = self.model_dump(include=set(TableState.model_fields)) | changes
        defaults = {name: field.default for name, field in TableState.model_fields.items()}
        return url(path, **{name: value for name, value in values.items() if value != defaults.get(name)})

    def fresh(self, **changes: Any) -> str:
        """A link to another table, which takes over none of this one's arrangement."""
        kept = self.model_dump(include={"corpus", "language", "seed", "view", "filter", "unit", "trail"})
        return TableState(**kept).link(**changes)

    def onward(self) -> str:
        """The start of a link to the table of another seed."""
        trail = [*self.trail, self.seed][-TRAIL_STEPS:]
        while sum(map(len, trail)) > TRAIL_CHARACTERS:
            del trail[0]
        return self.fresh(seed="", trail=trail) + "&seed="


class CellState(TableState):
    row: str = ""
    column: str = ""


class ExportState(TableState):
    format: str = "tsv"


def _opened(workspace: Workspace, state: TableState) -> ArrangedTable:
    # A table is pinned to the verdicts of its first showing, so that reviewing it does not rearrange it.
    if state.at is None and state.corpus and not state.saved:
        state.at = ledger(workspace, workspace.corpus(state.corpus)).newest
    arranged = open_table(workspace, state)
    corpus, state.language, state.filter, state.unit = arranged.scope
    state.corpus, state.seed, state.view = (corpus.name, arranged.table.layout.row_heads[0], arranged.table.view)
    return arranged


@router.get("/table")
def table(
    request: Request, workspace: CurrentWorkspace, reviewer: Reviewer, state: Annotated[TableState, Query()]
) -> Response:
    arranged = _opened(workspace, state)
    scope, (height, width) = arranged.scope, arranged.shape
    shared = {"state": state, "arranged": arranged, "corpus": scope.corpus}
    if arranged.table.shape == (1, 1):
        corpus = subcorpus(workspace, scope)
        unfiltered = len(corpus.whole.analogy_numbers(state.seed, QUICK)) if scope.filter else 0
        near = corpus.nearest_with_analogies(state.seed)
        seeds = near or rich_seeds(workspace, scope)
        return render(
            request, "empty.html", **shared, size=len(corpus), unfiltered=unfiltered, seeds=seeds, are_near=bool(near)
        )
    # A grown table is as large as the user made it, and new lines must not land on a page out of sight.
    row_size, column_size = (400, 64) if state.view == "grown" else (PAGE_ROWS, PAGE_COLUMNS)
    rows, columns = (
        Paging.within(state.row_page, row_size, height - 1),
        Paging.within(state.column_page, column_size, width - 1),
    )
    cells = arranged.cells(rows.span, columns.span)
    standings = review.table_standings(workspace, scope, cells)
    rulings = review.rulings(cells, standings)
    return render(
        request,
        "table.html",
        **shared,
        cells=cells,
        row_keys=["", *(line.key for line in arranged.lines[0][rows.span])],
        column_keys=["", *(line.key for line in arranged.lines[1][columns.span])],
        rows=rows,
        columns=columns,
        rulings=rulings,
        review_data=lambda cell: review_data([cell.text, *cell.others], cell.support, standings, reviewer),
        measures=TableExport(cells, "", "", rulings).measures,
        steps=(ROWS, COLUMNS),
    )


@router.get("/table/cell")
def cell(request: Request, workspace: CurrentWorkspace, state: Annotated[CellState, Query()]) -> Response:
    arranged = _opened(workspace, state)
    row, column = arranged.place(state.row, state.column)
    explanation, layout = arranged.table.explain(row, column), arranged.table.layout
    if arranged.stored:
        explanation = explanation._replace(cell=arranged.stored[row][column])
    standings = review.table_standings(workspace, arranged.scope, [[explanation.cell]])
    equation = (state.seed, layout.column_heads[column], layout.row_heads[row]) if row and column else None
    keys = [[line.key for line in lines] for lines in arranged.lines]
    return render(
        request,
        "parts/cell.html",
        state=state,
        explanation=explanation,
        equation=equation,
        standings=standings,
        keys=keys,
    )


@router.get("/table/export")
def export(workspace: CurrentWorkspace, state: Annotated[ExportState, Query()]) -> Response:
    arranged = _opened(workspace, state)
    cells, scope = arranged.cells(), arranged.scope
    rulings = review.table_rulings(workspace, scope, cells)
    name = arranged.saved.name if arranged.saved else state.seed
    return download(
        writer_for(state.format, TABLE_WRITERS)(TableExport(cells, scope.language, name, rulings)), name, state.format
    )


@router.post("/table/save")
def save(
    workspace: CurrentWorkspace, state: Annotated[TableState, Query()], name: Annotated[str, Form()] = ""
) -> Response:
    return see_other("/table", saved=save_table(workspace, _opened(workspace, state), name))


@router.post("/table/queue")
def send_to_queue(request: Request, workspace: CurrentWorkspace, state: Annotated[TableState, Query()]) -> Response:
    arranged = _opened(workspace, state)
    items = queueing.cells_to_queue(arranged.scope.language, (cell for row in arranged.cells() for cell in row))
    return render(
        request, "parts/queued.html", added=queueing.enqueue(workspace, arranged.scope.corpus, items), state=state
    )
