"""A paradigm table, which fills its cells when they are asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from paradigmata.analogy.definition import is_analogy
from paradigmata.analogy.solver import MAX_SOLUTIONS
from paradigmata.arrays import Ints
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.paradigm.cells import IMPOSSIBLE, Cell, Layout, Table, View
from paradigmata.paradigm.filling import SOLUTIONS, Grid, fill, generate_cells
from paradigmata.parallel import parallel_map, spans
from paradigmata.scoring.confidence import Scorer
from paradigmata.scoring.reasons import Reason, reasons_for

CELLS_AT_ONCE = 4000


class Explanation(NamedTuple):
    cell: Cell  # with every solution
    analogies: list[tuple[str, str, str]]  # the known a, b, c with a : b :: c : cell
    unseen: tuple[int, int] | None  # the span of the cell's text that the corpus lacks
    reasons: Sequence[Reason] = ()  # for its confidence, the weightiest first


@dataclass(frozen=True)
class SeedTable(Table):
    """Every cell satisfies seed : column head :: row head : cell."""

    view: View
    layout: Layout
    corpus: IndexedCorpus = field(repr=False)
    scorer: Scorer = field(repr=False)
    # The lines whose rectangles speak for a hole. They stay the same in every part, and so does a cell's text.
    witnesses: Layout = field(repr=False)
    spare: Layout = field(default=Layout([], []), repr=False)  # the heads that a grown table could add
    paradigms: Sequence[Layout] = field(default=(), repr=False)  # all the seed's grown ones, best first
    has_analogies: bool = True  # if the seed has none, its table comes from sentences that look like it
    is_exact: bool = True  # whether a view other than the grown one has all the seed's partners
    typed: frozenset[str] = frozenset()  # the heads that the user has added, and that the corpus lacks

    @property
    def more_rows(self) -> int:
        return len(self.spare.row_heads)

    @property
    def more_columns(self) -> int:
        return len(self.spare.column_heads)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.layout.row_heads), len(self.layout.column_heads)

    def part(self, rows: Sequence[int], columns: Sequence[int]) -> SeedTable:
        """The seed's row and column, then these."""
        return replace(self, layout=self.layout.part([0, *rows], [0, *columns]))

    @cached_property
    def rows(self) -> list[list[Cell]]:  # type: ignore[override]
        """The cells. The seed is rows[0][0]."""
        height, width = self.shape
        inner = range(1, height)
        bands = [inner[span] for span in spans(len(inner), CELLS_AT_ONCE // width + 1)] or [inner]
        filled = parallel_map(lambda band: self.part(band, range(1, width))._fill(), bands)
        return [filled[0][0], *(row for band in filled for row in band[1:])]

    def explain(self, row: int, column: int) -> Explanation:
        """What speaks for the cell at this place."""
        grid, witnesses = self.part([row] if row else [], [column] if column else [])._grid()
        row, column = min(row, 1), min(column, 1)  # in that part
        hole = np.array([row * grid.shape[1] + column])
        if grid.known[row, column]:
            cell = grid.known_cell(hole[0])
        else:
            cell = generate_cells(grid, self.scorer, witnesses, hole, SOLUTIONS).get(hole[0], IMPOSSIBLE)
        if cell is IMPOSSIBLE:
            return Explanation(cell, [], None)
        if cell.kind == "generated":
            # The table's own solutions keep their order, so that a number means the same in both.
            [fuller] = generate_cells(grid, self.scorer, witnesses, hole, MAX_SOLUTIONS).values()
            _, *others = dict.fromkeys([cell.text, *cell.others, fuller.text, *fuller.others])
            cell = cell._replace(others=tuple(others))
        _, rectangles = grid.rectangles(hole, witnesses)
        analogies = [
            (a, b, c)
            for a, b, c in grid.texts.ravel()[rectangles].tolist()
            if a not in (b, c) and is_analogy(a, b, c, cell.text, unit=grid.unit)
        ]
        if cell.kind != "generated" or not cell.text:
            return Explanation(cell, analogies, None)
        unseen = None if self.scorer.is_paradigmatic else self.scorer.language_model.unseen_stretch(cell.text)
        return Explanation(cell, analogies, unseen, reasons_for(self.scorer, cell.text, grid.vouched_for(row, column)))

    def _fill(self) -> list[list[Cell]]:
        grid, witnesses = self._grid()
        height, width = self.shape
        return [row[:width] for row in fill(grid, self.scorer, witnesses)[:height]]

    def _grid(self) -> tuple[Grid, tuple[Ints, Ints]]:
        """This table with any witness lines that it lacks, and the numbers of the witness lines."""
        heads, numbers = [], []
        for own, witnesses in zip(self.layout, self.witnesses, strict=True):
            lines = {head: line for line, head in enumerate(dict.fromkeys(own + witnesses))}
            heads.append(list(lines))
            numbers.append(np.array([lines[head] for head in witnesses]))
        return Grid(self.corpus, Layout(*heads), self.typed), (numbers[0], numbers[1])
