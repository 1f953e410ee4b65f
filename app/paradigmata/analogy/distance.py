"""The distance that counts insertions and deletions only."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paradigmata.analogy.symbols import Symbols, same, shared_prefix, shared_suffix
from paradigmata.analogy.text import MAX_SYMBOLS
from paradigmata.arrays import Ints
from paradigmata.jit import inlined, kernel, step

ONE = np.uint64(1)


class Scratch(NamedTuple):
    """Working memory. `by_symbol` is all zeros between uses."""

    by_symbol: Ints
    carries: NDArray[np.uint8]


@kernel
def new_scratch(highest_symbol: int) -> Scratch:
    return Scratch(np.zeros(highest_symbol + 1, np.int64), np.empty(2 * MAX_SYMBOLS, np.uint8))


@inlined
def difference(x: Symbols, y: Symbols) -> tuple[Symbols, Symbols]:
    """What is left of each string without their shared beginning and end."""
    start = shared_prefix(x, y)
    end = shared_suffix(x[start:], y[start:])
    return x[start : len(x) - end], y[start : len(y) - end]


@step
def distance(x: Symbols, y: Symbols, scratch: Scratch) -> int:
    """|x| + |y| less twice their longest common subsequence, found 64 symbols of x at a time (Hyyrö 2004)."""
    places, carries = scratch
    unmatched = len(x) + len(y)
    if len(x) == 0 or len(y) == 0:
        return unmatched
    for start in range(0, len(x), 64):
        block = x[start : start + 64]
        for place in range(len(block)):
            places[block[place]] |= 1 << place
        free = ~np.uint64(0)  # a zero bit for each symbol of the subsequence so far
        for position in range(len(y)):
            matched = free & np.uint64(places[y[position]])
            total = free + matched + np.uint64(carries[position] if start else 0)
            carries[position] = (total < free) | ((total == free) & (matched != 0))
            free = total | (free - matched)
        for symbol in block:
            places[symbol] = 0
        unmatched -= 2 * count_bits(~free)
    return unmatched


@step
def count_bits(word: np.uint64) -> int:
    count = 0
    while word:  # LLVM reads this loop as one instruction
        word &= word - ONE
        count += 1
    return count


@step
def equally_far(a: Symbols, b: Symbols, c: Symbols, d: Symbols, scratch: Scratch) -> bool:
    """Whether d(a, b) = d(c, d)."""
    a, b = difference(a, b)
    c, d = difference(c, d)
    return (same(a, c) and same(b, d)) or distance(a, b, scratch) == distance(c, d, scratch)


@step
def distances_agree(a: Symbols, b: Symbols, c: Symbols, d: Symbols, scratch: Scratch) -> bool:
    return equally_far(a, b, c, d, scratch) and equally_far(a, c, b, d, scratch)


@step
def covers(b: Symbols, c: Symbols, a: Symbols, d: Symbols, scratch: Scratch) -> bool:
    """Whether every symbol occurs at least as often in b and c together as in a and d."""
    spare = scratch.by_symbol
    for symbol in b:
        spare[symbol] += 1
    for symbol in c:
        spare[symbol] += 1
    for symbol in a:
        spare[symbol] -= 1
    for symbol in d:
        spare[symbol] -= 1
    lowest = 0
    for term in (a, d, b, c):
        for symbol in term:
            lowest = min(lowest, spare[symbol])
            spare[symbol] = 0
    return lowest == 0


@step
def holds(a: Symbols, b: Symbols, c: Symbols, d: Symbols, scratch: Scratch) -> bool:
    """The definition of a : b :: c : d."""
    return len(a) + len(d) == len(b) + len(c) and distances_agree(a, b, c, d, scratch) and covers(b, c, a, d, scratch)
