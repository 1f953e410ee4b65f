"""How many sentences begin as a text does, and how many end as it does.

Cut a text in two. A sentence B with its first half and a sentence C with its second are two corners of a rectangle that
may reach it: "I like tea." and "We want rain." for "I like rain.". A text is cut at its spaces. One with few or none,
such as a word form or a Japanese sentence, is cut between any two characters.
"""

import numpy as np

from paradigmata.analogy.distance import ONE
from paradigmata.analogy.symbols import SPACE, Strings, Symbols, string
from paradigmata.arrays import Floats, Hashes
from paradigmata.corpus.hashing import HALF, mix
from paradigmata.jit import kernel, step

FEW_SPACES = 1
COUNT_BITS = np.uint64((1 << 24) - 1)  # of a slot; the others are those of a half's hash
MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@kernel
def count_halves(strings: Strings) -> Hashes:
    """A hash table with open addressing, which is never over four fifths full."""
    cuts = 0
    for number in range(len(strings.starts) - 1):
        text = string(strings, number)
        spaces = _spaces_in(text)
        cuts += len(text) if spaces <= FEW_SPACES else spaces
    size = 64
    while 4 * size < 5 * 2 * cuts:
        size *= 2
    slots = np.zeros(size, np.uint64)
    _count(strings, slots, _new_hashes(strings))
    return slots


@kernel
def possible_rectangles(slots: Hashes, strings: Strings) -> Floats:
    """For each string, over all its cuts, the number of ways to choose a B and a C."""
    totals = np.zeros(len(strings.starts) - 1)
    _multiply(strings, slots, _new_hashes(strings), totals)
    return totals


@kernel
def _new_hashes(strings: Strings) -> Hashes:
    longest = 0
    for number in range(len(strings.starts) - 1):
        longest = max(longest, strings.starts[number + 1] - strings.starts[number])
    return np.empty((longest, 2), np.uint64)


@step
def _count(strings: Strings, slots: Hashes, hashes: Hashes) -> None:
    for number in range(len(strings.starts) - 1):
        for cut in range(_hash_halves(string(strings, number), hashes)):
            for half in range(2):
                slot = _slot(slots, hashes[cut, half])
                count = min((slots[slot] & COUNT_BITS) + ONE, COUNT_BITS)
                slots[slot] = hashes[cut, half] & ~COUNT_BITS | count


@step
def _multiply(strings: Strings, slots: Hashes, hashes: Hashes, totals: Floats) -> None:
    for number in range(len(totals)):
        for cut in range(_hash_halves(string(strings, number), hashes)):
            begin_alike = slots[_slot(slots, hashes[cut, 0])] & COUNT_BITS
            if begin_alike:
                end_alike = slots[_slot(slots, hashes[cut, 1])] & COUNT_BITS
                totals[number] += float(begin_alike) * float(end_alike)


@step
def _spaces_in(text: Symbols) -> int:
    spaces = 0
    for symbol in text:
        spaces += symbol == SPACE
    return spaces


@step
def _hash_halves(text: Symbols, hashes: Hashes) -> int:
    """Write a row for each cut, with the hashes of what stands before it and after it. Returns how many."""
    cuts_anywhere = _spaces_in(text) <= FEW_SPACES
    cuts = 0
    running = np.uint64(1)
    for place in range(1, len(text)):
        running = running * MULTIPLIER + np.uint64(text[place - 1])
        if cuts_anywhere or text[place] == SPACE:
            hashes[cuts, 0] = mix(running)
            cuts += 1
    cut = cuts
    running = np.uint64(2)
    for place in range(len(text) - 1, 0, -1):
        running = running * MULTIPLIER + np.uint64(text[place])
        if cuts_anywhere or text[place] == SPACE:
            cut -= 1
            hashes[cut, 1] = mix(running)
    return cuts


@step
def _slot(slots: Hashes, half: np.uint64) -> np.uint64:
    """Where the half is counted, or else the empty slot where it would be."""
    last = np.uint64(len(slots) - 1)
    slot = (half >> HALF) & last
    while slots[slot] and (slots[slot] ^ half) & ~COUNT_BITS:
        slot = (slot + ONE) & last
    return slot
