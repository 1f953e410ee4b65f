"""What a change leaves behind that belonged to the words that it removed, as "herself" or "-euse" do to "she"."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from paradigmata.analogy.words import words_of

ENDING_LETTERS = 2
SAMPLE = 500  # of the sentences that have some words


class Leftovers:
    def __init__(self, sentences: Iterable[str]) -> None:
        self._words = cache(lambda text: frozenset(words_of(text.lower())))
        self._traits: list[set[str]] = []
        self._holding: defaultdict[str, set[int]] = defaultdict(set)
        for number, words in enumerate(map(self._words, sentences)):
            self._traits.append(_traits_of(words))
            for word in words:
                self._holding[word].add(number)
        self._beside = cache(self._count_beside)

    def surprise(self, before: str, after: str) -> float:
        """The greatest log ratio of what a word or ending that stays would have with the new words, to what it has."""
        old, new = self._words(before), self._words(after)
        (old_count, with_old), (new_count, with_new) = self._beside(old - new), self._beside(new - old)
        scale = new_count / max(old_count, 1)
        # The changed sentence itself is among those with the old words.
        ratios = ((max(with_old[each] - 1, 0) * scale + 0.5) / (with_new[each] + 0.5) for each in _traits_of(old & new))
        return math.log(max([1, *ratios]))

    def share(self, before: str, after: str) -> float:
        """The log share of the sentences that have the words that go. It is high for one that may govern others."""
        gone = self._words(before) - self._words(after)
        return math.log((min((len(self._holding[word]) for word in gone), default=0) + 1) / (len(self._traits) + 1))

    def _count_beside(self, words: frozenset[str]) -> tuple[int, Counter[str]]:
        holders = sorted(set.intersection(*(self._holding[word] for word in words))) if words else []
        sample = holders[:: len(holders) // SAMPLE + 1]
        return len(sample), Counter(trait for number in sample for trait in self._traits[number])


def _traits_of(words: frozenset[str]) -> set[str]:
    return {*words, *("-" + word[-ENDING_LETTERS:] for word in words)}
