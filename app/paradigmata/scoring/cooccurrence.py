"""Which words occur together in a sentence, side by side or not. It catches what n-grams miss: I hurt yourself.

The later word of a pair may be counted by its ending alone, which shows agreement: elle … -ée, and not elle … -és.
"""

import numpy as np
from numpy.typing import NDArray

from paradigmata.analogy.symbols import END, Strings, Symbols, string
from paradigmata.arrays import Floats
from paradigmata.corpus.hashing import mix
from paradigmata.jit import kernel, step

Counts = NDArray[np.uint32]

REACH = 12  # words
ANY = END  # stands for any word in the counts of pairs


@step
def _slot(counts: Counts, first: int, second: int) -> np.uint64:
    """Pairs that collide share a count, which only ever makes one of them look commoner."""
    return mix((np.uint64(first) << np.uint64(32)) | np.uint64(second)) & np.uint64(len(counts) - 1)


@kernel
def count_pairs(strings: Strings, as_later: Symbols) -> Counts:
    """`as_later` has what each word counts as when it is the later of two."""
    size = 1 << 12
    while size < 4 * len(strings.symbols):
        size *= 2
    counts = np.zeros(size, np.uint32)
    _count(strings, Strings(as_later, strings.starts), counts)
    return counts


@step
def _count(strings: Strings, as_later: Strings, counts: Counts) -> None:
    for number in range(len(strings.starts) - 1):
        words, seconds = string(strings, number), string(as_later, number)
        for place in range(len(words)):
            later = seconds[place + 1 : place + 1 + REACH]
            for word in later:
                counts[_slot(counts, words[place], word)] += 1
            counts[_slot(counts, words[place], ANY)] += len(later)
            counts[_slot(counts, ANY, seconds[place])] += min(place, REACH)
            counts[_slot(counts, ANY, ANY)] += len(later)


@kernel
def association(counts: Counts, strings: Strings, as_later: Symbols) -> Floats:
    """For each string, the least and the mean log ratio of a pair's count to what chance predicts."""
    rows = np.zeros((len(strings.starts) - 1, 2))
    for number in range(len(rows)):
        seconds = string(Strings(as_later, strings.starts), number)
        rows[number, 0], rows[number, 1] = _association(counts, string(strings, number), seconds)
    return rows


@step
def _association(counts: Counts, words: Symbols, seconds: Symbols) -> tuple[float, float]:
    total = float(counts[_slot(counts, ANY, ANY)]) + 1.0
    least = log_sum = 0.0
    pairs = 0
    for place in range(len(words)):
        second = seconds[place]
        share_of_second = float(counts[_slot(counts, ANY, second)]) / total
        for first in words[max(0, place - REACH) : place]:
            by_chance = float(counts[_slot(counts, first, ANY)]) * share_of_second
            ratio = np.log((counts[_slot(counts, first, second)] + 0.5) / (by_chance + 0.5))
            least = min(least, ratio)
            log_sum += ratio
            pairs += 1
    return least, log_sum / max(pairs, 1)
