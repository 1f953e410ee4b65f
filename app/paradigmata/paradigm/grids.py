"""Grids: tables of attested sentences alone, in which every four at the corners of a rectangle form an analogy.

A grid starts as a cluster, two columns wide. It then takes in each further column or row that has two cells or more,
the fullest first, for as long as enough of it is filled. A ratio that stands in one grid adds no line to a later one.
"""

from collections import defaultdict
from functools import cached_property

import numpy as np

from paradigmata.analogy.distance import Scratch, holds, new_scratch
from paradigmata.analogy.symbols import Strings, highest_of, string
from paradigmata.arrays import Ints
from paradigmata.corpus.clusters import Clusters
from paradigmata.corpus.hashing import hashes_of
from paradigmata.errors import LimitError
from paradigmata.jit import kernel, step
from paradigmata.paradigm.cells import Cell, Table
from paradigmata.progress import Progress

EMPTY = -1
MOST_RATIOS = 1_000_000
HOLE = Cell("", "empty")
MOST_LINES = 400  # that a grid takes in beyond those of its first cluster; checking a cell costs a step for each other


class AttestedGrid(Table):
    def __init__(self, sentences: list[str], numbers: Ints) -> None:
        self.sentences = sentences
        self.numbers = numbers  # of the sentences, or EMPTY
        self.filled = int(np.count_nonzero(numbers != EMPTY))

    def __repr__(self) -> str:
        return f"<Grid of {self.shape[0]:,} by {self.shape[1]:,}, with {self.filled:,} cells filled>"

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.numbers), self.numbers.shape[1]

    @property
    def saturation(self) -> float:
        return self.filled / self.numbers.size

    @cached_property
    def rows(self) -> list[list[Cell]]:  # type: ignore[override]
        return [
            [HOLE if n == EMPTY else Cell(self.sentences[n], "attested") for n in row] for row in self.numbers.tolist()
        ]


def grids_of(clusters: Clusters, strings: Strings, saturation: float, progress: Progress) -> list[AttestedGrid]:
    """The clusters come largest first, and `strings` are their sentences."""
    if len(clusters.cliques.ratios) > MOST_RATIOS:
        fitting = clusters.sizes[np.searchsorted(clusters.cliques.starts, MOST_RATIOS, "right") - 1] + 1
        raise LimitError(
            f"The corpus has {len(clusters):,} clusters, which are too many to make grids of. Narrow it with --filter, "
            f"or use only the larger clusters with --min-size {fitting}."
        )
    builder, found = _Builder(clusters, strings, saturation), []
    ratios, starts = clusters.cliques.ratios.tolist(), clusters.cliques.starts.tolist()
    for number in range(len(clusters)):
        if number % 5000 == 0:
            progress(f"Building grids: {number / len(clusters):.0%}")
        if (numbers := builder.grid_from(ratios[starts[number] : starts[number + 1]])) is not None:
            found.append(AttestedGrid(clusters.sentences, numbers))
    return sorted(found, key=lambda grid: -grid.filled)


class _Builder:
    def __init__(self, clusters: Clusters, strings: Strings, saturation: float) -> None:
        self._strings, self._saturation = strings, saturation
        self._scratch = _scratch_for(strings)
        self._hashes: list[int] = hashes_of(strings).tolist()
        self._partners: defaultdict[int, set[int]] = defaultdict(set)  # by the ratios that are in no grid yet
        for a, b in clusters.cliques.ratios.tolist():
            self._partners[a].add(b)
            self._partners[b].add(a)

    def grid_from(self, cluster: list[list[int]]) -> Ints | None:
        """None if all the cluster's ratios are in grids already."""
        new = [ratio for ratio in cluster if ratio[1] in self._partners[ratio[0]]]
        if not new:
            return None
        grid = np.array(new if len(new) > 1 else [*new, next(ratio for ratio in cluster if ratio != new[0])])
        most, turns_without_gain, is_turned = sum(grid.shape) + MOST_LINES, 0, False
        while turns_without_gain < 2:
            wider = self._with_more_columns(grid, most)
            turns_without_gain = turns_without_gain + 1 if wider is grid else 0
            grid, is_turned = np.ascontiguousarray(wider.T), not is_turned
        for line in grid.tolist() + grid.T.tolist():
            members = set(line) - {EMPTY}
            for member in members:
                self._partners[member] -= self._partners[member] & members
        return grid.T if len(grid) < grid.shape[1] else grid

    def _with_more_columns(self, grid: Ints, most_lines: int) -> Ints:
        rows = grid.tolist()
        used = {*row for row in rows}
        for column in self._possible_columns(rows, used):
            filled, size = np.count_nonzero(grid != EMPTY), grid.size + len(grid)
            fresh = [(row, number) for row, number in column.items() if number not in used]
            if len(fresh) > 1 and filled + len(fresh) >= self._saturation * size and sum(grid.shape) < most_lines:
                cells = _fitting(self._strings, grid, np.array(fresh), self._scratch)
                count = np.count_nonzero(cells != EMPTY)
                if count > 1 and filled + count >= self._saturation * size:
                    grid = np.column_stack([grid, cells])
                    used.update(cells.tolist())
        return grid

    def _possible_columns(self, rows: list[list[int]], used: set[int]) -> list[dict[int, int]]:
        """Each has a sentence for some rows. They all differ from one column in the same way."""
        columns: defaultdict[tuple[int, int], dict[int, int]] = defaultdict(dict)
        for place, row in enumerate(rows):
            for column, number in enumerate(row):
                for partner in self._partners[number] - used if number != EMPTY else ():
                    columns[column, (self._hashes[partner] - self._hashes[number]) % 2**64].setdefault(place, partner)
        return sorted((each for each in columns.values() if len(each) > 1), key=len, reverse=True)


@kernel
def _scratch_for(strings: Strings) -> Scratch:
    return new_scratch(highest_of(strings))


@kernel
def _fitting(strings: Strings, grid: Ints, offered: Ints, scratch: Scratch) -> Ints:
    """A new column, with each offered sentence that forms an analogy with every rectangle that it closes."""
    column = np.full(len(grid), EMPTY)
    for row, number in offered:
        if number not in column and _fits(strings, grid, column, row, number, scratch):
            column[row] = number
    return column


@step
def _fits(strings: Strings, grid: Ints, column: Ints, row: int, number: int, scratch: Scratch) -> bool:
    for other in range(len(grid)):
        for place in range(grid.shape[1] if column[other] != EMPTY else 0):
            if grid[row, place] != EMPTY and grid[other, place] != EMPTY:
                a, b, c = (
                    string(strings, grid[other, place]),
                    string(strings, column[other]),
                    string(strings, grid[row, place]),
                )
                if not holds(a, b, c, string(strings, number), scratch):
                    return False
    return True
