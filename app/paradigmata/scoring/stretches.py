"""Finding the strings that hold a stretch of symbols anywhere in them."""

import numpy as np

from paradigmata.analogy.distance import ONE
from paradigmata.analogy.symbols import Strings, Symbols, shared_prefix, string
from paradigmata.arrays import Hashes
from paradigmata.corpus.hashing import mix
from paradigmata.jit import kernel, step

# An entry stands for one place in one string: a few bits for each symbol from there on, then the string's number.
SYMBOLS, SYMBOL_BITS, NUMBER_BITS = 6, 7, 22
NUMBER_MASK = np.uint64((1 << NUMBER_BITS) - 1)


def stretches_of(strings: Strings) -> Hashes:
    entries = _entries(strings)
    entries.sort()
    return entries


@kernel
def _entries(strings: Strings) -> Hashes:
    count = len(strings.starts) - 1
    entries = np.empty(len(strings.symbols) - count, np.uint64)
    for number in range(count):
        text, key = string(strings, number), np.uint64(0)
        for place in range(len(text) - 1, -1, -1):
            key = (key >> np.uint64(SYMBOL_BITS) & ~NUMBER_MASK) | _bits(text[place], 0)
            entries[strings.starts[number] - number + place] = key | np.uint64(number)
    return entries


@step
def _bits(symbol: int, place: int) -> np.uint64:
    return mix(np.uint64(symbol)) >> np.uint64(64 - SYMBOL_BITS) << np.uint64(64 - SYMBOL_BITS * (place + 1))


@step
def entries_for(entries: Hashes, stretch: Symbols) -> tuple[int, int]:
    """A range that has an entry for each place where the stretch occurs, and a few for others. It must not be empty."""
    key, length = np.uint64(0), min(len(stretch), SYMBOLS)
    for place in range(length):
        key |= _bits(stretch[place], place)
    last = key | ((ONE << np.uint64(64 - SYMBOL_BITS * length)) - ONE)
    return _first_from(entries, key), _first_from(entries, last)


@step
def _first_from(entries: Hashes, key: np.uint64) -> int:
    low, high = 0, len(entries)
    while low < high:
        middle = (low + high) // 2
        if entries[middle] < key:
            low = middle + 1
        else:
            high = middle
    return low


@step
def place_of(stretch: Symbols, text: Symbols) -> int:
    """Where it first occurs, or -1."""
    for place in range(len(text) - len(stretch) + 1):
        if not len(stretch) or (text[place] == stretch[0] and shared_prefix(stretch, text[place:]) == len(stretch)):
            return place
    return -1
