"""Which words occur together in a sentence, side by side or not. It catches what n-grams miss: I hurt yourself."""

import numpy as np
from numpy.typing import NDArray

from paradigmata.analogy.symbols import END, Strings, Symbols, string
from paradigmata.arrays import Floats, Ints
from paradigmata.corpus.hashing import mix
from paradigmata.jit import kernel, step

Counts = NDArray[np.uint32]

REACH = 12  # words
ANY = END  # stands for any word in the counts of pairs


@step
def _slot(counts: Counts, first: int, second: int) -> np.uint64:
    """Pairs that collide share a count, which only ever makes one of them look commoner."""
    key = (np.uint64(first) << np.uint64(32)) | np.uint64(second)
    return mix(key) & np.uint64(len(counts) - 1)


@kernel
def count_pairs(strings: Strings) -> Counts:
    size = 1 << 12
    while size < 4 * len(strings.symbols):
        size *= 2
    counts = np.zeros(size, np.uint32)
    _count(strings, counts)
    return counts


@step
def _count(strings: Strings, counts: Counts) -> None:
    for number in range(len(strings.starts) - 1):
        words = string(strings, number)
        for place in range(len(words)):
            later = words[place + 1 : place + 1 + REACH]
            for word in later:
                counts[_slot(counts, words[place], word)] += 1
            counts[_slot(counts, words[place], ANY)] += len(later)
            counts[_slot(counts, ANY, words[place])] += min(place, REACH)
            counts[_slot(counts, ANY, ANY)] += len(later)


@kernel
def association(counts: Counts, strings: Strings, terms: Strings, parents: Ints) -> Floats:
    """Of the pairs in each string that neither of its two parent terms has: the least and the mean log ratio of
    their count to what chance predicts."""
    rows = np.zeros((len(parents), 2))
    for number in range(len(parents)):
        b = string(terms, parents[number, 0])
        c = string(terms, parents[number, 1])
        rows[number, 0], rows[number, 1] = _new_pairs(counts, string(strings, number), b, c)
    return rows


@step
def _new_pairs(counts: Counts, words: Symbols, b: Symbols, c: Symbols) -> tuple[float, float]:
    total = float(counts[_slot(counts, ANY, ANY)]) + 1.0
    least = log_sum = 0.0
    pairs = 0
    in_b = in_c = 0  # a bit for each of the words before, the latest lowest
    for place in range(len(words)):
        in_b = (in_b << 1) | _has(b, words[place])
        in_c = (in_c << 1) | _has(c, words[place])
        for back in range(1, min(place, REACH) + 1):
            both_in_b = in_b & (in_b >> back) & 1
            both_in_c = in_c & (in_c >> back) & 1
            if not (both_in_b or both_in_c):
                first, second = words[place - back], words[place]
                as_first = float(counts[_slot(counts, first, ANY)])
                as_second = float(counts[_slot(counts, ANY, second)])
                expected = as_first * as_second / total
                ratio = np.log((counts[_slot(counts, first, second)] + 0.5) / (expected + 0.5))
                least = min(least, ratio)
                log_sum += ratio
                pairs += 1
    return least, log_sum / max(pairs, 1)


@step
def _has(words: Symbols, wanted: int) -> int:
    found = False
    for word in words:
        found |= word == wanted
    return int(found)
