"""The stored pairs, looked up by their source."""

import copy
from collections.abc import Iterable
from typing import Self

from paradigmata.analogy.text import MAX_SYMBOLS, matching_form
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.errors import InputError, LimitError
from paradigmata.translation.suggestions import Pair, Step


class Memory:
    def __init__(self, pairs: Iterable[Pair]) -> None:
        self.pairs: list[Pair] = []  # distinct, as first given
        self.forms: list[Pair] = []
        self._counts: list[float] = []
        self._by_source: dict[str, tuple[int, ...]] = {}
        self._add(pairs, 1)
        if not self.pairs:
            raise InputError("There is no pair of sentences to translate with.")
        self.sources = IndexedCorpus(self.pairs[numbers[0]][0] for numbers in self._by_source.values())
        self.sources.forms = list(self._by_source)

    def _add(self, pairs: Iterable[Pair], weight: float) -> None:
        for pair in pairs:
            if len(pair) != 2 or isinstance(pair, str):
                raise InputError(f"A pair is a sentence and its translation, but {pair!r:.80} is not.")
            forms = source, target = matching_form(pair[0]), matching_form(pair[1])
            if len(target) > MAX_SYMBOLS:
                raise LimitError(f"“{target[:30]}…” has {len(target):,} symbols, and the limit is {MAX_SYMBOLS:,}.")
            if source and target:
                siblings = self._by_source.get(source, ())
                for number in siblings:
                    if self.forms[number][1] == target:
                        self._counts[number] += weight
                        break
                else:
                    self._by_source[source] = (*siblings, len(self.pairs))
                    self.pairs.append(forms if forms == pair else (pair[0].strip(), pair[1].strip()))
                    self.forms.append(self.pairs[-1] if self.pairs[-1] == forms else forms)
                    self._counts.append(weight)

    def extended(self, pairs: Iterable[Pair]) -> Self:
        """With pairs that a reviewer chose, which therefore count a little more than those read once."""
        larger = copy.copy(self)
        larger.pairs, larger.forms, larger._counts = list(self.pairs), list(self.forms), list(self._counts)
        larger._by_source = dict(self._by_source)
        larger._add(pairs, 1.5)
        larger.sources = self.sources.extended(source for source, _ in larger.pairs[len(self.pairs) :])
        return larger

    def translations(self, source: str) -> list[tuple[Step, float]]:
        """The stored pairs with this source, commonest first, each with its share of them."""
        numbers = sorted(self._by_source.get(matching_form(source), ()), key=lambda number: -self._counts[number])
        total = sum(self._counts[number] for number in numbers)
        return [(Step(*self.pairs[number], "stored"), self._counts[number] / total) for number in numbers]
