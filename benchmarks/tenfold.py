"""A bicorpus ten times the size of a real one, and about as rich in analogies for each sentence.

Nine copies are added. In each, every word is swapped for another that is about as common, so the letters keep their
frequencies and a copy shares few analogies with the others.
"""

import random
from collections import Counter

from paradigmata.analogy.words import SPACED_WORD

BAND = 40  # words of neighbouring frequencies, which change places among themselves


def copies(sentences, count):
    words = [SPACED_WORD.findall(sentence) for sentence in sentences]
    ranked = [word for word, _ in Counter(word for each in words for word in each).most_common()]
    kinds = [[word for word in ranked if word[-1].isalpha() and (word[0] == " ") == spaced] for spaced in (True, False)]
    bands = [kind[start : start + BAND] for kind in kinds for start in range(0, len(kind), BAND)]
    yield sentences
    for copy in range(1, count):
        shuffle = random.Random(copy)
        swaps = {old: new for band in bands for old, new in zip(band, shuffle.sample(band, len(band)), strict=True)}
        yield ["".join(map(swaps.get, each, each, strict=False)) for each in words]


def tenfold(pairs):
    sides = (copies([pair[side] for pair in pairs], 10) for side in range(2))
    return [pair for left, right in zip(*sides, strict=True) for pair in zip(left, right, strict=True)]
