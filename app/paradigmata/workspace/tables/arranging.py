"""A table with its lines hidden, swapped or transposed."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from paradigmata.analogy.text import matching_form
from paradigmata.errors import LimitError, NotFoundError
from paradigmata.paradigm.cells import Cell
from paradigmata.paradigm.table import SeedTable
from paradigmata.store.saved import SavedTable
from paradigmata.workspace.workspace import Scope

MAX_CELLS = 250_000  # filled for one request
ALL = slice(None)


class Line(NamedTuple):
    number: int  # in the table as it was built
    key: str  # it names the line's head, so a link still means the same when the corpus has grown


def arranged_lines(heads: Sequence[str], side: Literal["r", "c"], swaps: list[str], hidden: list[str]) -> list[Line]:
    """The rows or the columns, without the seed's."""
    keys = [side + hashlib.blake2b(matching_form(head).encode(), digest_size=5).hexdigest() for head in heads]
    lines = [Line(number, key) for number, key in enumerate(keys)][1:]
    places = {line.key: place for place, line in enumerate(lines)}
    for swap in swaps:
        one, _, other = swap.partition("-")
        if one in places and other in places:
            lines[places[one]], lines[places[other]] = lines[places[other]], lines[places[one]]
            places[one], places[other] = places[other], places[one]
    left_out = set(hidden)
    return [line for line in lines if line.key not in left_out]


@dataclass(frozen=True)
class ArrangedTable:
    scope: Scope
    table: SeedTable
    rows: list[Line]  # as shown, without the seed's
    columns: list[Line]
    transposed: bool
    at: int | None  # the verdict revision that it was built at
    saved: SavedTable | None
    stored_cells: list[list[Cell]] | None

    @property
    def seed(self) -> str:
        return self.table.layout.row_heads[0]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows) + 1, len(self.columns) + 1

    def cells(self, some_rows: slice = ALL, some_columns: slice = ALL) -> list[list[Cell]]:
        """The seed's row and column, and these of the others."""
        rows = [line.number for line in self.rows[some_rows]]
        columns = [line.number for line in self.columns[some_columns]]
        if (size := len(rows) * len(columns)) > MAX_CELLS:
            raise LimitError(
                f"The table has {size:,} cells, and at most {MAX_CELLS:,} are filled at once. "
                "Use a filter or the compact view, or write it all with the command “paradigmata table”."
            )
        if self.transposed:
            return [list(line) for line in zip(*self._as_built(columns, rows), strict=True)]
        return self._as_built(rows, columns)

    def _as_built(self, rows: list[int], columns: list[int]) -> list[list[Cell]]:
        if self.stored_cells:
            return [[self.stored_cells[row][column] for column in (0, *columns)] for row in (0, *rows)]
        return self.table.part(rows, columns).rows

    def place(self, row_key: str, column_key: str) -> tuple[int, int]:
        """Where two shown lines cross in the table as it was built. An empty key is the seed's line."""
        row, column = _number_of(row_key, self.rows), _number_of(column_key, self.columns)
        return (column, row) if self.transposed else (row, column)


def _number_of(key: str, lines: list[Line]) -> int:
    for line in [Line(0, ""), *lines]:
        if line.key == key:
            return line.number
    raise NotFoundError("That cell is no longer in the table. Reload the page.")
