"""Opening a table from a request."""

from dataclasses import replace
from functools import partial

from pydantic import BaseModel, Field

from paradigmata.analogy.text import Unit
from paradigmata.errors import InputError
from paradigmata.paradigm.cells import View
from paradigmata.paradigm.steering import more_heads
from paradigmata.workspace.review.subcorpora import with_additions
from paradigmata.workspace.tables.arranging import ArrangedTable, Line, revision_within
from paradigmata.workspace.tables.editing import EDITS, edited
from paradigmata.workspace.tables.saving import load_table
from paradigmata.workspace.workspace import Workspace, language_in

LARGEST = 2**31 - 1
MOST_EDITS = 300


class TableRequest(BaseModel):
    corpus: str = ""
    language: str | None = Field(default=None, description="The corpus's first language by default.")
    seed: str = ""
    view: View = "grown"
    filter: str = Field(default="", description="An egrep-style pattern. Case is ignored unless it holds a capital.")
    unit: Unit = "character"
    paradigm: int = Field(default=0, ge=0, description="Which of the seed's grown tables, best first.")
    partner: str | None = Field(default=None, description="Show the change of the seed into this sentence.")
    rows: int | None = Field(default=None, ge=1, description="The height of a grown table.")
    columns: int | None = Field(default=None, ge=1, description="The width of a grown table.")
    exact: bool = Field(default=False, description="Find all the seed's analogies, however long that takes.")
    hide: list[str] = Field(default=[], description="The keys of lines to leave out.")
    swap: list[str] = Field(default=[], description="Pairs of lines that change places, in turn, as key-key.")
    transposed: bool = False
    edit: list[str] = Field(default=[], max_length=MOST_EDITS, description=EDITS)
    second: str | None = Field(default=None, description="A language into which every cell is translated, or none.")
    version: str | None = Field(default=None, description="Of the saved table that the edits were made to.")
    at: int | None = Field(
        default=None, ge=0, description="Build it from the corpus as it was at this verdict revision."
    )
    saved: int | None = Field(
        default=None, ge=1, le=LARGEST, description="Open this saved table, whatever the corpus and seed."
    )


def open_table(workspace: Workspace, request: TableRequest) -> ArrangedTable:
    arranged = load_table(workspace, request.saved, request.at) if request.saved else _built(workspace, request)
    scope = arranged.scope
    if request.second:
        second = "" if request.second == "none" else language_in(scope.corpus, request.second)
        arranged = replace(arranged, second="" if second == scope.language else second)

    def find_heads(opposite: list[str], taken: set[str], like: str | None) -> list[str]:
        key, corpus = with_additions(workspace, scope, arranged.at)
        key += ("more heads", tuple(opposite), frozenset(taken), like)
        find = partial(more_heads, corpus, corpus.language_model, opposite, taken, like)
        return workspace.cache.get(key, find, lambda _: 1 << 15)

    if arranged.is_newer_than(request.version):
        notice = "This saved table has been replaced since that page was shown. Here it is as it is now."
        return replace(edited(arranged, [], find_heads), notice=notice)
    edits = [f"swap:{keys}" for keys in request.swap] + [f"hide:{key}" for key in request.hide]
    return edited(arranged, edits + ["transpose"] * request.transposed + request.edit, find_heads)


def _built(workspace: Workspace, request: TableRequest) -> ArrangedTable:
    if not request.corpus:
        raise InputError("Name a corpus.")
    scope = workspace.scope(request.corpus, request.language, request.filter, request.unit)
    at = revision_within(scope, request.at)
    key, corpus = with_additions(workspace, scope, at)
    options = request.model_dump(include={"seed", "view", "rows", "columns", "paradigm", "partner", "exact"})
    # It is kept so that explaining a cell or turning a page need not search again.
    table = workspace.cache.get((*key, "table", *options.values()), lambda: corpus.table(**options), lambda _: 1 << 18)
    rows, columns = ([Line.of(side, x) for x in heads[1:]] for side, heads in zip("rc", table.layout, strict=True))
    return ArrangedTable(scope, table, rows, columns, False, at)
