"""A seed's table, its panel for one cell, and what can be done with a whole table."""

from typing import Annotated, Any, Self

from fastapi import APIRouter, Depends, Form, Query, Request, Response
from pydantic import BaseModel, Field

from paradigmata.analogy.text import Unit
from paradigmata.paradigm.cells import Kind, View
from paradigmata.paradigm.corpus import Corpus
from paradigmata.paradigm.grown import COLUMNS, ROWS
from paradigmata.web.dependencies import CurrentUser, CurrentWorkspace
from paradigmata.web.rendering import as_json, download, render, see_other, url
from paradigmata.workspace.review.subcorpora import subcorpus
from paradigmata.workspace.tables import page
from paradigmata.workspace.tables.arranging import MAX_CELLS, ArrangedTable
from paradigmata.workspace.tables.opening import TableRequest

router = APIRouter()
api = APIRouter(tags=["Tables"])

TRAIL_STEPS, TRAIL_CHARACTERS = 6, 400


class TableState(TableRequest):
    """All that a table page's URL holds."""

    row_page: int = Field(1, ge=1)
    column_page: int = Field(1, ge=1)
    trail: list[str] = Field([])

    def pinned_to(self, arranged: ArrangedTable) -> Self:
        """With all that was left to defaults, and the verdict revision, so that reviewing does not rearrange it."""
        scope = arranged.scope._asdict() | {"corpus": arranged.scope.corpus.name}
        return self.model_copy(update=scope | {"seed": arranged.seed, "view": arranged.table.view, "at": arranged.at})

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


@router.get("/table")
def table_page(
    request: Request, workspace: CurrentWorkspace, user: CurrentUser, state: Annotated[TableState, Query()]
) -> Response:
    view = page.table_page(workspace, state, user, state.row_page, state.column_page)
    return render(
        request,
        "empty.html" if isinstance(view, page.EmptyTable) else "table.html",
        **view._asdict(),
        state=state.pinned_to(view.arranged),
        corpus=view.arranged.scope.corpus,
        steps=(ROWS, COLUMNS),
    )


@router.get("/table/cell")
def cell(
    request: Request, workspace: CurrentWorkspace, user: CurrentUser, state: Annotated[CellState, Query()]
) -> Response:
    view = page.cell_panel(workspace, state, user, state.row, state.column)
    return render(request, "parts/cell.html", **view._asdict(), state=state.pinned_to(view.arranged))


@router.get("/table/export")
def export(workspace: CurrentWorkspace, state: Annotated[ExportState, Query()]) -> Response:
    name, pieces = page.table_as_file(workspace, state, state.format)
    return download(pieces, name, state.format)


@router.post("/table/save")
def save(
    workspace: CurrentWorkspace,
    user: CurrentUser,
    state: Annotated[TableState, Query()],
    name: Annotated[str, Form()] = "",
) -> Response:
    return see_other("/table", saved=page.save(workspace, state, name, user))


@router.post("/table/queue")
def send_to_queue(request: Request, workspace: CurrentWorkspace, state: Annotated[TableState, Query()]) -> Response:
    arranged, added = page.send_to_queue(workspace, state)
    return render(request, "parts/queued.html", added=added, corpus=arranged.scope.corpus)


class CellOut(BaseModel):
    text: str
    kind: Kind
    confidence: float | None
    likely: bool
    others: list[str] = Field(description="Other sentences that fit the cell, best first.")
    support: list[str] | None = Field(description="A, B and C of an equation that gives a generated sentence.")
    verdict: str | None = Field(None, description="accepted, rejected or disputed, if it has been judged.")
    chosen: str | None = Field(None, description="The solution or correction that the verdict is for.")


class TableOut(BaseModel):
    seed: str
    view: View
    rows: list[list[CellOut]]
    measures: dict[str, int]
    paradigms: int
    more_rows: int
    more_columns: int
    height: int = Field(description="Of the whole table.")
    page: int
    pages: int = Field(description="Each page repeats the seed's row.")


class PagedTableRequest(TableRequest):
    page: int = Field(1, ge=1, description=f"A table of over {MAX_CELLS:,} cells comes in pages of rows.")


@api.get("/table", response_model=TableOut)
def table(workspace: CurrentWorkspace, request: Annotated[PagedTableRequest, Query()]) -> Response:
    """A seed's table, filled and scored."""
    return as_json(page.table_as_json(workspace, request, request.page))


def _subcorpus(
    workspace: CurrentWorkspace, corpus: str, language: str | None = None, filter: str = "", unit: Unit = "character"
) -> Corpus:
    return subcorpus(workspace, workspace.scope(corpus, language, filter, unit))


Subcorpus = Annotated[Corpus, Depends(_subcorpus)]


@api.get("/analogies")
def analogies(sentences: Subcorpus, seed: str = "") -> dict[str, list[tuple[str, str, str]]]:
    """Each b, c and d in the corpus such that seed : b :: c : d."""
    return {"analogies": sentences.analogies(seed)}


@api.get("/nearest")
def nearest(sentences: Subcorpus, seed: str = "") -> dict[str, list[str]]:
    """The sentences nearest to a seed that take part in an analogy."""
    return {"sentences": sentences.nearest_with_analogies(seed)}
