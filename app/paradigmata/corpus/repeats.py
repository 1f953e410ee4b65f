"""The exact search for the pairs C : D of a corpus that repeat a ratio A : B.

C must hold what A has over B, and D what B has over A. For whichever needs are rarer, the sentences that meet them are
listed, and each one's partner is looked up by its hash. Ratios whose rarest need (their pivot) is the same share
one pool: the sentences that meet it, with a bitset for each of the commonest features.
"""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from paradigmata.analogy.distance import ONE, Scratch, holds, new_scratch
from paradigmata.analogy.symbols import Strings, Symbols, same, string
from paradigmata.arrays import Flags, Hashes, Ints, Numbers
from paradigmata.corpus.hashing import HALF, HashTable, first_with, may_hold, mix, next_with
from paradigmata.corpus.index import Index, feature_of, frequency_of, highest_symbol
from paradigmata.errors import LimitError
from paradigmata.jit import kernel, step
from paradigmata.parallel import CORES, parallel_map, spans

COPIES = 12  # bits of a pivot that count copies; the rest are its symbol
ANY = 0  # the pivot of a side that needs nothing
NO_LEADS = np.zeros(0, np.bool_)


class Limits(NamedTuple):
    analogies: int
    effort: int  # in steps of about a nanosecond


FULL = Limits(analogies=500_000, effort=40_000_000_000)


class Needs(NamedTuple):
    """For each ratio, what its scanned side must hold."""

    pivots: Ints  # the rarest feature
    masks: Hashes  # the feature bits of the others
    offsets: Hashes  # from its hash to its partner's
    of_d: Flags  # whether the side is D


class Pool(NamedTuple):
    """Working memory for the sentences that have one pivot."""

    entries: Hashes  # the low half of each one's hash, above its number
    bitsets: Hashes  # one for each feature bit, end to end
    survivors: Hashes
    places: Numbers
    picks: Hashes  # entries


class Query(NamedTuple):
    lefts: Strings
    rights: Strings
    ratios: Ints  # rows of a left and a right term
    leads: Flags


def repeats(
    index: Index, lefts: Strings, rights: Strings, ratios: Ints, leads: Flags = NO_LEADS, limits: Limits = FULL
) -> Ints:
    """Rows (ratio, C, D): the corpus's pairs that form a non-trivial analogy with each ratio.

    The right terms are the left ones or, with `leads`, the corpus's own. Two leads are then met in one order only.
    """
    if not len(ratios):
        return np.empty((0, 3), np.int64)
    query = Query(lefts, rights, ratios, leads)
    highest = highest_symbol(index, lefts)
    parts = parallel_map(lambda part: _needs(index, lefts, rights, ratios[part], highest), spans(len(ratios), 5000))
    needs = Needs(*map(np.concatenate, zip(*parts, strict=True)))
    count = min(24, 1 + len(ratios) * index.strings.size // 4_000_000, 2 * CORES + len(ratios) // 1000)
    turns = np.array_split(np.argsort(needs.pivots), count)
    # The threads share what effort is left, and how many rows each has found.
    effort = np.array([limits.effort])
    counts = [0]

    def search(turn: Ints) -> Ints:
        found, spent = _search(
            index, query, needs, turn, highest, Limits(limits.analogies - sum(counts), int(effort[0]))
        )
        effort[0] -= spent
        counts.append(len(found))
        if effort[0] < 0 or sum(counts) > limits.analogies:
            raise LimitError(
                f"The search stopped: the seed has over {limits.analogies:,} analogies, or the corpus too many strings "
                "made of the same few symbols. Narrow the corpus with a filter, or compare it by words."
            )
        return found

    return np.concatenate(parallel_map(search, turns))


@kernel
def _needs(index: Index, lefts: Strings, rights: Strings, ratios: Ints, highest: int) -> Needs:
    size = len(ratios)
    needs = Needs(
        pivots=np.empty(size, np.int64),
        masks=np.empty(size, np.uint64),
        offsets=np.empty(size, np.uint64),
        of_d=np.empty(size, np.bool_),
    )
    _fill_needs(index, lefts, rights, ratios, np.zeros(highest + 1, np.int64), needs)
    return needs


@step
def _fill_needs(index: Index, lefts: Strings, rights: Strings, ratios: Ints, surplus: Ints, needs: Needs) -> None:
    for ratio in range(len(ratios)):
        a = string(lefts, ratios[ratio, 0])
        b = string(rights, ratios[ratio, 1])
        offset = np.uint64(0)
        for symbol in b:
            surplus[symbol] += 1
            offset += mix(np.uint64(symbol))
        for symbol in a:
            surplus[symbol] -= 1
            offset -= mix(np.uint64(symbol))
        c_share, c_pivot, c_mask = _side(index, a, surplus, -1)
        d_share, d_pivot, d_mask = _side(index, b, surplus, 1)
        is_d = d_share < c_share
        needs.of_d[ratio] = is_d
        needs.pivots[ratio] = d_pivot if is_d else c_pivot
        needs.masks[ratio] = d_mask if is_d else c_mask
        needs.offsets[ratio] = np.uint64(0) - offset if is_d else offset


@step
def _side(index: Index, term: Symbols, surplus: Ints, sign: int) -> tuple[float, int, np.uint64]:
    """The share of sentences that would hold the term's surplus, were features independent; its pivot and mask."""
    built = index.postings[0]
    share = 1.0
    mask = np.uint64(0)
    pivot = ANY
    pivot_bit = np.uint64(0)
    pivot_frequency = built.size + 1
    for symbol in term:
        copies = sign * surplus[symbol]
        if copies > 0:
            surplus[symbol] = 0
            feature = feature_of(built, symbol, copies)
            frequency = frequency_of(built, feature)
            bit = index.feature_bits[feature]
            share *= frequency / max(1, built.size)
            mask |= bit
            if frequency < pivot_frequency:
                pivot = (symbol << COPIES) | copies
                pivot_bit = bit
                pivot_frequency = frequency
    return share, pivot, mask & ~pivot_bit


@kernel
def _search(index: Index, query: Query, needs: Needs, turns: Ints, highest: int, limits: Limits) -> tuple[Ints, int]:
    """The rows for these ratios, and the effort spent. It stops early once that or the rows are past their limit."""
    size = len(index.signatures)
    words = size // 64 + 1
    entries, bitsets, picks = np.empty((3, 64 * words), np.uint64)  # only the pages that are written take memory
    pool = Pool(entries, bitsets, np.empty(words, np.uint64), np.empty(words, np.int32), picks)
    found = np.empty((max(0, limits.analogies) + 1, 3), np.int32)
    count, left = _fill(index, query, needs, turns, pool, new_scratch(highest), limits.effort, found)
    return found[:count].astype(np.int64), limits.effort - left


@step
def _fill(
    index: Index, query: Query, needs: Needs, turns: Ints, pool: Pool, scratch: Scratch, effort: int, found: Numbers
) -> tuple[int, int]:
    table = index.table
    count = size = 0
    for turn in range(len(turns)):
        ratio = turns[turn]
        if turn == 0 or needs.pivots[ratio] != needs.pivots[turns[turn - 1]]:
            size = _fill_pool(index, needs.pivots[ratio], _shared_bits(needs, turns[turn:]), pool)
        a = string(query.lefts, query.ratios[ratio, 0])
        b = string(query.rights, query.ratios[ratio, 1])
        if same(a, b):
            continue
        words = _intersect(pool, size, needs.masks[ratio])
        picked = _pick(pool, words)
        effort -= picked
        offset = needs.offsets[ratio]
        sifted = _sift(table, offset, pool.picks[:picked])
        for entry in pool.picks[:sifted]:
            scanned = int(np.int64(np.uint32(entry)))
            other = first_with(table, table.hashes[scanned] + offset)
            while other >= 0:
                c, d = (other, scanned) if needs.of_d[ratio] else (scanned, other)
                other = next_with(table, other)
                c_term, d_term = string(index.strings, c), string(index.strings, d)
                length = len(a) + len(d_term)
                effort -= 10 * (100 + length * (8 + length // 32))
                if effort < 0 or count == len(found):
                    return count, effort
                met_already = len(query.leads) > 0 and query.leads[c] and c < query.ratios[ratio, 1]
                if not met_already and not same(a, c_term) and holds(a, b, c_term, d_term, scratch):
                    found[count, 0], found[count, 1], found[count, 2] = ratio, c, d
                    count += 1
    return count, effort


@step
def _shared_bits(needs: Needs, turns: Ints) -> np.uint64:
    """Those that all the ratios with the first one's pivot need."""
    feature_bits = ~np.uint64(0)
    for ratio in turns:
        if needs.pivots[ratio] != needs.pivots[turns[0]]:
            break
        feature_bits &= needs.masks[ratio]
    return feature_bits


@step
def _fill_pool(index: Index, pivot: int, feature_bits: np.uint64, pool: Pool) -> int:
    """Gather the sentences that have the pivot and the feature bits, and count them."""
    count = np.uint64(0)
    for run in index.postings:
        symbol, copies = pivot >> COPIES, pivot & ((1 << COPIES) - 1)
        feature = feature_of(run, symbol, copies) if pivot != ANY else -1
        members = run.members[run.starts[feature] :]
        for place in range(run.size if pivot == ANY else frequency_of(run, feature)):
            number = np.uint32(run.first + place if pivot == ANY else members[place])
            pool.entries[count] = number
            count += np.uint64(index.signatures[number] & feature_bits == feature_bits)
    size = int(np.int64(count))
    words = (size + 63) // 64
    for place in range(size):
        entry = pool.entries[place]
        pool.entries[place] |= index.table.hashes[entry] << HALF
        pool.bitsets[np.uint64((place & 63) * words + (place >> 6))] = index.signatures[entry]
    _transpose(pool.bitsets, words)
    return size


@step
def _transpose(rows: Hashes, width: int) -> None:
    """In each column of 64 rows, exchange bit i of row j with bit j of row i, by halves."""
    half = 32
    low = np.uint64(0xFFFFFFFF)
    while half:
        for row in range(64):
            if not row & half:
                upper, lower = rows[row * width :], rows[(row + half) * width :]
                for column in range(width):
                    change = (upper[column] >> np.uint64(half) ^ lower[column]) & low
                    upper[column] ^= change << np.uint64(half)
                    lower[column] ^= change
        half >>= 1
        low ^= low << np.uint64(half)


@step
def _intersect(pool: Pool, size: int, mask: np.uint64) -> int:
    """Set the survivors' bit for each sentence of the pool that has every bit of the mask. Returns the words used."""
    words = (size + 63) // 64
    survivors = pool.survivors[:words]
    survivors[:] = ~np.uint64(0)
    if size & 63:
        survivors[words - 1] = (ONE << np.uint64(size & 63)) - ONE
    while mask:
        bitset = pool.bitsets[np.int64(trailing_zeros(mask)) * words :]
        for word in range(words):
            survivors[word] &= bitset[word]
        mask &= mask - ONE
    return words


@step
def _pick(pool: Pool, width: int) -> int:
    """List the survivors' entries: one from each word in each round, so that no branch is mispredicted."""
    words, places = pool.survivors, pool.places
    live = np.uint64(0)  # how many words still have a survivor
    count = np.uint64(0)
    for place in range(width):
        word = words[place]
        words[live], places[live] = word, 64 * place
        live += np.uint64(word != 0)
    while live:
        still = np.uint64(0)
        for turn in range(live):
            word, place = words[turn], places[turn]
            pool.picks[count + turn] = pool.entries[np.uint64(np.uint32(place)) + trailing_zeros(word)]
            word &= word - ONE
            words[still], places[still] = word, place
            still += np.uint64(word != 0)
        count += live
        live = still
    return int(np.int64(count))


@step
def _sift(table: HashTable, offset: np.uint64, picks: Hashes) -> int:
    """Move to the front the picks whose hash plus the offset may be in the table, and count them."""
    kept = np.uint64(0)
    for entry in picks:
        if may_hold(table, (entry >> HALF) + offset):
            picks[kept] = entry
            kept += ONE
    return int(np.int64(kept))
