"""A table as its user has arranged it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from paradigmata.analogy.text import matching_form
from paradigmata.errors import LimitError, NotFoundError
from paradigmata.formats.contents import Titles
from paradigmata.paradigm.cells import Cell, Layout
from paradigmata.paradigm.table import SeedTable
from paradigmata.paradigm.titles import title_of
from paradigmata.store.saved import SavedTable
from paradigmata.workspace.workspace import Scope

MAX_CELLS = 250_000  # filled for one request
ALL = slice(None)

StoredCells = Mapping[tuple[str, str], Cell]  # by the heads of their row and their column


class Line(NamedTuple):
    head: str
    key: str  # r or c, then a hash of the head, so that a link still means the same when the corpus has grown
    title: str | None = None  # if the user has written one

    @classmethod
    def of(cls, side: str, head: str, title: str | None = None) -> Line:
        return cls(head, side + hashlib.blake2b(matching_form(head).encode(), digest_size=5).hexdigest(), title)


@dataclass(frozen=True)
class ArrangedTable:
    scope: Scope
    table: SeedTable  # as it was built
    rows: list[Line]  # as shown, without the seed's
    columns: list[Line]
    transposed: bool
    at: int  # the verdict revision that it was built at
    saved: SavedTable | None = None
    stored_cells: StoredCells = frozendict()
    second: str = ""  # the language that is shown under each cell
    hidden: int = 0  # lines
    exhausted: frozenset[str] = frozenset()  # the sides, r or c, that can have no more lines
    notice: str = ""  # about the last edit

    @property
    def seed(self) -> str:
        return self.table.layout.row_heads[0]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows) + 1, len(self.columns) + 1

    @property
    def excess(self) -> str:
        """Why it cannot be filled whole, if it cannot."""
        return _excess(len(self.rows) * len(self.columns))

    @property
    def version(self) -> str | None:
        return self.saved and self.saved.time.strftime("%y%m%d%H%M%S%f")

    def is_newer_than(self, version: str | None) -> bool:
        return bool(version and self.saved) and version != self.version

    def title(self, line: Line) -> str:
        return title_of(self.seed, line.head) if line.title is None else line.title

    def titles(self, some_rows: slice = ALL, some_columns: slice = ALL) -> Titles:
        return Titles(*(["", *map(self.title, lines)] for lines in (self.rows[some_rows], self.columns[some_columns])))

    def cells(self, some_rows: slice = ALL, some_columns: slice = ALL) -> list[list[Cell]]:
        """The seed's row and column, and these of the others."""
        rows, columns = self.rows[some_rows], self.columns[some_columns]
        if excess := _excess(len(rows) * len(columns)):
            raise LimitError(excess)
        part = self.part(rows, columns)
        if not self.stored_cells:
            cells = part.rows
        else:
            cells = [
                [self.stored_cells.get((row, column)) or part.rows[i][j] for j, column in enumerate(part.layout[1])]
                for i, row in enumerate(part.layout[0])
            ]
        return [list(line) for line in zip(*cells, strict=True)] if self.transposed else cells

    def part(self, rows: list[Line], columns: list[Line]) -> SeedTable:
        """The table of these shown lines. It lies as it was built, so that transposing changes no cell."""
        heads = [[self.seed, *(line.head for line in lines)] for lines in (rows, columns)]
        return replace(self.table, layout=Layout(*heads[:: -1 if self.transposed else 1]))

    def crossing(self, row_key: str, column_key: str) -> SeedTable:
        """The table whose last cell is where two shown lines cross. An empty key is the seed's line."""
        return self.part(_with_key(row_key, self.rows), _with_key(column_key, self.columns))


def revision_within(scope: Scope, at: int | None) -> int:
    return scope.corpus.verdict_revision if at is None else min(at, scope.corpus.verdict_revision)


def _with_key(key: str, lines: list[Line]) -> list[Line]:
    found = [line for line in lines if line.key == key]
    if key and not found:
        raise NotFoundError("That cell is no longer in the table. Reload the page.")
    return found[:1]


def _excess(size: int) -> str:
    return (size > MAX_CELLS) * (
        f"The table has {size:,} cells, and at most {MAX_CELLS:,} are filled at once. "
        "Use a filter or the compact view, or write it all with the command “paradigmata table”."
    )
