"""Which beginnings go with which endings, as a prefix for the person may go with a suffix for the number."""

import numpy as np

from paradigmata.analogy.symbols import Strings, Symbols, string
from paradigmata.arrays import Flags, Hashes, Numbers
from paradigmata.corpus.hashing import mix
from paradigmata.jit import kernel, step

LENGTHS = (0, 1, 2, 3, 4, 5, 7)  # of the beginnings and endings that are counted
MOST_SLOTS = 1 << 22


@kernel
def count_ends(strings: Strings) -> Numbers:
    """Pairs that collide share a count, which only ever makes one of them look commoner."""
    size = 1 << 12
    while size < min(512 * len(strings.starts), MOST_SLOTS):
        size *= 2
    counts = np.zeros(size, np.int32)
    hashes = np.empty((2, len(LENGTHS)), np.uint64)
    for number in range(len(strings.starts) - 1):
        _hash_ends(string(strings, number), hashes)
        for beginning in hashes[0]:
            for ending in hashes[1]:
                counts[(beginning + ending) & np.uint64(size - 1)] += 1
    return counts


@kernel
def ends_together(counts: Numbers, texts: Strings, were_counted: Flags) -> Numbers:
    """[text, length of beginning, length of ending]: how many other strings have both."""
    found = np.empty((len(texts.starts) - 1, len(LENGTHS), len(LENGTHS)), np.int32)
    hashes = np.empty((2, len(LENGTHS)), np.uint64)
    for number in range(len(found)):
        _hash_ends(string(texts, number), hashes)
        for i in range(len(LENGTHS)):
            for j in range(len(LENGTHS)):
                slot = (hashes[0, i] + hashes[1, j]) & np.uint64(len(counts) - 1)
                found[number, i, j] = counts[slot] - were_counted[number]
    return found


@step
def _hash_ends(text: Symbols, hashes: Hashes) -> None:
    beginning, ending = np.uint64(1), np.uint64(2)
    done = 0
    for column in range(len(LENGTHS)):
        for place in range(done, LENGTHS[column]):
            beginning = mix(beginning + np.uint64(text[place] if place < len(text) else 0))
            ending = mix(ending + np.uint64(text[len(text) - 1 - place] if place < len(text) else 0))
        done = LENGTHS[column]
        hashes[0, column], hashes[1, column] = beginning, ending
