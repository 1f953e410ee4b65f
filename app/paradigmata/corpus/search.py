"""The analogies of one seed."""

import numpy as np

from paradigmata.analogy.distance import distance, new_scratch
from paradigmata.analogy.symbols import Strings, Symbols, string
from paradigmata.arrays import Flags, Ints
from paradigmata.corpus.index import Index, feature_of, frequency_of, highest_symbol, members_of
from paradigmata.corpus.repeats import repeats
from paradigmata.jit import kernel

# Budgets, in leads times sentences. Among 100,000 sentences, the first lets every search finish.
QUICK, GLANCE = 6_000_000_000, 100_000_000
FEWEST_LEADS = 100


def seed_analogies(index: Index, seed: Strings, budget: int | None) -> Ints:
    """Rows (B, C, D) of sentence numbers: every non-trivial analogy of the seed once, with B ≤ C.

    Finding them all takes time that grows with the square of the corpus. A search that would pass its budget gives
    only those whose B or C is near the seed.
    """
    leads = _leads(index, seed.symbols[:-1])
    numbers = np.flatnonzero(leads)
    if budget and len(numbers) > max(budget // max(len(leads), 1), FEWEST_LEADS):
        most = max(budget // len(leads) // 10, FEWEST_LEADS)  # the nearest leads cost several times the average
        farthest = np.argpartition(_distances(index, seed, numbers), most)[most:]
        leads[numbers[farthest]] = False
        numbers = np.flatnonzero(leads)
    ratios = np.column_stack([np.zeros_like(numbers), numbers])  # seed : lead
    found = repeats(index, seed, index.strings, ratios, leads)
    found[:, 0] = numbers[found[:, 0]]  # each ratio's lead, which is a B
    found[:, :2].sort(axis=1)
    b, c, d = found.T
    return found[np.lexsort((d, c, b))]


@kernel
def _distances(index: Index, seed: Strings, numbers: Ints) -> Ints:
    scratch = new_scratch(highest_symbol(index, seed))
    distances = np.empty_like(numbers)
    for place in range(len(numbers)):
        distances[place] = distance(string(seed, 0), string(index.strings, numbers[place]), scratch)
    return distances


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
