"""The quick search for the pairs C : D of a corpus that repeat a ratio A : B.

In nearly every analogy that means something, what A has over B stands in C as it does in A, and so for B and D. So
only the sentences with the rarest gram of either part are tried. All that is found is checked by the definition. What
is missed is mostly there by chance, as when the same letters are scattered over other words.
"""

from typing import NamedTuple

import numpy as np

from paradigmata.analogy.distance import ONE, Scratch, holds, new_scratch
from paradigmata.analogy.symbols import Strings, Symbols, same, shared_prefix, shared_suffix, string
from paradigmata.arrays import Ints, Numbers
from paradigmata.corpus.grams import Grams, bucket_of, members_in, triple_at
from paradigmata.corpus.hashing import first_with, hash_of, may_hold, next_with
from paradigmata.corpus.index import Index, feature_of, frequency_of, highest_symbol
from paradigmata.jit import kernel, step

EVERY, SYMBOL, PAIR, TRIPLE = range(4)  # the kinds of list that can be scanned
MARKS = 1 << 12  # places for the triples of one term


class Scan(NamedTuple):
    """A list of sentences, by its place among those of its kind."""

    size: int
    kind: int
    start: int


class Query(NamedTuple):
    lefts: Strings
    rights: Strings
    ratios: Ints  # rows of a left and a right term
    most_checks: Ints  # for each ratio. In a dense corpus, this is what ends its search.
    longest_scans: Ints  # for each ratio. One whose list is longer is passed over.


@kernel
def quick_repeats(index: Index, grams: Grams, query: Query, most: int) -> Ints:
    """Rows (ratio, C, D), in the order of the ratios, and `most` of them at most."""
    found = np.empty((min(most, int(query.most_checks.sum())), 3), np.int32)
    scratch = new_scratch(highest_symbol(index, query.lefts))
    marks = np.zeros(MARKS, np.int64)
    count = 0
    for ratio in range(len(query.ratios)):
        if count < len(found):
            count = _search(index, grams, query, ratio, scratch, marks, found, count)
    return found[:count].astype(np.int64)


@step
def _search(
    index: Index, grams: Grams, query: Query, ratio: int, scratch: Scratch, marks: Ints, found: Numbers, count: int
) -> int:
    a, b = string(query.lefts, query.ratios[ratio, 0]), string(query.rights, query.ratios[ratio, 1])
    if same(a, b):
        return count
    of_c = _rarest(index, grams, a, b, scratch, marks, 2 * ratio + 1)
    of_d = _rarest(index, grams, b, a, scratch, marks, 2 * ratio + 2)
    is_d = of_d.size < of_c.size
    size, kind, start = of_d if is_d else of_c
    if size > query.longest_scans[ratio]:
        return count
    offset = hash_of(a) - hash_of(b) if is_d else hash_of(b) - hash_of(a)
    members = grams.triples.members if kind == TRIPLE else grams.pairs.members
    members = (index.postings[0].members if kind == SYMBOL else members)[start:]
    table, checks = index.table, query.most_checks[ratio]
    for place in range(size + len(table.hashes) - grams.size):
        scanned = np.uint32(grams.size + place - size if place >= size else place if kind == EVERY else members[place])
        if not may_hold(table, table.hashes[scanned] + offset):
            continue
        other = first_with(table, table.hashes[scanned] + offset)
        while other >= 0:
            c, d = (other, int(scanned) + 0) if is_d else (int(scanned) + 0, other)
            other = next_with(table, other)
            c_term = string(index.strings, c)
            if not same(a, c_term) and holds(a, b, c_term, string(index.strings, d), scratch):
                found[count, 0], found[count, 1], found[count, 2] = ratio, c, d
                count += 1
            checks -= 1
            if checks <= 0 or count == len(found):
                return count
    return count


@step
def _rarest(
    index: Index, grams: Grams, term: Symbols, other: Symbols, scratch: Scratch, marks: Ints, mark: int
) -> Scan:
    """The shortest list of sentences that have a symbol or a gram which the term has and the other lacks."""
    # Both ends are measured on the whole, so what is left is changed wherever an insertion is taken to begin.
    first, last = shared_prefix(term, other), shared_suffix(term, other)
    best = _rarest_symbol(index, grams, term, other, scratch)
    for middle in range(first + 1, len(other) - last - 1):
        marks[triple_at(other, middle, MARKS)] = mark
    buckets, end = len(grams.pairs.starts) - 1, len(term) - last
    run = 0  # of symbols up to this one that are in no triple of the other's changed part
    shared_until = 0
    for place in range(first, end):
        if place + 2 < end and marks[triple_at(term, place + 1, MARKS)] == mark:
            shared_until = place + 3
        run = 0 if place < shared_until else run + 1
        if run > 1:
            lists = grams.triples if run > 2 else grams.pairs
            bucket = bucket_of(np.uint32(term[place - 2] if run > 2 else 0), term[place - 1], term[place], buckets)
            size = lists.starts[bucket + ONE] - lists.starts[bucket]
            if size < best.size:
                best = Scan(size, TRIPLE if run > 2 else PAIR, lists.starts[bucket])
    return best


@step
def _rarest_symbol(index: Index, grams: Grams, term: Symbols, other: Symbols, scratch: Scratch) -> Scan:
    built, surplus = index.postings[0], scratch.by_symbol
    best = Scan(grams.size, EVERY, 0)
    for symbol in term:
        surplus[symbol] += 1
    for symbol in other:
        surplus[symbol] -= 1
    for symbol in term:
        if surplus[symbol] > 0:
            feature = feature_of(built, symbol, surplus[symbol])
            if frequency_of(built, feature) < best.size:
                best = Scan(frequency_of(built, feature), SYMBOL, built.starts[max(feature, 0)])
        surplus[symbol] = 0
    for symbol in other:
        surplus[symbol] = 0
    return best


@kernel
def near_sentences(index: Index, grams: Grams, seed: Symbols, share: float, most: int) -> Ints:
    """Those that have that share of the seed's triples, and those that were added later. The nearest come first."""
    votes = np.zeros(len(index.table.hashes), np.uint8)
    stride = len(seed) // 64 + 1
    total = 0
    for middle in range(0, len(seed), stride):
        total += 1
        for number in members_in(grams.triples, triple_at(seed, middle, len(grams.triples.starts) - 1)):
            votes[np.uint32(number)] += 1
    votes[grams.size :] = total // 2 + 1
    near = np.flatnonzero(votes >= np.uint8(max(1, int(share * total))))
    starts = index.strings.starts
    lengths = (starts[near + 1] - starts[near]) // stride
    # Twice the triples that the two share, less all that each has: as in a distance, but without their order.
    remoteness = np.minimum(lengths + total - 2 * votes[near].astype(np.int64), 250).clip(0, 250)
    places = np.zeros(252, np.int64)
    for each in remoteness:
        places[each + 1] += 1
    places = np.cumsum(places)
    ordered = np.empty(len(near), np.int64)
    for place in range(len(near)):
        ordered[places[remoteness[place]]] = near[place]
        places[remoteness[place]] += 1
    return ordered[:most]
