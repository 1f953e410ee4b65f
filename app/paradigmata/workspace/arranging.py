"""A table with its lines hidden, swapped or transposed."""

from dataclasses import dataclass
from typing import NamedTuple

from paradigmata.errors import LimitError, NotFoundError
from paradigmata.paradigm.cells import Cell
from paradigmata.paradigm.table import Table
from paradigmata.store.saved import SavedTable
from paradigmata.workspace.workspace import Scope

MAX_CELLS = 250_000  # filled for one request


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
