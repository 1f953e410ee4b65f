"""The three views of Peralta and Lepage (2003): symmetric, sorted by Hamming distance, and cut to be compact."""

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Indel

from paradigmata.analogy.distance import count_bits
from paradigmata.analogy.solver import HOLE_EFFORT, Terms
from paradigmata.analogy.text import matching_form
from paradigmata.arrays import Flags, Ints
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.errors import LimitError
from paradigmata.jit import kernel
from paradigmata.paradigm.cells import Layout, View
from paradigmata.parallel import parallel_map

MAX_SORTED = 30_000  # partners
MOST_CELLS = 4_000_000  # solved for sorting; past that, rows are compared on a sample of the columns
SORTING_EFFORT = 100_000_000


def report_layout(corpus: IndexedCorpus, seed: str, view: View) -> tuple[Layout, tuple[Ints, Ints]]:
    """The layout, and how many attested cells each of its rows and columns has, the seed's left out."""
    analogies = corpus.analogy_numbers(seed)
    numbers, pairs = np.unique(analogies[:, :2], return_inverse=True)
    # In alphabetical order, so that the order of the corpus's lines changes nothing.
    by_text = np.array(sorted(range(len(numbers)), key=lambda n: corpus.forms[numbers[n]]), np.int64)
    partners = [corpus.sentences[number] for number in numbers[by_text].tolist()]
    pairs = np.argsort(by_text)[pairs.reshape(-1, 2)]
    rows = columns = np.arange(len(partners))
    counts = np.bincount(pairs.ravel(), minlength=len(partners))
    if view != "symmetric" and partners:
        if len(partners) > MAX_SORTED:
            raise LimitError(
                f"The seed has {len(partners):,} partners, and the {view} view takes at most {MAX_SORTED:,}. "
                "Use the grown or the symmetric view, or narrow the corpus with a filter."
            )
        sample = rows[:: -(-(len(rows) ** 2) // MOST_CELLS)]
        black = _impossible(Terms([*partners, seed], corpus.unit), len(partners), sample)
        both_ways = np.concatenate([pairs, pairs[:, ::-1]])
        seen = both_ways[np.isin(both_ways[:, 1], sample)]
        black[seen[:, 0], np.searchsorted(sample, seen[:, 1])] = False
        rows = columns = hamming_order(black)
        if view == "compact" and len(partners) > 1:
            places = np.argsort(rows)
            cut = best_cut(black[rows], places[sample], places[np.unique(np.sort(pairs), axis=0)])
            crossing = pairs[(places[pairs] < cut).sum(axis=1) == 1]
            counts = np.bincount(np.unique(np.sort(crossing), axis=0).ravel(), minlength=len(partners))
            # The fullest lines come first, and of those the nearest to the seed.
            best = np.lexsort(
                (
                    -process.cdist(
                        [matching_form(seed)], list(map(matching_form, partners)), scorer=Indel.normalized_similarity
                    )[0],
                    -counts,
                )
            )
            columns, rows = sorted([best[places[best] < cut], best[places[best] >= cut]], key=len)
    heads = ([seed, *(partners[line] for line in lines.tolist())] for lines in (rows, columns))
    return Layout(*heads), (counts[rows], counts[columns])


def _impossible(terms: Terms, size: int, sample: Ints) -> Flags:
    """For each of the first `size` terms and each of the sample, whether they and the next have no solution."""
    black, is_square = np.zeros((size, len(sample)), np.bool_), len(sample) == size
    parts = 1 + black.size // 20_000
    # With hundreds of partners, an equation that only a long search could solve sorts as impossible.
    effort = min(SORTING_EFFORT // black.size, HOLE_EFFORT)

    def fill(part: int) -> None:
        rows = np.arange(part, size, parts)
        picks, columns = np.nonzero(rows[:, None] * is_square <= sample)
        equations = np.column_stack([np.full(len(picks), size), rows[picks], sample[columns]])
        black[rows[picks], columns] = ~terms.solvable(equations, effort=effort)

    parallel_map(fill, range(parts))
    return black | black.T if is_square else black


def hamming_order(black: Flags) -> Ints:
    """The rows by their distance to one of the two that are farthest apart, with equal rows side by side."""
    padded = np.pad(black, ((0, 0), (0, -black.shape[1] % 64)))
    bits = np.packbits(padded, axis=1)
    patterns, pattern_of = np.unique(bits.view(f"V{bits.shape[1]}").ravel(), return_inverse=True)
    origin = np.flatnonzero(pattern_of == _farthest(patterns.view(np.uint64).reshape(len(patterns), -1)))[0]
    return np.lexsort((pattern_of, (black != black[origin]).sum(axis=1)))


@kernel
def _farthest(rows: NDArray[np.uint64]) -> int:
    """The first row of a pair at the greatest Hamming distance."""
    first, greatest = 0, -1
    for one in range(len(rows)):
        for other in range(one):
            distance = 0
            for word in range(rows.shape[1]):
                distance += count_bits(rows[one, word] ^ rows[other, word])
            if distance > greatest:
                first, greatest = other, distance
    return first


def best_cut(black: Flags, columns: Ints, attested: Ints) -> int:
    """How many of the sorted rows to set against the rest, for the most attested cells less impossible ones.

    `columns` and the pairs in `attested` are places among the rows.
    """
    size = len(black)
    # A cell lies across the cut from when that passes the first of its two lines until it passes the second.
    upper = black & (np.arange(size)[:, None] < columns)
    blacks = (upper.sum(axis=1) - np.bincount(columns, upper.sum(axis=0), size)).cumsum()[:-1] * size / len(columns)
    firsts, seconds = (np.bincount(ends, minlength=size) for ends in np.sort(attested).T)
    held = (firsts - seconds).cumsum()[:-1]
    return int(np.lexsort((-held, blacks - held, held == 0))[0]) + 1
