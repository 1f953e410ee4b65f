"""The three views of Peralta and Lepage (2003): symmetric, sorted by Hamming distance, and cut to be compact."""

from math import ceil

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
QUICK_PARTNERS = 400
MOST_CELLS = 4_000_000  # solved for sorting; past that, rows are compared on a sample of the columns
SORTING_EFFORT = 100_000_000


def report_layout(corpus: IndexedCorpus, seed: str, view: View, analogies: Ints) -> tuple[Layout, tuple[Ints, Ints]]:
    """The layout, and how many attested cells each of its rows and columns has, the seed's left out."""
    numbers, pairs = np.unique(analogies[:, :2], return_inverse=True)
    # In alphabetical order, so that the order of the corpus's lines changes nothing.
    by_text = np.array(sorted(range(len(numbers)), key=lambda n: corpus.forms[numbers[n]]), np.int64)
    partners = [corpus.sentences[number] for number in numbers[by_text].tolist()]
    alphabetical_ranks = np.argsort(by_text)
    pairs = alphabetical_ranks[pairs.reshape(-1, 2)]
    rows = columns = np.arange(len(partners))
    counts = np.bincount(pairs.ravel(), minlength=len(partners))
    if view != "symmetric" and partners:
        if len(partners) > MAX_SORTED:
            raise LimitError(
                f"The seed has {len(partners):,} partners, and the {view} view takes at most {MAX_SORTED:,}. "
                "Use the grown or the symmetric view, or narrow the corpus with a filter."
            )
        stride = ceil(len(partners) ** 2 / MOST_CELLS)
        sample = rows[::stride]
        black = _impossible(Terms([*partners, seed], corpus.unit), len(partners), sample)
        both_ways = np.concatenate([pairs, pairs[:, ::-1]])
        attested_rows, attested_columns = both_ways[np.isin(both_ways[:, 1], sample)].T
        black[attested_rows, np.searchsorted(sample, attested_columns)] = False
        rows = columns = hamming_order(black)
        if view == "compact" and len(partners) > 1:
            places = np.argsort(rows)
            cut = best_cut(black[rows], places[sample], places[_distinct(pairs)])
            before_cut = places < cut
            crossing = pairs[before_cut[pairs].sum(axis=1) == 1]
            counts = np.bincount(_distinct(crossing).ravel(), minlength=len(partners))
            best = _fullest_first(seed, partners, counts)
            halves = [best[before_cut[best]], best[~before_cut[best]]]
            columns, rows = sorted(halves, key=len)
    row_heads = [seed, *(partners[row] for row in rows.tolist())]
    column_heads = [seed, *(partners[column] for column in columns.tolist())]
    return Layout(row_heads, column_heads), (counts[rows], counts[columns])


def with_fewer_partners(analogies: Ints) -> Ints:
    """Those among the partners that are in most of them, so that a table of a dense corpus is still quick to sort."""
    numbers, counts = np.unique(analogies[:, :2], return_counts=True)
    kept = numbers[np.argsort(-counts, kind="stable")[:QUICK_PARTNERS]]
    return analogies[np.isin(analogies[:, :2], kept).all(axis=1)]


def _distinct(pairs: Ints) -> Ints:
    """Each pair once, whichever way round it came."""
    return np.unique(np.sort(pairs), axis=0)


def _fullest_first(seed: str, partners: list[str], counts: Ints) -> Ints:
    """The partners by their number of attested cells and, among equals, by their likeness to the seed."""
    forms = list(map(matching_form, partners))
    likeness = process.cdist([matching_form(seed)], forms, scorer=Indel.normalized_similarity)[0]
    return np.lexsort((-likeness, -counts))


def _impossible(terms: Terms, size: int, sample: Ints) -> Flags:
    """For each of the first `size` terms and each of the sample, whether they and the next have no solution."""
    black = np.zeros((size, len(sample)), np.bool_)
    is_square = len(sample) == size
    parts = 1 + black.size // 20_000
    # With hundreds of partners, an equation that only a long search could solve sorts as impossible.
    effort = min(SORTING_EFFORT // black.size, HOLE_EFFORT)

    def fill(part: int) -> None:
        rows = np.arange(part, size, parts)
        # A square is symmetric, so only its upper half is solved.
        first_columns = rows if is_square else np.zeros_like(rows)
        picks, columns = np.nonzero(first_columns[:, None] <= sample)
        equations = np.column_stack([np.full(len(picks), size), rows[picks], sample[columns]])
        black[rows[picks], columns] = ~terms.solvable(equations, effort=effort)

    parallel_map(fill, range(parts))
    return black | black.T if is_square else black


def hamming_order(black: Flags) -> Ints:
    """The rows by their distance to one of the two that are farthest apart, with equal rows side by side."""
    padding = -black.shape[1] % 64  # up to whole words
    bits = np.packbits(np.pad(black, ((0, 0), (0, padding))), axis=1)
    row_bytes = bits.view(f"V{bits.shape[1]}").ravel()  # each row as one value
    patterns, pattern_of = np.unique(row_bytes, return_inverse=True)
    pattern_words = patterns.view(np.uint64).reshape(len(patterns), -1)
    origin = np.flatnonzero(pattern_of == _farthest(pattern_words))[0]
    distances = (black != black[origin]).sum(axis=1)
    return np.lexsort((pattern_of, distances))


@kernel
def _farthest(rows: NDArray[np.uint64]) -> int:
    """The first row of a pair at the greatest Hamming distance."""
    first = 0
    greatest = -1
    for one in range(len(rows)):
        for other in range(one):
            distance = 0
            for word in range(rows.shape[1]):
                distance += count_bits(rows[one, word] ^ rows[other, word])
            if distance > greatest:
                first = other
                greatest = distance
    return first


def best_cut(black: Flags, columns: Ints, attested: Ints) -> int:
    """How many of the sorted rows to set against the rest, for the most attested cells less impossible ones.

    `columns` and the pairs in `attested` are places among the rows.
    """
    size = len(black)
    # A cell lies across the cut from when that passes the first of its two lines until it passes the second.
    upper = black & (np.arange(size)[:, None] < columns)
    black_entering = upper.sum(axis=1)
    black_leaving = np.bincount(columns, upper.sum(axis=0), size)
    sampled_black = (black_entering - black_leaving).cumsum()[:-1]
    black_across = sampled_black * size / len(columns)

    firsts, seconds = np.sort(attested).T
    attested_entering = np.bincount(firsts, minlength=size)
    attested_leaving = np.bincount(seconds, minlength=size)
    attested_across = (attested_entering - attested_leaving).cumsum()[:-1]

    # The last key counts most: a cut with no attested cell is the last resort.
    best_first = np.lexsort((-attested_across, black_across - attested_across, attested_across == 0))
    return int(best_first[0]) + 1
