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
        self._by_source: dict[str, tuple[int, ...]] = {}  # the numbers of the pairs that are in use
        self.withdrawn: frozenset[int] = frozenset()  # and of the others
        self.bare_sources: frozenset[str] = frozenset()  # those in `sources` whose every pair is withdrawn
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
            if not (source and target):
                continue
            number = self._number_of(source, target)
            if number is not None:
                self._counts[number] += weight
                continue
            self._by_source[source] = (*self._by_source.get(source, ()), len(self.pairs))
            as_given = forms if forms == pair else (pair[0].strip(), pair[1].strip())
            self.pairs.append(as_given)
            self.forms.append(as_given if as_given == forms else forms)  # one copy serves where they are the same
            self._counts.append(weight)

    def _number_of(self, source: str, target: str) -> int | None:
        for number in self._by_source.get(source, ()):
            if self.forms[number][1] == target:
                return number
        return None

    def _numbers_of(self, pairs: Iterable[Pair]) -> list[int]:
        found = (self._number_of(matching_form(source), matching_form(target)) for source, target in pairs)
        return [number for number in found if number is not None]

    def _copy(self) -> Self:
        copied = copy.copy(self)
        copied._counts = list(self._counts)
        copied._by_source = dict(self._by_source)
        return copied

    def extended(self, pairs: Iterable[Pair]) -> Self:
        """With pairs that a reviewer chose, which therefore count a little more than those read once."""
        larger = self._copy()
        larger.pairs, larger.forms = list(self.pairs), list(self.forms)
        larger._add(pairs, 1.5)
        larger.sources = self.sources.extended(source for source, _ in larger.pairs[len(self.pairs) :])
        larger.bare_sources = frozenset(source for source in self.bare_sources if not larger.translations(source))
        return larger

    def corrected(self, wrong: Iterable[Pair], right: Iterable[Pair]) -> Self:
        """Without the wrong pairs, and with each of the right ones above all the others of its source together."""
        changed = self._copy()
        withdrawn = set(self._numbers_of(wrong))
        sources = {self.forms[number][0] for number in withdrawn}
        for source in sources:
            changed._by_source[source] = tuple(n for n in self._by_source[source] if n not in withdrawn)
        bare = self.sources.numbers([source for source in sources if not changed._by_source[source]])
        changed.withdrawn |= withdrawn
        changed.bare_sources |= {self.sources.sentences[number] for number in bare.tolist()}
        for number in changed._numbers_of(right):
            siblings = changed._by_source[self.forms[number][0]]
            changed._counts[number] = sum(self._counts[sibling] for sibling in siblings)
        return changed

    def translations(self, source: str) -> list[tuple[Step, float]]:
        """The stored pairs with this source, commonest first, each with its share of them."""
        numbers = sorted(self._by_source.get(matching_form(source), ()), key=lambda number: -self._counts[number])
        total = sum(self._counts[number] for number in numbers)
        return [(Step(*self.pairs[number], "stored"), self._counts[number] / total) for number in numbers]
