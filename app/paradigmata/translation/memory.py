"""The stored pairs, looked up by their source or by its pattern, which has markers in place of its codes."""

import copy
from collections import ChainMap
from collections.abc import Iterable, MutableMapping
from typing import Self

from paradigmata.analogy.text import MAX_SYMBOLS, matching_form
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.errors import InputError, LimitError
from paradigmata.translation.codes import NUMERIC, masked_pair
from paradigmata.translation.suggestions import Pair, Step

MOST_PER_PATTERN = 200  # a memory may hold one sentence with a hundred thousand numbers
MOST_NUMBERS = 20_000

Lookup = MutableMapping[str, tuple[int, ...]]


def checked_pairs(pairs: Iterable[Pair]) -> list[Pair]:
    """Without those that have a blank side."""
    checked = []
    for pair in pairs:
        if len(pair) != 2 or isinstance(pair, str):
            raise InputError(f"A pair is a sentence and its translation, but {pair!r:.80} is not.")
        if pair[0].strip() and pair[1].strip():
            checked.append(pair)
    return checked


def _layered(lookup: Lookup) -> Lookup:
    """A copy that shares the large part of the first."""
    return lookup.copy() if isinstance(lookup, ChainMap) else ChainMap({}, lookup)


class Memory:
    def __init__(self, pairs: Iterable[Pair]) -> None:
        self.pairs: list[Pair] = []  # distinct, as first given
        self.forms: list[Pair] = []
        self.masked: list[Pair] = []  # their patterns
        self.orders: dict[
            int, list[int]
        ] = {}  # for the pairs whose two sides have different codes, or different orders
        self.numbers_written: list[Pair] = []  # some numbers, as each side writes them
        self._by_pattern: Lookup = {}  # only where the pattern is not the source itself
        self._counts: list[float] = []
        self._by_source: Lookup = {}  # the numbers of the pairs that are in use
        self.withdrawn: frozenset[int] = frozenset()  # and of the others
        self.bare_sources: frozenset[str] = frozenset()  # those in `sources` whose every pair is withdrawn
        self._add(pairs, 1)
        if not self.pairs:
            raise InputError("There is no pair of sentences to translate with.")
        firsts = {source: number for number, (source, _) in reversed(list(enumerate(self.masked)))}
        self.sources = IndexedCorpus(map(self._searched_source, sorted(firsts.values())))
        self.sources.forms = sorted(firsts, key=firsts.__getitem__)

    def _searched_source(self, number: int) -> str:
        return self.pairs[number][0] if self.masked[number] is self.forms[number] else self.masked[number][0]

    def _add(self, pairs: Iterable[Pair], weight: float) -> None:
        for pair in pairs:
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
            self._add_pattern(source, target)

    def _add_pattern(self, source: str, target: str) -> None:
        number = len(self.masked)
        left, right, order = masked_pair(source, target)
        if (left.form, right.form) == (source, target):
            self.masked.append(self.forms[number])
            return
        self.masked.append((left.form, right.form))
        if len(numbers := self._by_pattern.get(left.form, ())) < MOST_PER_PATTERN:
            self._by_pattern[left.form] = (*numbers, number)
        if order != left.in_order(right.form):
            self.orders[number] = order
        for place, code in zip(order, right.codes, strict=True):
            if code.marker in NUMERIC and len(self.numbers_written) < MOST_NUMBERS:
                self.numbers_written.append((left.codes[place].text, code.text))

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
        copied._by_source = _layered(self._by_source)
        return copied

    def extended(self, pairs: Iterable[Pair], weight: float) -> Self:
        larger = self._copy()
        larger.pairs, larger.forms = list(self.pairs), list(self.forms)
        larger.masked, larger.orders = list(self.masked), dict(self.orders)
        larger.numbers_written, larger._by_pattern = list(self.numbers_written), _layered(self._by_pattern)
        larger._add(pairs, weight)
        larger.sources = self.sources.extended(map(larger._searched_source, range(len(self.pairs), len(larger.pairs))))
        larger.bare_sources = frozenset(source for source in self.bare_sources if not larger.patterns(source))
        return larger

    def corrected(self, wrong: Iterable[Pair], right: Iterable[Pair]) -> Self:
        """Without the wrong pairs, and with each of the right ones above all the others of its source together."""
        changed = self._copy()
        withdrawn = set(self._numbers_of(wrong))
        sources = {self.forms[number][0] for number in withdrawn}
        for source in sources:
            changed._by_source[source] = tuple(n for n in self._by_source[source] if n not in withdrawn)
        changed.withdrawn |= withdrawn
        patterns = {self.masked[number][0] for number in withdrawn}
        bare = self.sources.numbers([source for source in patterns if not changed.patterns(source)])
        changed.bare_sources |= {self.sources.sentences[number] for number in bare.tolist()}
        for number in changed._numbers_of(right):
            siblings = changed._by_source[self.forms[number][0]]
            changed._counts[number] = sum(self._counts[sibling] for sibling in siblings)
        return changed

    @property
    def is_consistent(self) -> bool:
        """Whether nearly every source has just one translation, as in a translator's own memory."""
        return len(self.pairs) < 1.05 * len(self._by_source)

    def translations(self, source: str) -> list[tuple[Step, float]]:
        """The stored pairs with this source, commonest first, each with its share of them."""
        numbers = sorted(self._by_source.get(matching_form(source), ()), key=lambda number: -self._counts[number])
        total = sum(self._counts[number] for number in numbers)
        return [(Step(*self.pairs[number], "stored"), self._counts[number] / total) for number in numbers]

    def alike(self, pattern: str) -> list[tuple[int, float]]:
        """A pair for each way in which this pattern is translated, commonest first, with that way's share."""
        form = matching_form(pattern)
        ways: dict[str, list[int]] = {}
        for number in dict.fromkeys([*self._by_source.get(form, ()), *self._by_pattern.get(form, ())]):
            if number not in self.withdrawn and self.masked[number][0] == form:
                ways.setdefault(self.masked[number][1], []).append(number)
        counts = {numbers[0]: sum(self._counts[number] for number in numbers) for numbers in ways.values()}
        total = sum(counts.values())
        return [(number, counts[number] / total) for number in sorted(counts, key=lambda number: -counts[number])]

    def patterns(self, pattern: str) -> list[tuple[Step, float]]:
        """The same, as masked pairs."""
        return [(Step(*self.masked[number], "stored"), share) for number, share in self.alike(pattern)]

    def number_of(self, pattern: Step) -> int:
        """A stored pair that has this pattern."""
        return next(number for number, _ in self.alike(pattern.source) if self.masked[number][1] == pattern.target)
