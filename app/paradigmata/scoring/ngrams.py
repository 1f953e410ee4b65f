"""Counts of the n-grams of some strings, and what they say of other strings."""

from typing import NamedTuple

import numpy as np

from paradigmata.analogy.distance import ONE
from paradigmata.analogy.symbols import END, Strings, Symbols
from paradigmata.arrays import Floats, Hashes
from paradigmata.corpus.hashing import HALF, mix
from paradigmata.jit import kernel, step

LOW_HALF = np.uint64(0xFFFFFFFF)
ROOT = np.uint64(1)  # the key of the empty n-gram
MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)

# The columns of `ngram_scores`. A gap is an n-gram that was never seen though both of its (n-1)-grams were.
LOG_PROBABILITY, WEAKEST_LINK, SURPRISE, WORST_GAP_START, WORST_GAP_END, SHORTFALLS = range(6)
GAPS = SHORTFALLS + 4

KEY, VALUE = range(2)  # the columns of `Ngrams.slots`


class Ngrams(NamedTuple):
    order: int
    # Open addressing. A value is the count (low half) and the number of distinct followers (high).
    slots: Hashes


@kernel
def count_ngrams(strings: Strings, order: int) -> Ngrams:
    """END stands before and after each string."""
    slots = np.zeros((1 << 15, 2), np.uint64)
    memory = np.empty((2, order + 1), np.uint64)
    done = used = 0
    while True:
        read_before, used_before = strings.starts[done], used
        done, used = _count_until_crowded(strings, done, used, slots, memory)
        if done == len(strings.starts) - 1:
            return Ngrams(order, slots)
        # Where new n-grams keep coming, the table takes a long step, since each move costs as much as the counting.
        rate = (used - used_before) / max(1, strings.starts[done] - read_before)
        to_come = rate * (len(strings.symbols) - strings.starts[done])
        growth = 8 if to_come > 16 * used else 4 if to_come > 4 * used else 2
        larger = np.zeros((growth * len(slots), 2), np.uint64)
        _move(slots, larger)
        slots = larger


@step
def _slot(slots: Hashes, key: np.uint64) -> np.uint64:
    """Where the key is, or else the empty slot where it would go."""
    last = np.uint64(len(slots) - 1)
    slot = (key >> HALF) & last
    while slots[slot, KEY] != key and slots[slot, KEY] != 0:
        slot = (slot + ONE) & last
    return slot


@step
def _longer(key: np.uint64, symbol: int) -> np.uint64:
    return ((key ^ (key >> HALF)) * MULTIPLIER + mix(np.uint64(symbol))) | ONE


@step
def _move(slots: Hashes, larger: Hashes) -> None:
    for old in range(len(slots)):
        if slots[old, KEY]:
            new = _slot(larger, slots[old, KEY])
            larger[new, KEY] = slots[old, KEY]
            larger[new, VALUE] = slots[old, VALUE]


@step
def _count_until_crowded(strings: Strings, done: int, used: int, slots: Hashes, memory: Hashes) -> tuple[int, int]:
    keys, places = memory[0], memory[1]  # of the n-grams that end at the symbol before, by length
    order = len(keys) - 1
    keys[0] = ROOT
    places[0] = _slot(slots, ROOT)
    slots[places[0], KEY] = ROOT
    for number in range(done, len(strings.starts) - 1):
        start, end = strings.starts[number], strings.starts[number + 1]
        if (used + (end - start) * order) * 10 > len(slots) * 8:
            return number, used
        keys[1] = _longer(ROOT, END)
        places[1] = _slot(slots, keys[1])
        slots[places[1], KEY] = keys[1]
        for position in range(start, end):
            slots[places[0], VALUE] += ONE
            for length in range(min(order, position - start + 2), 0, -1):
                keys[length] = _longer(keys[length - 1], strings.symbols[position])
                slot = _slot(slots, keys[length])
                places[length] = slot
                if slots[slot, VALUE] & LOW_HALF == 0:  # a new n-gram, and so a new follower of its context
                    slots[slot, KEY] = keys[length]
                    slots[places[length - 1], VALUE] += ONE << HALF
                    used += 1
                slots[slot, VALUE] += ONE
    return len(strings.starts) - 1, used


@kernel
def ngram_scores(model: Ngrams, strings: Strings) -> Floats:
    """A row for each string: the columns named above, then its number of gaps of each length from 1 up.

    Probabilities are interpolated as by Witten and Bell. The weakest link is the least log ratio of a symbol's
    probability in context to that out of it. The worst gap is the one with the highest expected count, and the
    surprise is log(1 + that count). Its place is in symbols. The shortfalls, for n from 2 to 5, are the least
    log ratio of an n-gram's count to what its two (n-1)-grams predict.
    """
    rows = np.zeros((len(strings.starts) - 1, GAPS + model.order))
    _read(model, strings, rows, np.empty((4, model.order + 1), np.uint64))
    return rows


@step
def _read(model: Ngrams, strings: Strings, rows: Floats, memory: Hashes) -> None:
    slots = model.slots
    keys, values = memory[0], memory[1]  # of the n-grams that end at the symbol before, by length
    next_keys, next_values = memory[2], memory[3]  # of those that end at this one
    keys[0] = next_keys[0] = ROOT
    values[0] = next_values[0] = slots[_slot(slots, ROOT), VALUE]
    for number in range(len(rows)):
        start, end = strings.starts[number], strings.starts[number + 1]
        row = rows[number]
        keys[1] = _longer(ROOT, END)
        values[1] = slots[_slot(slots, keys[1]), VALUE]
        known = int(values[1] > 0)  # the length of the longest seen n-gram that ends at the symbol before
        weakest = np.inf
        highest = 0.0  # the expected count of the worst gap
        row[SHORTFALLS:GAPS] = 1.0
        for position in range(start, end):
            probability = alone = 1.0 / (float(values[0] >> HALF) + 1.0)
            seen = 0
            for length in range(1, min(known + 1, model.order) + 1):
                contexts = float(values[length - 1] & LOW_HALF)
                count = 0.0
                if seen == length - 1:
                    next_keys[length] = _longer(keys[length - 1], strings.symbols[position])
                    next_values[length] = slots[_slot(slots, next_keys[length]), VALUE]
                    count = float(next_values[length] & LOW_HALF)
                    if 2 <= length <= 5:
                        ends = next_values[length - 1] & LOW_HALF
                        middles = values[length - 2] & LOW_HALF
                        expected = contexts * float(ends) / float(middles)
                        ratio = (count + 0.5) / (expected + 0.5)
                        row[SHORTFALLS + length - 2] = min(row[SHORTFALLS + length - 2], ratio)
                    if count:
                        seen = length
                    else:
                        row[GAPS + length - 1] += 1
                        if contexts * probability > highest:
                            highest = contexts * probability
                            row[WORST_GAP_START] = max(0, position - start - length + 1)
                            row[WORST_GAP_END] = min(position + 1, end - 1) - start
                probability = _blend(count, values[length - 1], probability)
                if length == 1:
                    alone = probability
            row[LOG_PROBABILITY] += np.log(probability)
            weakest = min(weakest, probability / alone)
            known = seen
            keys, next_keys = next_keys, keys
            values, next_values = next_values, values
        row[WEAKEST_LINK] = np.log(weakest)
        row[SURPRISE] = np.log1p(highest)
        for column in range(SHORTFALLS, GAPS):
            row[column] = np.log(row[column])


@step
def _blend(count: float, context: np.uint64, shorter: float) -> float:
    """A symbol's probability after a context, from its count there and its probability after a shorter one."""
    followers = float(context >> HALF)
    if not followers:
        return shorter
    return (count + followers * shorter) / (float(context & LOW_HALF) + followers)


@step
def log_probability(model: Ngrams, symbols: Symbols, is_whole: bool, memory: Hashes) -> float:
    """Of a whole string, or of a part, with nothing known of what stands before it or in its gaps.

    A symbol below END is a gap.
    """
    slots = model.slots
    keys, values = memory[0], memory[1]  # of the n-grams that end at the symbol before, by length
    keys[0] = ROOT
    keys[1] = _longer(ROOT, END)
    values[0] = slots[_slot(slots, ROOT), VALUE]
    values[1] = slots[_slot(slots, keys[1]), VALUE]
    known = int(is_whole)  # the length of the longest of those that was seen
    product = 1.0
    total = 0.0
    for position in range(len(symbols) + is_whole):
        symbol = symbols[position] if position < len(symbols) else END
        is_gap = symbol < END
        probability = 1.0 / (float(values[0] >> HALF) + 1.0)
        seen = 0
        key, value = keys[0], values[0]
        longest = 0 if is_gap else min(known + 1, model.order)
        for length in range(1, longest + 1):
            context = value
            longer = _longer(key, symbol)
            key, value = keys[length], values[length]  # the next context, before it is overwritten
            keys[length] = longer
            values[length] = slots[_slot(slots, longer), VALUE] if seen == length - 1 else 0
            seen += values[length] != 0
            probability = _blend(float(values[length] & LOW_HALF), context, probability)
        known = seen
        product *= 1.0 if is_gap else probability
        if product < 1e-200:  # before it underflows
            total += np.log(product)
            product = 1.0
    return total + float(np.log(product))
