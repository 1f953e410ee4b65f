"""A seed's table, its panel for one cell, and what can be done with a whole table."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Query, Request, Response
from pydantic import BaseModel, Field

from paradigmata.analogy.text import Unit
from paradigmata.paradigm.cells import Kind, View
from paradigmata.paradigm.corpus import Corpus
from paradigmata.runtime.jobs import Job
from paradigmata.store.saved import SavedTable
from paradigmata.web.dependencies import CurrentUser, CurrentWorkspace
from paradigmata.web.rendering import as_json, download, render, see_other, templates
from paradigmata.web.table_state import SheetState, TableState
from paradigmata.workspace.review.subcorpora import subcorpus
from paradigmata.workspace.tables import exporting, page
from paradigmata.workspace.tables.arranging import MAX_CELLS
from paradigmata.workspace.tables.opening import LARGEST, TableRequest, open_table
from paradigmata.workspace.tables.saving import may_change, save_table, saved_table
from paradigmata.workspace.translating.translators import direction

router = APIRouter()
api = APIRouter(tags=["Tables"])


class CellState(TableState):
    row: str = ""
    column: str = ""


class EditState(TableState):
    action: str
    text: str = ""


class ExportState(SheetState):
    format: str = "tsv"


class TakenState(TableState):
    taken: int = Field(ge=1, le=LARGEST)


class TextsIn(BaseModel):
    corpus: str
    source: str
    target: str
    texts: list[str] = Field(max_length=200)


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
    )


@router.get("/table/cell")
def cell(
    request: Request, workspace: CurrentWorkspace, user: CurrentUser, state: Annotated[CellState, Query()]
) -> Response:
    view = page.cell_panel(workspace, state, user, state.row, state.column)
    return render(request, "parts/cell.html", **view._asdict(), state=state.pinned_to(view.arranged))


@router.get("/table/edit")
def edit(state: Annotated[EditState, Query()]) -> Response:
    """For an edit that ends in a text which was typed."""
    return see_other("/table", **state.values(edit=[*state.edit, f"{state.action}:{state.text}"]))


@router.post("/table/translations")
def second_lines(workspace: CurrentWorkspace, user: CurrentUser, asked: TextsIn) -> Response:
    way = direction(workspace, asked.corpus, asked.source, asked.target)
    found = page.second_lines(workspace, way, asked.texts, user.name)
    if isinstance(found, Job):
        return as_json({"waiting": found.message or found.title, "failed": found.status != "running"})
    line = templates.get_template("parts/second.html")
    return as_json({"lines": {text: line.render(translation=each) for text, each in found.items()}})


@router.get("/table/export")
def export(workspace: CurrentWorkspace, state: Annotated[ExportState, Query()]) -> Response:
    name, pieces = exporting.table_as_file(
        workspace, state, state.format, hides_unlikely=state.hide_unlikely, blanks=state.blanks
    )
    return download(pieces, name, state.format)


@router.post("/table/save")
def save(
    workspace: CurrentWorkspace,
    user: CurrentUser,
    state: Annotated[TableState, Query()],
    name: Annotated[str, Form()] = "",
    replacing: Annotated[int | None, Form(ge=1, le=LARGEST)] = None,
) -> Response:
    arranged = open_table(workspace, state)
    saved = save_table(workspace, arranged, name, user, replacing)
    if isinstance(saved, SavedTable):
        return see_other("/table/taken", **state.values(), taken=saved.id)
    return see_other("/table", saved=saved, trail=state.trail, left=state.left)


@router.get("/table/taken")
def name_taken(
    request: Request, workspace: CurrentWorkspace, user: CurrentUser, state: Annotated[TakenState, Query()]
) -> Response:
    table = saved_table(workspace, state.taken)
    return render(request, "name_taken.html", table=table, may_replace=may_change(table, user), state=state)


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
    translation: dict[str, str] | None = Field(None, description="With a second language: its text and its kind.")


class TableOut(BaseModel):
    seed: str
    view: View
    rows: list[list[CellOut]]
    measures: dict[str, int]
    row_titles: list[str]
    column_titles: list[str]
    row_keys: list[str] = Field(description="What an edit calls each line.")
    column_keys: list[str]
    has_analogies: bool = Field(description="If the seed has none, the table comes from sentences that look like it.")
    is_exact: bool = Field(description="If not, the quick search may have missed some partners.")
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
    return as_json(exporting.table_as_json(workspace, request, request.page))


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
