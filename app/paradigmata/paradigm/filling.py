"""Filling a layout: each cell is looked up in the corpus or else solved, and what is generated is scored."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from paradigmata.analogy.definition import which_hold
from paradigmata.analogy.solver import HOLE_EFFORT, Terms
from paradigmata.arrays import Floats, Ints
from paradigmata.corpus.index import completions
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.paradigm.cells import IMPOSSIBLE, Cell, Layout
from paradigmata.scoring.confidence import Evidence, confidence, discounted
from paradigmata.scoring.language_model import LanguageModel

RECTANGLES = 4  # how many of the rectangles that reach a hole are solved, beside the seed's own
SOLUTIONS = 8  # kept from the seed's equation
VOTE = 2.0  # what one rectangle's first choice is worth, in nats


class Grid:
    """A layout with its attested cells. A place is a cell's number, counting row by row."""

    def __init__(self, corpus: IndexedCorpus, layout: Layout) -> None:
        self.unit = corpus.unit
        self.shape = height, width = len(layout.row_heads), len(layout.column_heads)
        self.texts = np.full(self.shape, "", object)
        self.texts[:, 0], self.texts[0] = layout.row_heads, layout.column_heads
        heads, equations = layout.equations()
        attested = corpus.numbers(heads) >= 0
        self.known = np.zeros(self.shape, np.bool_)
        self.known[:, 0], self.known[0] = attested[:height], attested[height:]
        self.known[0, 0] = True  # whoever gave the seed vouches for it
        self.anagrams: dict[int, tuple[str, ...]] = {}  # further attested sentences for a place
        for equation, number in completions(corpus.index, corpus.pack(heads), equations).tolist():
            row, column = equation // (width - 1) + 1, equation % (width - 1) + 1
            if self.known[row, column]:
                place = row * width + column
                self.anagrams[place] = (*self.anagrams.get(place, ()), corpus.sentences[number])
            else:
                self.known[row, column], self.texts[row, column] = True, corpus.sentences[number]

    def rectangles(self, holes: Ints, witnesses: tuple[Ints, Ints]) -> tuple[Ints, Ints]:
        """The rectangles with three known corners that reach the holes through the witness rows and columns.

        Returns each one's hole, as an index into `holes`, and its equation, as three places.
        """
        width, (some_rows, some_columns) = self.shape[1], witnesses
        rows, columns = np.divmod(holes, width)
        above = self.known[some_rows][:, columns].T
        beside = self.known[:, some_columns][rows]
        hole, i, j = np.nonzero(above[:, :, None] & beside[:, None, :] & self.known[np.ix_(*witnesses)])
        row, column = some_rows[i] * width, some_columns[j]
        return hole, np.column_stack([row + column, row + columns[hole], rows[hole] * width + column])


class Proposals(NamedTuple):
    """Distinct solutions for some holes, in the order of the holes."""

    holes: Ints
    texts: list[str]
    costs: Floats  # the solver's
    votes: Floats
    degrees: Ints
    equations: Ints  # one that gives the text, as three places


def fill(
    grid: Grid, language_model: LanguageModel, witnesses: tuple[Ints, Ints], solutions: int = SOLUTIONS
) -> list[list[Cell]]:
    texts = grid.texts.ravel().tolist()
    cells = [IMPOSSIBLE] * len(texts)
    for place in np.flatnonzero(grid.known).tolist():
        cells[place] = Cell(texts[place], "attested", None, grid.anagrams.get(place, ()))
    cells[0] = Cell(texts[0], "seed")
    found = generate_cells(grid, language_model, witnesses, np.flatnonzero(~grid.known), solutions)
    for place, cell in zip(found.places.tolist(), found.cells, strict=True):
        cells[place] = cell
    return [cells[start : start + grid.shape[1]] for start in range(0, len(cells), grid.shape[1])]


class Generated(NamedTuple):
    places: Ints
    cells: list[Cell]
    evidence: Evidence


def generate_cells(
    grid: Grid, language_model: LanguageModel, witnesses: tuple[Ints, Ints], holes: Ints, solutions: int
) -> Generated:
    """The best sentence for each of the holes that has one."""
    owners, rectangles = grid.rectangles(holes, witnesses)
    counts = np.bincount(owners, minlength=len(holes))
    # Every n-th rectangle, so that the few that are solved lie in different rows and columns.
    turn, stride = (np.arange(len(owners)) - (counts.cumsum() - counts)[owners], -(-counts // RECTANGLES)[owners])
    asked = (turn % stride == 0) & (rectangles[:, 0] > 0)
    proposals = _propose(grid, holes, owners[asked], rectangles[asked], solutions)
    ngram_scores = language_model.read(proposals.texts)
    order = np.lexsort((proposals.costs - VOTE * proposals.votes - ngram_scores.fluency, proposals.holes))
    filled, starts, sizes = np.unique(proposals.holes[order], return_index=True, return_counts=True)
    best = order[starts]
    rows, columns = np.divmod(holes[filled], grid.shape[1])
    # The first row and column repeat the seed's words, and what is rare in those is no mark against them.
    seed, is_head = language_model.read([grid.texts[0, 0]]), (rows == 0) | (columns == 0)
    evidence = Evidence(
        words=discounted(ngram_scores.words[best], seed.words[0], is_head),
        characters=discounted(ngram_scores.characters[best], seed.characters[0], is_head),
        cooccurrence=language_model.association(
            [proposals.texts[n] for n in best.tolist()], grid.texts.ravel().tolist(), proposals.equations[best, 1:]
        ),
        is_head=is_head,
        rectangles=counts[filled],
        agreement=proposals.votes[best] / np.bincount(proposals.holes, proposals.votes, len(holes))[filled],
        densities=np.column_stack(
            [grid.known[:, witnesses[1]].mean(axis=1)[rows], grid.known[witnesses[0]].mean(axis=0)[columns]]
        ),
        degrees=proposals.degrees[best],
    )
    ranked = [proposals.texts[proposal] for proposal in order.tolist()]
    supports = map(tuple, grid.texts.ravel()[proposals.equations[best]].tolist())
    scored = zip(starts.tolist(), sizes.tolist(), confidence(evidence).round(3).tolist(), supports, strict=True)
    cells = [
        Cell(ranked[start], "generated", score, tuple(ranked[start + 1 : start + size]), support)
        for start, size, score, support in scored
    ]
    return Generated(holes[filled], cells, evidence)


def _propose(grid: Grid, holes: Ints, owners: Ints, rectangles: Ints, solutions: int) -> Proposals:
    """What the seed's equation gives for each hole, and what the other rectangles give that satisfies it too."""
    texts = grid.texts.ravel().tolist()
    terms = Terms(texts, grid.unit)
    rows, columns = np.divmod(holes, grid.shape[1])
    own = np.column_stack([np.zeros_like(holes), columns, rows * grid.shape[1]])
    # For a hole in the first row or column, this equation is trivial and gives back the layout's own head.
    first = terms.solve(own, keep=solutions, effort=HOLE_EFFORT)
    # One solution from attested heads leaves the other rectangles nothing to decide.
    undecided = ((first.counts > 1) | ~grid.known.ravel()[own].all(axis=1))[owners]
    owners, rectangles = owners[undecided], rectangles[undecided]
    second = terms.solve(rectangles, keep=1, effort=HOLE_EFFORT)
    is_head, solvable = (rows == 0) | (columns == 0), first.counts > 0

    whose = np.concatenate([np.arange(len(holes)).repeat(first.counts), owners[second.counts > 0]])
    found = first.texts + second.texts
    numbers: dict[tuple[int, str], int] = {}
    same_as = np.array(
        [numbers.setdefault(key, n) for n, key in enumerate(zip(whose.tolist(), found, strict=True))], int
    )
    votes = np.ones(len(found))
    votes[: len(first.texts)] = 0
    votes[(first.counts.cumsum() - first.counts)[solvable]] = 1
    equations = np.concatenate([own.repeat(first.counts, axis=0), rectangles[second.counts > 0]])
    degrees = np.concatenate([first.degrees.repeat(first.counts), second.degrees[second.counts > 0]])
    # An equation among attested sentences makes better support than the seed's own, whose heads may be generated.
    later = np.arange(len(first.texts), len(found))[::-1]
    later = later[~grid.known.ravel()[equations[same_as[later]]].all(axis=1)]
    equations[same_as[later]], degrees[same_as[later]] = equations[later], degrees[later]

    kept = (same_as == np.arange(len(found))) & solvable[whose]
    new = np.flatnonzero(kept[len(first.texts) :]) + len(first.texts)
    checked = Terms([*texts, *(found[n] for n in new.tolist())], grid.unit).strings
    fits = which_hold(checked, np.column_stack([own[whose[new]], len(texts) + np.arange(len(new))]))
    kept[new] = fits & ~is_head[whose[new]]
    costs = np.concatenate([first.costs, second.costs])
    return Proposals(
        whose[kept],
        list(compress(found, kept.tolist())),
        costs[kept],
        np.bincount(same_as, votes, len(found))[kept],
        degrees[kept],
        equations[kept],
    )
