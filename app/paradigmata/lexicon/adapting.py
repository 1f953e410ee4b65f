"""Forms that follow a model only loosely: its affixes without its change of stem, or with their vowels in harmony."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import islice, permutations
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Postfix, Prefix

from paradigmata.lexicon.known import Forms
from paradigmata.lexicon.shapes import Shapes, harmony_of

SAMPLE = 20_000  # forms
DISCORD, BETTER = 0.6, 2  # a vowel is replaced if it is so rare after the one before, and another so much commoner


class Affixes(NamedTuple):
    dropped_first: int  # symbols
    prefix: str
    dropped_last: int
    suffix: str


@lru_cache(maxsize=1 << 15)
def affixes_of(before: str, after: str) -> Affixes | None:
    """What a change does at each end, whatever it does in between.

    >>> affixes_of("singen", "gesungt")
    Affixes(dropped_first=0, prefix='ge', dropped_last=2, suffix='t')
    """

    def matches(shift: int) -> list[int]:
        places = range(max(0, -shift), min(len(before), len(after) - shift))
        return [place for place in places if before[place] == after[place + shift]]

    shifts = range(-min(3, len(before) - 1), min(max(1, len(after) - 1), 40))
    shift = max(shifts, key=lambda shift: (len(matches(shift)), -abs(shift)))
    if not (same := matches(shift)):
        return None
    if len(same) > 2 and same[-1] - same[-2] > 2:  # a last match so far from the others is by chance
        same.pop()
    return Affixes(same[0], after[: same[0] + shift], len(before) - same[-1] - 1, after[same[-1] + shift + 1 :])


def with_affixes(before: str, after: str, source: str) -> Iterator[str]:
    """The source with the model's affixes, and then with the suffix joined on in other ways."""
    affixes = affixes_of(before, after)
    if affixes and len(source) > affixes.dropped_first + affixes.dropped_last:
        head, dropped, suffix = affixes.prefix + source[affixes.dropped_first :], affixes.dropped_last, affixes.suffix
        for cut, skipped in ((dropped, 0), (dropped - 1, 0), (dropped - 1, 1), (dropped + 1, 0), (dropped, 1), (0, 0)):
            if 0 <= cut < len(source) - affixes.dropped_first and skipped <= len(suffix):
                yield head[: len(head) - cut] + suffix[skipped:]


def with_infix(before: str, after: str, source: str) -> str | None:
    """If the model takes an infix after its first letter or two, the source with it in the same place.

    >>> with_infix("sulat", "sumulat", "basa")
    'bumasa'
    """
    kept_last = Postfix.similarity(before, after)
    place = len(before) - kept_last
    if len(after) > len(before) and 0 < place <= 2 < kept_last and after.startswith(before[:place]):
        return source[:place] + after[place : len(after) - kept_last] + source[place:]
    return None


class Harmony:
    """Vowels that take each other's place in the endings of one cell, as in -lar and -ler."""

    def __init__(self, paradigms: Mapping[str, Forms], shapes: Shapes) -> None:
        self._vowels = set(map(chr, np.flatnonzero(shapes.is_vowel)))
        self._fit = cache(lambda before, vowel: harmony_of(shapes, ord(before), ord(vowel)))
        blanked = dict.fromkeys(map(ord, self._vowels), "\n")
        endings = defaultdict(set)
        every = ((lemma, label, forms[0]) for lemma, own in paradigms.items() for label, forms in own.items())
        for lemma, label, form in islice(every, SAMPLE):
            ending = form[Prefix.similarity(lemma, form) :]
            endings[label, ending.translate(blanked)].add(ending)
        swaps: Counter[tuple[str, str]] = Counter()
        for alike in endings.values():
            for one, other in permutations(sorted(alike)[:8], 2):
                swaps.update({(x, y) for x, y in zip(one, other, strict=True) if x != y})
        self._partners: dict[str, list[tuple[str, int]]] = {}
        for (vowel, other), count in sorted(swaps.items()):
            self._partners.setdefault(vowel, []).append((other, count))
        self._best = cache(self._best_vowel)

    def applied(self, source: str, form: str) -> str:
        """The form, with each vowel that the source lacks made to agree with the vowel before it."""
        kept = Prefix.similarity(source, form)
        before = next((letter for letter in reversed(form[:kept]) if letter in self._vowels), None)
        if kept < 2 or before is None:
            return form
        letters = list(form)
        for place in range(kept, len(form)):
            if form[place] in self._vowels:
                letters[place] = before = self._best(before, form[place])
        return "".join(letters)

    def _best_vowel(self, before: str, vowel: str) -> str:
        if self._fit(before, vowel) >= DISCORD or vowel not in self._partners:
            return vowel
        best, _ = max(self._partners[vowel], key=lambda partner: self._fit(before, partner[0]) * partner[1] ** 0.5)
        return best if self._fit(before, best) > BETTER * self._fit(before, vowel) else vowel
