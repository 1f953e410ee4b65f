"""Every pair of a corpus that shares its difference of hashes with another pair.

Sentences are put in buckets by the low bits of their hash. Two pairs with one difference lie the same number
of buckets apart (their residue), so each residue can be searched alone, in a processor's cache.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paradigmata.analogy.distance import ONE
from paradigmata.analogy.symbols import Strings
from paradigmata.arrays import Hashes, Ints, Numbers
from paradigmata.corpus.hashing import first_with, hash_table, hashes_of, mix, next_with, sieve_bits
from paradigmata.jit import kernel, step

LANES = 8  # differences that are written at once, needed or not, so that no branch depends on a bucket's size
PER_BUCKET = 2  # to 4 sentences

Halves = NDArray[np.uint32]


class Buckets(NamedTuple):
    """The distinct hashes, bucket by bucket. Each stands for a bag: a sentence and any anagrams of it."""

    members: Numbers  # the sentences, bag by bag
    firsts: Ints  # where each bag's begin
    crowded: Ints  # the bags with more than one
    hashes: Hashes
    checks: Halves  # a second, short hash, then padding
    homes: Halves  # each one's bucket
    starts: Halves

    @property
    def residues(self) -> int:
        """A pair and its reverse have opposite residues, so half of them are enough."""
        return (len(self.starts) - 1) // 2 + 1


def buckets_of(strings: Strings) -> Buckets:
    hashes = hashes_of(strings)
    bucket_bits = max(1, (strings.size // PER_BUCKET).bit_length() - 1)
    count = 1 << bucket_bits
    homes = (hashes & np.uint64(count - 1)).astype(np.uint32)
    members = np.lexsort((hashes, homes))
    sorted_hashes = hashes[members]
    firsts = np.flatnonzero(np.diff(sorted_hashes, prepend=~sorted_hashes[:1]))
    bags = members[firsts]  # a sentence of each
    firsts = np.append(firsts, len(members))
    return Buckets(
        members=members.astype(np.int32),
        firsts=firsts,
        crowded=np.flatnonzero(np.diff(firsts) > 1),
        hashes=hashes[bags],
        checks=np.pad(_checks(strings)[bags], (0, LANES)),
        homes=homes[bags],
        starts=np.searchsorted(homes[bags], np.arange(count + 1)).astype(np.uint32),
    )


@kernel
def _checks(strings: Strings) -> Halves:
    """The top half of a hash would not do: what the bottom half borrows would set equal differences apart."""
    checks = np.zeros(len(strings.starts) - 1, np.uint32)
    for number in range(len(checks)):
        for position in range(strings.starts[number], strings.starts[number + 1]):
            checks[number] += np.uint32(mix(np.uint64(strings.symbols[position])) >> np.uint64(32))
    return checks


class Sieve(NamedTuple):
    """Working memory for one residue."""

    differences: Halves  # of the checks, for each pair
    ends: Halves  # where each sentence's pairs end among those
    seen: NDArray[np.uint64]  # a Bloom filter of the differences
    again: NDArray[np.uint64]  # a smaller one, of those that may have come twice
    found: Halves


@kernel
def repeated_pairs(buckets: Buckets, first: int, end: int) -> tuple[Numbers, Hashes]:
    """For these residues, each pair (A, B) whose h(B) - h(A) another pair has too, grouped by that, and that.

    Of a pair and its reverse only one is listed, unless their sentences are anagrams.
    """
    size = len(buckets.hashes)
    count = len(buckets.starts) - 1
    sizes = (buckets.starts[1:] - buckets.starts[:-1]).astype(np.int64)
    most = int(np.sum(sizes * sizes))  # no residue has more pairs than residue 0
    words = 64
    while words * 8 < size * size // count:
        words *= 2
    sieve = Sieve(
        differences=np.empty(most + LANES, np.uint32),
        ends=np.empty(size, np.uint32),
        seen=np.empty(words, np.uint64),
        again=np.empty(words // 32, np.uint64),
        found=np.empty(most + 1, np.uint32),
    )
    rows = [0][:0]  # numba needs to see what an empty list will hold
    for residue in range(first, end):
        total = _subtract(buckets, residue, sieve)
        _note_repeats(total, sieve)
        _note_crowded(buckets, residue, sieve)
        suspects = _suspects(total, sieve)
        pairs = np.empty((suspects, 2), np.int32)
        differences = np.empty(suspects, np.uint64)
        found = _resolve(buckets, residue, sieve, suspects, pairs, differences)
        _list_repeated(buckets, pairs[:found], differences[:found], rows)
    table = np.array(rows).reshape(-1, 3)
    return table[:, :2].astype(np.int32), table[:, 2].astype(np.uint64)


@step
def _subtract(buckets: Buckets, residue: int, sieve: Sieve) -> int:
    """List the difference of checks of each pair with this residue, and count them."""
    checks = buckets.checks
    out = sieve.differences
    last = np.uint64(len(buckets.starts) - 2)
    written = np.uint64(0)
    for a in range(len(buckets.homes)):
        bucket = (np.uint64(buckets.homes[a]) + np.uint64(residue)) & last
        own = checks[a]
        start, stop = np.uint64(buckets.starts[bucket]), np.uint64(buckets.starts[bucket + ONE])
        # All the reads come before the writes, so that they can be one instruction.
        lanes = (
            checks[start],
            checks[start + ONE],
            checks[start + np.uint64(2)],
            checks[start + np.uint64(3)],
            checks[start + np.uint64(4)],
            checks[start + np.uint64(5)],
            checks[start + np.uint64(6)],
            checks[start + np.uint64(7)],
        )
        for lane in range(LANES):
            out[written + np.uint64(lane)] = lanes[lane] - own
        for extra in range(LANES, np.int64(stop - start)):
            out[written + np.uint64(extra)] = checks[start + np.uint64(extra)] - own
        written += stop - start
        sieve.ends[a] = written
    return int(np.int64(written))


@step
def _note_repeats(total: int, sieve: Sieve) -> None:
    differences, _, seen, again, found = sieve
    seen[:] = 0
    again[:] = 0
    count = np.uint64(0)
    last = np.uint64(len(seen) - 1)
    for place in range(total):
        difference = np.uint64(differences[place])
        bits = sieve_bits(difference)
        word = seen[difference & last]
        seen[difference & last] = word | bits
        found[count] = difference  # always written, and kept only if counted, which spares a branch
        count += np.uint64(word & bits == bits)
    for difference in found[:count]:
        _note(np.uint64(difference), again)


@step
def _note(difference: np.uint64, again: NDArray[np.uint64]) -> None:
    again[difference & np.uint64(len(again) - 1)] |= sieve_bits(difference)


@step
def _note_crowded(buckets: Buckets, residue: int, sieve: Sieve) -> None:
    """Two bags that both hold anagrams repeat their difference by themselves."""
    for a in buckets.crowded:
        bucket = (buckets.homes[a] + residue) & (len(buckets.starts) - 2)
        for b in range(buckets.starts[bucket], buckets.starts[bucket + 1]):
            if buckets.firsts[b + 1] - buckets.firsts[b] > 1:
                _note(np.uint64(np.uint32(buckets.checks[b] - buckets.checks[a])), sieve.again)


@step
def _suspects(total: int, sieve: Sieve) -> int:
    """List the places of the differences that were noted, and of a few others."""
    differences, _, _, again, found = sieve
    count = np.uint64(0)
    last = np.uint64(len(again) - 1)
    for place in range(total):
        difference = np.uint64(differences[place])
        bits = sieve_bits(difference)
        if again[difference & last] & bits == bits:
            found[count] = place
            count += ONE
    return int(np.int64(count))


@step
def _resolve(buckets: Buckets, residue: int, sieve: Sieve, suspects: int, pairs: Numbers, differences: Hashes) -> int:
    """Turn the suspects' places into pairs of bags, and whole differences."""
    count = a = 0
    mirrored = 2 * residue % (len(buckets.starts) - 1) == 0  # the residue holds each pair's reverse too
    for place in sieve.found[:suspects]:
        while sieve.ends[min(a + 16, len(sieve.ends) - 1)] <= place:
            a += 16
        while sieve.ends[a] <= place:
            a += 1
        bucket = (buckets.homes[a] + residue) & (len(buckets.starts) - 2)
        stop = buckets.starts[bucket + 1]
        b = np.int64(stop) - np.int64(sieve.ends[a]) + np.int64(place)
        difference = buckets.hashes[b] - buckets.hashes[a]
        if not (mirrored and difference > np.uint64(0) - difference):
            pairs[count, 0], pairs[count, 1] = a, b
            differences[count] = difference
            count += 1
    return count


@kernel
def _list_repeated(buckets: Buckets, pairs: Numbers, differences: Hashes, rows: list[int]) -> None:
    """Append A, B and the difference for each pair of sentences whose difference is repeated, group by group."""
    table = hash_table(differences)
    members, firsts = buckets.members, buckets.firsts
    for first in range(len(pairs)):
        a, b = pairs[first, 0], pairs[first, 1]
        is_repeated = table.chain[first] >= 0 and next_with(table, first) >= 0
        if is_repeated or min(firsts[a + 1] - firsts[a], firsts[b + 1] - firsts[b]) > 1:
            pair = first if first_with(table, differences[first]) == first else -1
            while pair >= 0:
                left, right = pairs[pair, 0], pairs[pair, 1]
                for x in range(firsts[left], firsts[left + 1]):
                    for y in range(firsts[right], firsts[right + 1]):
                        if x != y:
                            rows.append(members[x] + 0)
                            rows.append(members[y] + 0)
                            rows.append(int(np.int64(differences[first])))
                pair = next_with(table, pair)
