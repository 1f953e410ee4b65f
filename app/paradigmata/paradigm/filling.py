"""Filling a layout: each cell is looked up in the corpus or else solved, and what is generated is scored."""

from collections import defaultdict
from collections.abc import Container
from itertools import compress
from typing import NamedTuple

import numpy as np

from paradigmata.analogy.definition import which_hold
from paradigmata.analogy.solver import HOLE_EFFORT, Terms
from paradigmata.arrays import Floats, Ints
from paradigmata.corpus.index import completions
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.paradigm.cells import IMPOSSIBLE, Cell, Layout
from paradigmata.scoring.confidence import Scorer

RECTANGLES = 4  # how many of the rectangles that reach a hole are solved, beside the seed's own
SOLUTIONS = 8  # kept from the seed's equation
VOTE = 2.0  # what one rectangle's first choice is worth, in nats

Witnesses = tuple[Ints, Ints]  # the rows and the columns whose rectangles vote on a hole


class Grid:
    """A layout with its attested cells. A place is a cell's number, counting row by row."""

    def __init__(self, corpus: IndexedCorpus, layout: Layout, typed: Container[str] = ()) -> None:
        height, width = len(layout.row_heads), len(layout.column_heads)
        self.unit = corpus.unit
        self.shape = height, width
        self.texts = np.full(self.shape, "", object)
        self.texts[:, 0] = layout.row_heads
        self.texts[0] = layout.column_heads
        heads, equations = layout.equations()
        is_attested = corpus.numbers(heads) >= 0
        self.known = np.zeros(self.shape, np.bool_)
        self.known[:, 0] = is_attested[:height]
        self.known[0] = is_attested[height:]
        self._has_new_seed = not is_attested[0]
        self._typed = typed
        self.known[0, 0] = True  # whoever gave the seed vouches for it
        self.anagrams: dict[int, tuple[str, ...]] = {}  # further attested sentences for a place
        for equation, number in completions(corpus.index, corpus.pack(heads), equations).tolist():
            row, column = equation // (width - 1) + 1, equation % (width - 1) + 1
            if self.known[row, column]:
                place = row * width + column
                self.anagrams[place] = (*self.anagrams.get(place, ()), corpus.sentences[number])
            else:
                self.known[row, column] = True
                self.texts[row, column] = corpus.sentences[number]

    def vouched_for(self, row: int, column: int) -> str | None:
        """A sentence that the user typed, if the cell repeats its words. What is new in it is not held against them."""
        if self._has_new_seed and not (row and column):
            return str(self.texts[0, 0])
        return next((head for head in (self.texts[row, 0], self.texts[0, column]) if head in self._typed), None)

    def known_cell(self, place: int) -> Cell:
        return Cell(self.texts.item(place), "attested" if place else "seed", None, self.anagrams.get(place, ()))

    def rectangles(self, holes: Ints, witnesses: Witnesses) -> tuple[Ints, Ints]:
        """The rectangles with three known corners that reach the holes through the witness rows and columns.

        Returns each one's hole, as an index into `holes`, and its equation, as three places.
        """
        width = self.shape[1]
        witness_rows, witness_columns = witnesses
        rows, columns = np.divmod(holes, width)
        above = self.known[witness_rows][:, columns].T
        beside = self.known[:, witness_columns][rows]
        opposite = self.known[np.ix_(*witnesses)]
        hole, i, j = np.nonzero(above[:, :, None] & beside[:, None, :] & opposite)
        row_start, column = witness_rows[i] * width, witness_columns[j]
        return hole, np.column_stack([row_start + column, row_start + columns[hole], rows[hole] * width + column])


class Proposals(NamedTuple):
    """Distinct solutions for some holes."""

    holes: Ints  # as indices into those that were asked for
    texts: list[str]
    costs: Floats  # the solver's
    votes: Floats
    equations: Ints  # one that gives the text, as three places


def fill(grid: Grid, scorer: Scorer, witnesses: Witnesses) -> list[list[Cell]]:
    cells = [IMPOSSIBLE] * grid.texts.size
    for place in np.flatnonzero(grid.known).tolist():
        cells[place] = grid.known_cell(place)
    for place, cell in generate_cells(grid, scorer, witnesses, np.flatnonzero(~grid.known), SOLUTIONS).items():
        cells[place] = cell
    width = grid.shape[1]
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def generate_cells(grid: Grid, scorer: Scorer, witnesses: Witnesses, holes: Ints, solutions: int) -> dict[int, Cell]:
    """The best sentence for each of the holes that has one, by its place."""
    proposals = _propose(grid, holes, *_voting_rectangles(grid, holes, witnesses), solutions)
    costs = proposals.costs - VOTE * proposals.votes - scorer.language_model.read(proposals.texts).fluency
    order = np.lexsort((costs, proposals.holes))
    ranked = [proposals.texts[proposal] for proposal in order.tolist()]
    filled, starts, sizes = np.unique(proposals.holes[order], return_index=True, return_counts=True)
    places = holes[filled].tolist()
    scores = _confidences(grid, scorer, {place: ranked[start] for place, start in zip(places, starts, strict=True)})
    supports = grid.texts.ravel()[proposals.equations[order[starts]]].tolist()
    cells = {}
    for place, start, size, support in zip(places, starts.tolist(), sizes.tolist(), supports, strict=True):
        best, *others = ranked[start : start + size]
        cells[place] = Cell(best, "generated", scores[place], tuple(others), tuple(support), scorer.threshold)
    return cells


def _confidences(grid: Grid, scorer: Scorer, texts: dict[int, str]) -> dict[int, float]:
    groups: defaultdict[str | None, list[int]] = defaultdict(list)
    for place in texts:
        groups[grid.vouched_for(*divmod(place, grid.shape[1]))].append(place)
    scores: dict[int, float] = {}
    for typed, places in groups.items():
        scores.update(zip(places, scorer.confidences([texts[place] for place in places], typed), strict=True))
    return scores


def _voting_rectangles(grid: Grid, holes: Ints, witnesses: Witnesses) -> tuple[Ints, Ints]:
    """Every n-th rectangle of each hole, so that the few that are solved lie in different rows and columns."""
    owners, rectangles = grid.rectangles(holes, witnesses)
    counts = np.bincount(owners, minlength=len(holes))
    firsts = counts.cumsum() - counts
    turns = np.arange(len(owners)) - firsts[owners]
    strides = np.ceil(counts / RECTANGLES).astype(np.int64)
    is_seeds_own = rectangles[:, 0] == 0
    chosen = (turns % strides[owners] == 0) & ~is_seeds_own
    return owners[chosen], rectangles[chosen]


def _propose(grid: Grid, holes: Ints, owners: Ints, rectangles: Ints, solutions: int) -> Proposals:
    """What the seed's equation gives for each hole, and what the other rectangles give that satisfies it too."""
    texts = grid.texts.ravel().tolist()
    known = grid.known.ravel()
    terms = Terms(texts, grid.unit)
    rows, columns = np.divmod(holes, grid.shape[1])
    # For a hole in the first row or column, the seed's equation is trivial and gives back the layout's own head.
    seed_equations = np.column_stack([np.zeros_like(holes), columns, rows * grid.shape[1]])
    by_seed = terms.solve(seed_equations, keep=solutions, effort=HOLE_EFFORT, needs_costs=True)
    is_solvable = by_seed.counts > 0

    # One solution from attested heads leaves the other rectangles nothing to decide.
    is_open = (by_seed.counts > 1) | ~known[seed_equations].all(axis=1)
    owners, rectangles = owners[is_open[owners]], rectangles[is_open[owners]]
    by_others = terms.solve(rectangles, keep=1, effort=HOLE_EFFORT, needs_costs=True)
    answered = by_others.counts > 0

    # From here on, the seed's solutions come first and the others' follow.
    found = by_seed.texts + by_others.texts
    split = len(by_seed.texts)
    whose = np.concatenate([np.arange(len(holes)).repeat(by_seed.counts), owners[answered]])
    equations = np.concatenate([seed_equations.repeat(by_seed.counts, axis=0), rectangles[answered]])
    first_copy = _first_copies(whose, found)

    # Each equation votes for its best solution.
    votes = np.ones(len(found))
    votes[:split] = 0
    votes[(by_seed.counts.cumsum() - by_seed.counts)[is_solvable]] = 1

    # An equation among attested sentences makes better support than the seed's own, whose heads may be generated.
    others = np.arange(split, len(found))[::-1]
    better = others[~known[equations[first_copy[others]]].all(axis=1)]
    equations[first_copy[better]] = equations[better]

    # A solution that only another rectangle gave must satisfy the seed's equation too, and cannot replace a head.
    kept = (first_copy == np.arange(len(found))) & is_solvable[whose]
    new = np.flatnonzero(kept[split:]) + split
    strings = Terms([*texts, *(found[n] for n in new.tolist())], grid.unit).strings
    fits = which_hold(strings, np.column_stack([seed_equations[whose[new]], len(texts) + np.arange(len(new))]))
    is_head = (rows == 0) | (columns == 0)
    kept[new] = fits & ~is_head[whose[new]]
    return Proposals(
        whose[kept],
        list(compress(found, kept.tolist())),
        np.concatenate([by_seed.costs, by_others.costs])[kept],
        np.bincount(first_copy, votes, len(found))[kept],
        equations[kept],
    )


def _first_copies(holes: Ints, texts: list[str]) -> Ints:
    """For each solution, the place of the first that has the same hole and text."""
    firsts: dict[tuple[int, str], int] = {}
    solutions = zip(holes.tolist(), texts, strict=True)
    return np.array([firsts.setdefault(solution, place) for place, solution in enumerate(solutions)], np.int64)
