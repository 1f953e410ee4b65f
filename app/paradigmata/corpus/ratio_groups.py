"""Groups of ratios that make the same change, and the analogies and clusters within them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paradigmata.analogy.distance import (
    ONE,
    Scratch,
    count_bits,
    covers,
    difference,
    distance,
    equally_far,
    new_scratch,
)
from paradigmata.analogy.symbols import Strings, highest_of, string
from paradigmata.arrays import Flags, Hashes, Ints, Numbers
from paradigmata.errors import LimitError
from paradigmata.jit import inlined, kernel, step

Bits = NDArray[np.uint64]


class RatioGroups(NamedTuple):
    """In each group all ratios have the same difference of symbols and the same distance."""

    ratios: Numbers  # rows of (A, B)
    starts: Ints
    of_anagrams: Flags  # such a group holds the reverse of each of its ratios too
    # For each group, a square of bits whose rows are padded to whole words: which two ratios form an analogy.
    links: Bits
    link_starts: Ints


class Cliques(NamedTuple):
    ratios: Numbers
    starts: Ints
    is_main: Flags  # whether it is the first, and so about the largest, of its group


@inlined
def _square(groups: RatioGroups, number: int) -> Bits:
    size = groups.starts[number + 1] - groups.starts[number]
    words = groups.links[groups.link_starts[number] : groups.link_starts[number + 1]]
    return words.reshape(size, (size + 63) // 64)


@kernel
def link(strings: Strings, pairs: Numbers, differences: Hashes) -> RatioGroups:
    """Split the pairs with equal differences into groups by the definition, and test every two ratios of each group."""
    scratch = new_scratch(highest_of(strings))
    ratios = np.empty_like(pairs)
    starts = np.zeros(len(pairs) + 1, np.int64)
    of_anagrams = np.empty(len(pairs), np.bool_)
    unlinked = RatioGroups(ratios, starts, of_anagrams, differences, starts)  # the last two only stand in for links
    count = _split(strings, pairs.copy(), differences, scratch, unlinked)
    sizes = np.diff(starts[: count + 1])
    link_starts = np.zeros(count + 1, np.int64)
    link_starts[1:] = np.cumsum(sizes * ((sizes + 63) // 64))
    links = np.zeros(link_starts[-1], np.uint64)
    groups = RatioGroups(ratios[: starts[count]], starts[: count + 1], of_anagrams[:count], links, link_starts)
    for number in range(count):
        _test(strings, ratios[starts[number] : starts[number + 1]], _square(groups, number), scratch)
    return groups


@step
def _split(strings: Strings, pairs: Numbers, differences: Hashes, scratch: Scratch, out: RatioGroups) -> int:
    count = start = 0
    while start < len(pairs):
        stop = start + 1
        while stop < len(pairs) and differences[stop] == differences[start]:
            stop += 1
        left = stop - start
        while left > 1:
            a, b = difference(string(strings, pairs[start, 0]), string(strings, pairs[start, 1]))
            far = distance(a, b, scratch)
            written = out.starts[count]
            rest = 0  # pairs that are unlike the first, and wait for a later group
            for pair in range(start, start + left):
                first, second = pairs[pair, 0], pairs[pair, 1]
                c, d = difference(string(strings, first), string(strings, second))
                if (
                    len(a) + len(d) == len(b) + len(c)
                    and covers(b, c, a, d, scratch)
                    and distance(c, d, scratch) == far
                ):
                    out.ratios[written, 0], out.ratios[written, 1] = first, second
                    written += 1
                else:
                    pairs[start + rest, 0], pairs[start + rest, 1] = first, second
                    rest += 1
            left = rest
            if written - out.starts[count] > 1:
                out.of_anagrams[count] = differences[start] == 0
                out.starts[count + 1] = written
                count += 1
        start = stop
    return count


@step
def _test(strings: Strings, ratios: Numbers, square: Bits, scratch: Scratch) -> None:
    for one in range(len(ratios)):
        a, b = string(strings, ratios[one, 0]), string(strings, ratios[one, 1])
        for other in range(one):
            c, d = string(strings, ratios[other, 0]), string(strings, ratios[other, 1])
            if equally_far(a, c, b, d, scratch):
                square[one, other >> 6] |= ONE << np.uint64(other & 63)
                square[other, one >> 6] |= ONE << np.uint64(one & 63)


@kernel
def analogies_in(groups: RatioGroups, first: int, out: Numbers, term_counts: Ints) -> tuple[int, int]:
    """From the ratio `first` on, write analogies until `out` may be full. Returns the next ratio, and how many.

    An analogy lies in two groups, and is written only from the one that holds its least form. With an empty
    `out` they are only counted. `term_counts` counts those of each sentence.
    """
    count = 0
    number = np.searchsorted(groups.starts, first, side="right") - 1
    for ratio in range(first, len(groups.ratios)):
        number += ratio == groups.starts[number + 1]
        start = groups.starts[number]
        if len(out) and count + ratio - start > len(out):
            return ratio, count
        ratios = groups.ratios[start : ratio + 1]
        row = _square(groups, number)[ratio - start]
        count = _write_row(ratios, row, groups.of_anagrams[number], out, term_counts, count)
    return len(groups.ratios), count


@step
def _write_row(ratios: Numbers, row: Bits, of_anagrams: bool, out: Numbers, term_counts: Ints, count: int) -> int:
    a, b = ratios[len(ratios) - 1, 0], ratios[len(ratios) - 1, 1]
    for other in range(len(ratios) - 1):
        if row[other >> 6] >> np.uint64(other & 63) & ONE:
            c, d = ratios[other, 0], ratios[other, 1]
            forward = _lesser((a, b, c, d), (c, d, a, b))
            backward = _lesser((b, a, d, c), (d, c, b, a))
            least = _lesser(forward, backward)
            exchanged = _lesser(_lesser((a, c, b, d), (b, d, a, c)), _lesser((c, a, d, b), (d, b, c, a)))
            if least <= exchanged and (not of_anagrams or least == forward):
                for term in range(4):
                    term_counts[least[term]] += 1
                    if len(out):
                        out[count, term] = least[term]
                count += 1
    return count


@step
def _lesser(x: tuple[int, int, int, int], y: tuple[int, int, int, int]) -> tuple[int, int, int, int]:
    return x if x <= y else y


@kernel
def cliques_in(groups: RatioGroups) -> Cliques:
    """Sets of ratios any two of which form an analogy, chosen greedily until every analogy is in one."""
    members = [0][:0]  # numba needs to see what an empty list will hold
    is_main = [0][:0]
    starts = [0]
    for number in range(len(groups.starts) - 1):
        square = _square(groups, number)
        start = groups.starts[number]
        uncovered = square.copy()
        candidates = square[0].copy()
        clique = np.empty(len(square), np.int64)
        order = _by_degree(square)
        before = len(is_main)
        turn = 0
        while turn < len(order):
            size = _grow(square, uncovered, order, order[turn], candidates, clique)
            if size:
                for place in range(size):
                    members.append(start + clique[place])
                starts.append(len(members))
                is_main.append(int(len(is_main) == before))
            else:
                turn += 1
    return Cliques(groups.ratios[np.array(members)], np.array(starts), np.array(is_main) > 0)


@kernel
def _by_degree(square: Bits) -> Ints:
    degrees = np.zeros(len(square), np.int64)
    for row in range(len(square)):
        for word in square[row]:
            degrees[row] -= count_bits(word)
    return np.argsort(degrees, kind="mergesort") if len(square) > 2 else np.arange(len(square))


@step
def _grow(square: Bits, uncovered: Bits, order: Ints, anchor: int, candidates: Bits, clique: Ints) -> int:
    """Grow a clique from the anchor through its links that are in none yet, and mark its links as covered."""
    waiting = np.uint64(0)
    for word in range(len(candidates)):
        candidates[word] = uncovered[anchor, word]
        waiting |= candidates[word]
    if not waiting:
        return 0
    clique[0] = anchor
    size = 1
    for member in order:
        if candidates[member >> 6] >> np.uint64(member & 63) & ONE:
            clique[size] = member
            size += 1
            for word in range(len(candidates)):
                candidates[word] &= square[member, word]
    for member in clique[:size]:  # `candidates` is empty by now
        candidates[member >> 6] |= ONE << np.uint64(member & 63)
    for member in clique[:size]:
        for word in range(len(candidates)):
            uncovered[member, word] &= ~candidates[word]
    return size


MAX_GROUP = 60_000  # ratios that make one change; testing every two takes minutes from there


def linked(strings: Strings, pairs: Numbers, differences: Hashes) -> RatioGroups:
    if np.any(differences[MAX_GROUP:] == differences[: max(0, len(pairs) - MAX_GROUP)]):
        raise LimitError(
            f"Over {MAX_GROUP:,} pairs of sentences differ in the same way. Narrow the corpus with a filter."
        )
    return link(strings, pairs, differences)
