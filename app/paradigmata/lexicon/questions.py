"""Which holes to ask a speaker about first.

An answer settles its own hole, and it tells of others: most of all of those that hang on the same choice, such as
between -a and -e, in the same lemma or in the same cell. It tells the more, the less sure we were of it.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from rapidfuzz.distance import Postfix, Prefix

from paradigmata.arrays import Ints
from paradigmata.lexicon.guessing import Guess, chances_of

Hole = tuple[str, str]  # a lemma and a label

# The share of its doubt that a hole loses by an answer: in its lemma, with the same choice or not; and in its cell.
SETTLED = np.array([0.5, 0.1, 0.2, 0.05])


def most_telling(guesses: Mapping[Hole, Sequence[Guess]], limit: int) -> list[Hole]:
    """Each is chosen as if those before it had been answered."""
    holes = list(guesses)
    doubts = np.array([1 - chances_of(own)[0] if own else 1 for own in guesses.values()])
    keys = [
        [(lemma, choice), lemma, (label, choice), label]
        for (lemma, label), choice in zip(holes, map(_choice, guesses.values()), strict=True)
    ]
    groups = [_numbered(column) for column in zip(*keys, strict=True)]
    is_open, chosen = np.ones(len(holes), np.bool_), []
    for _ in range(min(limit, len(holes))):
        others = sum(
            share * (np.bincount(group, doubts)[group] - doubts) for share, group in zip(SETTLED, groups, strict=True)
        )
        best = int(np.where(is_open, doubts * (1 + others), -1).argmax())
        chosen.append(holes[best])
        for share, group in zip(SETTLED, groups, strict=True):
            doubts[group == group[best]] *= 1 - share
        is_open[best], doubts[best] = False, 0
    return chosen


def _choice(guesses: Sequence[Guess]) -> frozenset[str]:
    """What the two best guesses differ in."""
    if len(guesses) < 2:
        return frozenset()
    one, other = guesses[0].text, guesses[1].text
    start = Prefix.similarity(one, other)
    end = Postfix.similarity(one[start:], other[start:])
    return frozenset(text[start : len(text) - end] for text in (one, other))


def _numbered(keys: Sequence[object]) -> Ints:
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int64)
