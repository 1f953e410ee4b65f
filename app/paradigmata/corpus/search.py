"""The exact search for the pairs C : D of a corpus that repeat a ratio A : B."""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from paradigmata.analogy.distance import ONE, Slate, holds, new_slate
from paradigmata.analogy.symbols import Ints, Strings, Symbols, same, string
from paradigmata.corpus.index import (
    HashTable,
    Index,
    Numbers,
    Postings,
    feature_of,
    first_with,
    frequency_of,
    hash_of,
    highest_symbol,
    may_hold,
    members_of,
    next_with,
)
from paradigmata.errors import LimitError
from paradigmata.jit import kernel, step
from paradigmata.parallel import parallel_map

MAX_ANALOGIES = 500_000
MAX_EFFORT = 4_000_000_000  # in steps of about a nanosecond
RAREST = 8  # how many of the features that a term must have are intersected
PARTS = 8


class Scan(NamedTuple):
    """Working memory for one thread."""

    slate: Slate
    needs: Ints  # [side, n]: the rarest features that C (side 0) or D (side 1) must have, rarest first
    need_counts: Ints
    survivors: NDArray[np.uint64]
    places: Numbers
    candidates: Numbers


def seed_analogies(index: Index, seed: Strings) -> Ints:
    """Rows (B, C, D) of sentence numbers: every non-trivial analogy of the seed once, with B ≤ C."""
    leads = _leads(index, string(seed, 0))
    numbers = np.flatnonzero(leads)
    found = _search(index, seed, index.strings, np.column_stack([np.zeros_like(numbers), numbers]), leads)
    found[:, 0] = numbers[found[:, 0]]
    found[:, :2].sort(axis=1)
    return found[np.lexsort(found.T[::-1])]


def repeats(index: Index, terms: Strings, ratios: Ints) -> Ints:
    """Rows (ratio, C, D): the corpus's pairs that form a non-trivial analogy with each ratio of two terms."""
    return _search(index, terms, terms, ratios, np.zeros(0, np.bool_))


def _search(index: Index, lefts: Strings, rights: Strings, ratios: Ints, leads: NDArray[np.bool_]) -> Ints:
    parts = min(PARTS, 1 + len(ratios) * index.strings.size // 2_000_000)
    highest = highest_symbol(index, lefts)  # the right terms are these or the corpus's own

    def search_part(part: int) -> Ints:
        found, finished = _repeats(index, lefts, rights, ratios, leads, part, parts, highest)
        if not finished:
            raise _too_many()
        return found

    found = np.concatenate(parallel_map(search_part, range(parts)))
    if len(found) > MAX_ANALOGIES:
        raise _too_many()
    return found


def _too_many() -> LimitError:
    return LimitError(
        f"The search stopped: the seed has over {MAX_ANALOGIES:,} analogies, or the corpus too many strings "
        "made of the same few symbols. Narrow the corpus with a filter."
    )


@kernel
def _leads(index: Index, seed: Symbols) -> NDArray[np.bool_]:
    """A small set of sentences that holds the B or the C of every analogy of the seed.

    For each symbol, B or C holds at least half of the seed's copies. So of any odd number of
    symbols, one of the two does so for the majority.
    """
    size = len(index.table.hashes)
    symbols, halves, frequencies = np.empty((3, len(seed)), np.int64)
    distinct = 0
    for position in range(len(seed)):
        if seed[position] not in seed[:position]:
            symbols[distinct], halves[distinct] = seed[position], (np.sum(seed == seed[position]) + 1) // 2
            built = index.postings[0]
            frequencies[distinct] = frequency_of(built, feature_of(built, symbols[distinct], halves[distinct]))
            distinct += 1
    leads, votes = np.ones(size, np.bool_), np.zeros(size, np.uint8)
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


@kernel
def _repeats(
    index: Index,
    lefts: Strings,
    rights: Strings,
    ratios: Ints,
    leads: NDArray[np.bool_],
    part: int,
    parts: int,
    highest: int,
) -> tuple[Ints, bool]:
    """Rows (ratio, C, D) for this part of the ratios, and whether the limits let it finish.

    With `leads`, the right terms are the corpus's own, and a pair of leads is met in one order only.
    """
    size = len(index.table.hashes)
    words = size // 64 + 1
    scan = Scan(
        new_slate(highest),
        np.empty((2, RAREST + 1), np.int64),
        np.empty(2, np.int64),
        np.empty(words, np.uint64),
        np.empty(words, np.int32),
        np.empty(size, np.int32),
    )
    found = np.empty((MAX_ANALOGIES + 1, 3), np.int32)  # only the pages that are written take memory
    count = _fill(
        index, lefts, rights, ratios, leads, range(part, len(ratios), parts), MAX_EFFORT // parts, scan, found
    )
    return found[: max(count, 0)].astype(np.int64), count >= 0


@step
def _fill(
    index: Index,
    lefts: Strings,
    rights: Strings,
    ratios: Ints,
    leads: NDArray[np.bool_],
    turns: range,
    effort: int,
    scan: Scan,
    found: Numbers,
) -> int:
    table, count = index.table, 0
    for ratio in turns:
        a, b = string(lefts, ratios[ratio, 0]), string(rights, ratios[ratio, 1])
        if same(a, b):
            continue
        scanning_d = _choose_side(index.postings[0], a, b, scan)
        candidates = _gather(index.postings[0], scanning_d, scan, 0)
        if index.postings[1].size:
            _choose_side(index.postings[1], a, b, scan)
            candidates = _gather(index.postings[1], scanning_d, scan, candidates)
        effort -= candidates
        offset = hash_of(a) - hash_of(b) if scanning_d else hash_of(b) - hash_of(a)
        for scanned in scan.candidates[: _sift(table, offset, scan.candidates[:candidates])]:
            other = first_with(table, table.hashes[scanned] + offset)
            while other >= 0:
                c, d = (other, scanned + 0) if scanning_d else (scanned + 0, other)
                other = next_with(table, other)
                c_term, d_term = string(index.strings, c), string(index.strings, d)
                length = len(a) + len(d_term)
                effort -= 100 + length * (8 + length // 32)
                if effort < 0 or count == len(found):
                    return -1
                met_already = len(leads) > 0 and leads[c] and c < ratios[ratio, 1]
                if not met_already and not same(a, c_term) and holds(a, b, c_term, d_term, scan.slate):
                    found[count, 0], found[count, 1], found[count, 2] = ratio, c, d
                    count += 1
    return count


@step
def _choose_side(postings: Postings, a: Symbols, b: Symbols, scan: Scan) -> bool:
    """List what C and D must hold (C what A has over B, D the converse), and say if D's needs are rarer."""
    surplus = scan.slate.by_symbol
    for symbol in b:
        surplus[symbol] += 1
    for symbol in a:
        surplus[symbol] -= 1
    scan.need_counts[:] = 0
    for term in (a, b):
        for symbol in term:
            copies = surplus[symbol]
            if copies:
                surplus[symbol] = 0
                _add_need(postings, int(copies > 0), feature_of(postings, symbol, abs(copies)), scan)
    return _share(postings, 1, scan) < _share(postings, 0, scan)


@step
def _add_need(postings: Postings, side: int, feature: int, scan: Scan) -> None:
    needs, place, frequency = scan.needs, scan.need_counts[side], frequency_of(postings, feature)
    scan.need_counts[side] = min(place + 1, RAREST)
    while place and frequency_of(postings, needs[side, place - 1]) > frequency:
        needs[side, place] = needs[side, place - 1]
        place -= 1
    needs[side, place] = feature


@step
def _share(postings: Postings, side: int, scan: Scan) -> float:
    """The share of sentences expected to meet a side's needs, were features independent."""
    share = 1.0
    for need in range(scan.need_counts[side]):
        share *= frequency_of(postings, scan.needs[side, need]) / max(1, postings.size)
    return share


@step
def _gather(postings: Postings, scanning_d: bool, scan: Scan, count: int) -> int:
    """Append to the candidates every sentence that meets the side's needs, and perhaps others."""
    side, candidates = int(scanning_d), scan.candidates
    last, rows, bitsets = scan.need_counts[side] - 1, postings.bitset_rows, postings.bitsets
    if last < 0:
        for number in range(postings.size):
            candidates[count + number] = postings.first + number
        return count + postings.size
    needs = scan.needs[side]
    if needs[0] < 0:
        return count
    if rows[needs[0]] < 0:
        for number in members_of(postings, needs[0]):
            candidates[count] = number
            count += 1
        return count
    survivors = scan.survivors[: bitsets.shape[1]]
    for need in range(0, last + 1, 4):  # four at a time, to pass over the survivors less often
        w, x = bitsets[rows[needs[need]]], bitsets[rows[needs[min(need + 1, last)]]]
        y, z = bitsets[rows[needs[min(need + 2, last)]]], bitsets[rows[needs[min(need + 3, last)]]]
        if need:
            for word in range(len(survivors)):
                survivors[word] &= w[word] & x[word] & y[word] & z[word]
        else:
            for word in range(len(survivors)):
                survivors[word] = w[word] & x[word] & y[word] & z[word]
    return _append_bits(survivors, postings.first, scan, count)


@step
def _append_bits(words: NDArray[np.uint64], first: int, scan: Scan, count: int) -> int:
    """Append the numbers of the set bits: one from each word in each round, so that no branch is mispredicted."""
    places, live = scan.places, np.uint64(0)
    for place in range(len(words)):
        word = words[place]
        words[live], places[live] = word, place
        live += np.uint64(word != 0)
    while live:
        still = np.uint64(0)
        for turn in range(live):
            word, place = words[turn], places[turn]
            scan.candidates[np.uint64(count) + turn] = first + 64 * place + trailing_zeros(word)
            word &= word - ONE
            words[still], places[still] = word, place
            still += np.uint64(word != 0)
        count += int(np.int64(live))
        live = still
    return count


@step
def _sift(table: HashTable, offset: np.uint64, candidates: Numbers) -> int:
    """Move to the front the candidates whose hash plus the offset may be in the table, and count them."""
    kept = np.uint64(0)
    for number in candidates:
        candidates[kept] = number
        kept += np.uint64(may_hold(table, table.hashes[np.uint32(number)] + offset))
    return int(np.int64(kept))
