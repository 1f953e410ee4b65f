"""Analogies between substrings, one depth from the last (Gosme and Lepage 2009).

A successor appends one symbol to two neighbouring terms. An analogy is four nodes of a trie in one number, in the
least of its eight forms. Those of the form X : X :: Y : Y are never held: their other successors, X : Xa :: Y : Ya,
are listed directly.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from paradigmata.analogy.trie import Trie
from paradigmata.arrays import Ints
from paradigmata.jit import kernel, step
from paradigmata.parallel import parallel_map, spans

Packed = NDArray[np.uint64]


def depths(trie: Trie) -> Iterator[Packed]:
    """The analogies of each depth in turn, sorted. Only two depths are in memory at a time."""
    by_ending = np.lexsort((trie.lengths[1:], trie.lasts[1:])) + 1
    level = np.empty(0, np.uint64)
    depth = 0
    while len(level) or depth < 2 * trie.lengths[-1]:
        depth += 1
        parts = parallel_map(lambda part: _successors(trie, part), [level[span] for span in spans(len(level), 50_000)])
        level = np.concatenate([_firsts(trie, by_ending, depth), *parts])
        del parts
        level.sort()
        level = _without_repeats(level)
        yield level


def _without_repeats(ordered: Packed) -> Packed:
    is_first = np.ones(len(ordered), np.bool_)
    is_first[1:] = ordered[1:] != ordered[:-1]
    return ordered[is_first]


def unpacked(level: Packed) -> NDArray[np.uint16]:
    """A row of four nodes for each analogy."""
    quarters = level.astype(">u8").view(">u2")  # big-endian, so that A comes first
    return quarters.reshape(-1, 4).astype(np.uint16)


@step
def _number(a: int, b: int, c: int, d: int) -> np.uint64:
    return np.uint64(a) << np.uint64(48) | np.uint64(min(b, c) << 32 | max(b, c) << 16 | d)


@step
def canonical(a: int, b: int, c: int, d: int) -> np.uint64:
    return min(_number(min(a, d), b, c, max(a, d)), _number(min(b, c), a, d, max(b, c)))


@kernel
def _firsts(trie: Trie, by_ending: Ints, depth: int) -> Packed:
    """Each X : Xa :: Y : Ya of this depth. `by_ending` sorts the nodes by last symbol, then by length."""
    keys = trie.lasts[by_ending] << 20 | trie.lengths[by_ending]
    wanted = trie.lasts[by_ending] << 20 | np.maximum(depth + 1 - trie.lengths[by_ending], 0)
    starts = np.maximum(np.searchsorted(keys, wanted), np.arange(len(keys)) + 1)
    stops = np.searchsorted(keys, wanted, side="right")
    out = np.empty(np.maximum(stops - starts, 0).sum(), np.uint64)
    count = 0
    for place in range(len(keys)):
        for other in range(starts[place], stops[place]):
            x, y = by_ending[place], by_ending[other]
            out[count] = canonical(trie.parents[x], x, trie.parents[y], y)
            count += 1
    return out


@kernel
def _successors(trie: Trie, level: Packed) -> Packed:
    margin = 4 * (trie.starts[1] + 1)  # no node has more children than the empty string
    out = np.empty(2 * len(level) + margin, np.uint64)
    done = count = 0
    while True:
        done, count = _extend(trie, level, done, out[: len(out) - margin], out, count)
        if done == len(level):
            return out[:count]
        out = np.concatenate((out, out))


@step
def _extend(trie: Trie, level: Packed, done: int, safe: Packed, out: Packed, count: int) -> tuple[int, int]:
    while done < len(level) and count <= len(safe):
        number = int(np.int64(level[done]))
        a, b, c, d = number >> 48 & 0xFFFF, number >> 32 & 0xFFFF, number >> 16 & 0xFFFF, number & 0xFFFF
        for x, y, z, w in ((a, b, c, d), (a, c, b, d), (c, d, a, b), (b, d, a, c)):
            i, j = trie.starts[x], trie.starts[y]
            while i < trie.starts[x + 1] and j < trie.starts[y + 1]:
                longer_x, longer_y = trie.children[i], trie.children[j]
                left, right = trie.lasts[longer_x], trie.lasts[longer_y]
                if left == right and not ((x == y and z == w) or (longer_x == z and longer_y == w)):
                    out[count] = canonical(longer_x, longer_y, z, w)
                    count += 1
                i += left <= right
                j += right <= left
        done += 1
    return done, count
