"""The analogies of one seed: all of them, or quickly most."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from paradigmata.analogy.symbols import Strings, Symbols
from paradigmata.arrays import Flags, Ints
from paradigmata.corpus.grams import Grams
from paradigmata.corpus.index import Index, feature_of, frequency_of, members_of
from paradigmata.corpus.quick_repeats import Query, near_sentences, quick_repeats
from paradigmata.corpus.repeats import FULL, Limits, repeats
from paradigmata.errors import LimitError
from paradigmata.jit import kernel
from paradigmata.parallel import parallel_map

# A search that need not be exact still is, where that is as quick: in a small corpus, or one with many kinds of symbol.
SMALL, MANY_SYMBOLS = 25_000, 1000
BRIEF = Limits(analogies=20_000, effort=40_000_000)
SHARE, MOST_LEADS = 0.35, 3000  # of the seed's triples that a lead of the quick search has; and of those leads
CHECKS, FEWEST_CHECKS = 200_000, 400  # of the definition: about so many in one quick search, and for each ratio
SHORT_SCAN, LONG_SCANS = 4000, 60_000_000
PARTS = 4  # of a quick search. It is fixed, so that the results do not depend on the machine.


def seed_analogies(index: Index, seed: Strings, limits: Limits = FULL) -> Ints:
    """Rows (B, C, D) of sentence numbers: every non-trivial analogy of the seed once, with B ≤ C.

    The time grows with the square of the corpus.
    """
    leads = _leads(index, seed.symbols[:-1])
    numbers = np.flatnonzero(leads)
    return _in_order(repeats(index, seed, index.strings, _from_seed(numbers), leads, limits), numbers)


def most_analogies(index: Index, grams: Callable[[], Grams], seed: Strings) -> Ints:
    """The same rows, but perhaps only those whose B or C is near the seed. It is never refused."""
    if is_quick_to_search(index):
        with suppress(LimitError):
            return seed_analogies(index, seed, BRIEF)
    return quick_analogies(index, grams(), seed)


def quick_analogies(index: Index, grams: Grams, seed: Strings) -> Ints:
    near = near_sentences(index, grams, seed.symbols[:-1], SHARE, MOST_LEADS)
    checks = FEWEST_CHECKS + CHECKS // np.arange(1, len(near) + 1)
    found = _in_order(_quickly(index, grams, seed, index.strings, _from_seed(near), checks, BRIEF.analogies), near)
    is_first = np.ones(len(found), np.bool_)  # an analogy is found twice if both its B and its C are near
    is_first[1:] = (found[1:] != found[:-1]).any(axis=1)
    return found[is_first]


def most_repeats(index: Index, grams: Callable[[], Grams], terms: Strings, ratios: Ints) -> Ints:
    """As `repeats` gives them for ratios among the terms, but perhaps not all. It is never refused."""
    if is_quick_to_search(index):
        with suppress(LimitError):
            return repeats(index, terms, terms, ratios, limits=BRIEF)
    checks = np.full(len(ratios), max(FEWEST_CHECKS, CHECKS // (len(ratios) + 1)))
    return _quickly(index, grams(), terms, terms, ratios, checks, CHECKS)


def is_quick_to_search(index: Index) -> bool:
    return len(index.signatures) <= SMALL or len(index.postings[0].starts) > MANY_SYMBOLS


def _quickly(
    index: Index, grams: Grams, lefts: Strings, rights: Strings, ratios: Ints, checks: Ints, most: int
) -> Ints:
    # A change of one common letter makes for a long scan, which only the first ratios are worth.
    scans = SHORT_SCAN + LONG_SCANS // np.arange(1, len(ratios) + 1) ** 2

    def search(part: int) -> Ints:
        query = Query(lefts, rights, *(each[part::PARTS].copy() for each in (ratios, checks, scans)))
        found = quick_repeats(index, grams, query, most // 2)
        found[:, 0] = found[:, 0] * PARTS + part
        return found

    return np.concatenate(parallel_map(search, range(PARTS)))


def _from_seed(numbers: Ints) -> Ints:
    return np.column_stack([np.zeros_like(numbers), numbers])


def _in_order(found: Ints, leads: Ints) -> Ints:
    found[:, 0] = leads[found[:, 0]]  # each ratio's lead, which is a B
    found[:, :2].sort(axis=1)
    b, c, d = found.T
    return found[np.lexsort((d, c, b))]


@kernel
def _leads(index: Index, seed: Symbols) -> Flags:
    """A small set of sentences that holds the B or the C of every analogy of the seed.

    For each symbol, B or C holds at least half of the seed's copies. So of any odd number of
    symbols, one of the two does so for the majority.
    """
    size = len(index.table.hashes)
    symbols, halves, frequencies = np.empty((3, len(seed)), np.int64)
    distinct = 0
    for position in range(len(seed)):
        if seed[position] not in seed[:position]:
            copies = np.sum(seed == seed[position])
            symbols[distinct] = seed[position]
            halves[distinct] = (copies + 1) // 2
            built = index.postings[0]
            frequencies[distinct] = frequency_of(built, feature_of(built, symbols[distinct], halves[distinct]))
            distinct += 1
    leads = np.ones(size, np.bool_)
    votes = np.zeros(size, np.uint8)
    for voters in range(1, min(distinct, 9) + 1):
        rarest = np.argmin(frequencies[:distinct])
        frequencies[rarest] = size + 1
        for run in index.postings:
            feature = feature_of(run, symbols[rarest], halves[rarest])
            if feature >= 0:
                for number in members_of(run, feature):
                    votes[number] += 1
        if voters % 2:
            majority = votes > np.uint8(voters // 2)
            if np.count_nonzero(majority) < np.count_nonzero(leads):
                leads = majority
    return leads
