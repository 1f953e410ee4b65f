"""Opening a table as a user has arranged it, and saving it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from paradigmata.analogy.text import Unit, matching_form
from paradigmata.errors import InputError, LimitError, NotFoundError
from paradigmata.paradigm.cells import Cell, Layout, View
from paradigmata.paradigm.table import Table
from paradigmata.store import saved
from paradigmata.store.saved import SavedTable
from paradigmata.workspace.subcorpora import keyed_subcorpus, subcorpus
from paradigmata.workspace.workspace import Scope, Workspace, checked_name

MAX_CELLS = 250_000  # filled for one request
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
    at: int | None = Field(None, ge=0, description="Leave out the sentences accepted after this verdict.")
    saved: int | None = Field(
        None, ge=1, le=LARGEST, description="Open this saved table, whatever the corpus and seed."
    )


class Line(NamedTuple):
    number: int  # in the table as it was built
    key: str


@dataclass(frozen=True)
class ArrangedTable:
    scope: Scope
    table: Table
    lines: tuple[list[Line], list[Line]]  # the rows and the columns as shown, without the seed's
    transposed: bool
    saved: SavedTable | None = None
    stored: list[list[Cell]] | None = None

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.lines[0]) + 1, len(self.lines[1]) + 1

    def cells(self, rows: slice = slice(None), columns: slice = slice(None)) -> list[list[Cell]]:
        """The seed's row and column, and these of the others."""
        shown = [[line.number for line in lines] for lines in (self.lines[0][rows], self.lines[1][columns])]
        if (size := len(shown[0]) * len(shown[1])) > MAX_CELLS:
            raise LimitError(
                f"The table has {size:,} cells, and at most {MAX_CELLS:,} are filled at once. "
                "Use a filter or the compact view, or write it all with the command “paradigmata table”."
            )
        own_rows, own_columns = shown[::-1] if self.transposed else shown
        if self.stored:
            cells = [[self.stored[row][column] for column in (0, *own_columns)] for row in (0, *own_rows)]
        else:
            cells = self.table.part(own_rows, own_columns).rows
        return list(map(list, zip(*cells, strict=True))) if self.transposed else cells

    def place(self, row_key: str, column_key: str) -> tuple[int, int]:
        """Where two shown lines cross in the table as it was built. An empty key is the seed's line."""
        numbers = {"": 0} | {line.key: line.number for lines in self.lines for line in lines}
        row_key, column_key = (column_key, row_key) if self.transposed else (row_key, column_key)
        if not {row_key, column_key} <= numbers.keys() or row_key[:1] == "c" or column_key[:1] == "r":
            raise NotFoundError("That cell is no longer in the table. Reload the page.")
        return numbers[row_key], numbers[column_key]


def open_table(workspace: Workspace, request: TableRequest) -> ArrangedTable:
    entry = stored = None
    if request.saved:
        entry, scope, table, stored = _load(workspace, request.saved)
    elif not request.corpus:
        raise InputError("Name a corpus.")
    else:
        scope = workspace.scope(request.corpus, request.language, request.filter, request.unit)
        key, corpus = keyed_subcorpus(workspace, scope, request.at)
        options = request.model_dump(include={"seed", "view", "rows", "columns", "paradigm", "partner"})
        # Kept so that explaining a cell or turning a page need not search again.
        table = workspace.cache.get(
            (*key, "table", *options.values()), lambda: corpus.table(**options), lambda _: 1 << 18
        )
    rows, columns = (_arranged(heads, side, request) for heads, side in zip(table.layout, "rc", strict=True))
    return ArrangedTable(
        scope, table, (columns, rows) if request.transposed else (rows, columns), request.transposed, entry, stored
    )


def _arranged(heads: Sequence[str], side: str, request: TableRequest) -> list[Line]:
    # A key names its line's head, so a link still means the same when the corpus has grown.
    keys = [side + hashlib.blake2b(matching_form(head).encode(), digest_size=5).hexdigest() for head in heads]
    lines = list(map(Line, range(len(keys)), keys))[1:]
    places = {line.key: place for place, line in enumerate(lines)}
    for one, _, other in (pair.partition("-") for pair in request.swap):
        if one in places and other in places:
            lines[places[one]], lines[places[other]] = lines[places[other]], lines[places[one]]
            places[one], places[other] = places[other], places[one]
    hidden = set(request.hide)
    return [line for line in lines if line.key not in hidden]


def save_table(workspace: Workspace, arranged: ArrangedTable, name: str) -> int:
    """Every cell is stored, so the table reopens as it was whatever becomes of the corpus or the solver."""
    scope, table, cells = arranged.scope, arranged.table, arranged.cells()
    content: dict[str, Any] = {"view": table.view, "filter": scope.filter, "unit": scope.unit}
    content["witnesses"] = table.witnesses[::-1] if arranged.transposed else table.witnesses
    content["cells"] = [[cell._asdict() for cell in row] for row in cells]
    with workspace.database.writing() as connection:
        return saved.add(
            connection, scope.corpus.id, checked_name(name, "a table"), scope.language, cells[0][0].text, content
        )


def _load(workspace: Workspace, saved_id: int) -> tuple[SavedTable, Scope, Table, list[list[Cell]]]:
    with workspace.database.reading() as connection:
        entries = saved.find(connection, saved_id)
        if not entries:
            raise NotFoundError(f"There is no saved table numbered {saved_id}. It may have been deleted.")
        content = saved.content(connection, saved_id)
    scope = workspace.scope(entries[0].corpus, entries[0].language, content["filter"], content["unit"])
    cells = [[_restored(**cell) for cell in row] for row in content["cells"]]
    layout = Layout([row[0].text for row in cells], [cell.text for cell in cells[0]])
    corpus = subcorpus(workspace, scope).whole
    return (
        entries[0],
        scope,
        Table(content["view"], layout, corpus, corpus.usage, Layout(*content["witnesses"])),
        cells,
    )


def _restored(others: list[str], support: list[str] | None, **fields: Any) -> Cell:
    return Cell(**fields, others=tuple(others), support=(support[0], support[1], support[2]) if support else None)


def saved_tables(workspace: Workspace) -> list[SavedTable]:
    with workspace.database.reading() as connection:
        return saved.find(connection)


def delete_saved_table(workspace: Workspace, saved_id: int) -> None:
    with workspace.database.writing() as connection:
        saved.remove(connection, saved_id)
