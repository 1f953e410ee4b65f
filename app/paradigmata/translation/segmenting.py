"""Cutting one language's sentences into units, and putting units together again, both learnt from the corpus.

A unit is a word or mark, or several that have no space between them and mostly occur together. That joins
don + ' + t, and makes words of the characters of a script that has no spaces.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from paradigmata.analogy.symbols import END, Strings, split_at_ends
from paradigmata.analogy.words import SPACED_WORD, spelt_words
from paradigmata.arrays import Flags, Floats, Ints

ROUNDS = 4
LEAST_COUNT, LEAST_BOND = 5, 0.04
LOW_HALF = 0xFFFFFFFF


@dataclass(frozen=True)
class Segmenter:
    units: list[str]  # by number; the one at END ends a sentence
    counts: Ints
    clings: Floats  # [unit, side]: how often it has no space before it, and after it
    merges: Ints  # rows of (round, first << 32 | second, merged unit, strength), sorted
    keeps_case: bool  # except at the start of a sentence

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {unit: number for number, unit in enumerate(self.units)}

    @property
    def separator(self) -> str:
        """What stands between sentences."""
        return " " if np.average(self.clings[:, 0], weights=self.counts + 1) < 0.7 else ""

    def split(self, forms: Sequence[str]) -> tuple[Segmenter, Strings, list[str]]:
        """This segmenter with any new words added, the sentences as units, and each unit as it was written."""
        written = SPACED_WORD.findall("\n".join([*forms, ""]))
        numbers, new = self.numbers, dict[str, int]()
        symbols = np.empty(len(written), np.int64)
        for place, word in enumerate(written):
            unit = word.lstrip(" ")
            is_first = place == 0 or written[place - 1] == "\n"
            if not self.keeps_case or (is_first and self._count(unit.lower()) > self._count(unit)):
                unit = unit.lower()
            symbols[place] = numbers[unit] if unit in numbers else new.setdefault(unit, len(numbers) + len(new))
        starts, spaced = np.arange(len(written)), np.array([word[0] == " " for word in written], np.bool_)
        for turn in range(ROUNDS):
            symbols, kept = _merged(symbols, spaced[starts], self.merges[self.merges[:, 0] == turn])
            starts = starts[kept]
        pieces = ["".join(written[start:end]) for start, end in pairwise([*starts.tolist(), len(written)])]
        return self._with(list(new)), split_at_ends(symbols.astype(np.uint32)), pieces

    def _count(self, unit: str) -> int:
        return int(self.counts[self.numbers[unit]]) if unit in self.numbers else 0

    def _with(self, new: list[str]) -> Segmenter:
        if not new:
            return self
        counts, clings = np.pad(self.counts, (0, len(new))), np.pad(self.clings, ((0, len(new)), (0, 0)))
        return replace(self, units=self.units + new, counts=counts, clings=clings)

    def join(self, symbols: Sequence[int], unknown: Sequence[str] = ()) -> str:
        """Numbers past the last unit stand for the `unknown` words, each with any space that it had."""
        text, clings_on, quoted, was_unknown = "", 1.0, False, False
        for symbol in symbols:
            is_unknown = symbol >= len(self.units)
            unit = unknown[symbol - len(self.units)] if is_unknown else self.units[symbol]
            before, after = (0.0, 0.0) if is_unknown else self.clings[symbol]
            if unit == '"':  # it opens and closes by turns
                before, after, quoted = float(quoted), float(not quoted), not quoted
            is_spaced = unit[0] == " " if is_unknown and was_unknown else max(clings_on, before) < 0.7
            text += (" " if is_spaced else "") + unit.lstrip(" ")
            clings_on, was_unknown = after, is_unknown
        return text


def learn(forms: Sequence[str], *, keeps_case: bool) -> tuple[Segmenter, Strings]:
    spellings, raw = spelt_words(forms)
    numbers = {chr(number): number for number in range(END + 1)}
    words = [word.lstrip(" ") for word in spellings]
    lowered = np.array([numbers.setdefault(word.lower(), len(numbers)) for word in words], np.int64)[raw]
    symbols = lowered
    if keeps_case:
        symbols = np.array([numbers.setdefault(word, len(numbers)) for word in words], np.int64)[raw]
        is_first = np.roll(symbols == END, 1)
        inside = np.bincount(symbols[~is_first], minlength=len(numbers))
        symbols = np.where(is_first & (inside[lowered] >= inside[symbols]), lowered, symbols)
    units, spaced = list(numbers), np.array([word[0] == " " for word in spellings], np.bool_)[raw]
    word_counts, merges = np.bincount(symbols, minlength=len(units)), []
    for turn in range(ROUNDS):
        merges.append(_bonds(symbols, spaced, units, turn))
        symbols, kept = _merged(symbols, spaced, merges[-1])
        spaced = spaced[kept]
    inner = (symbols[:-1] != END) & (symbols[1:] != END)
    sides = symbols[1:][inner], symbols[:-1][inner]
    usual = float(np.mean(~spaced[1:][inner])) if inner.any() else 0.0
    clings = [
        (np.bincount(side, ~spaced[1:][inner], len(units)) + usual / 3)
        / (np.bincount(side, minlength=len(units)) + 1 / 3)
        for side in sides
    ]
    counts = np.bincount(symbols, minlength=len(units))
    counts[: len(word_counts)] = word_counts
    return Segmenter(units, counts, np.column_stack(clings), np.concatenate(merges), keeps_case), split_at_ends(
        symbols.astype(np.uint32)
    )


def _bonds(symbols: Ints, spaced: Flags, units: list[str], turn: int) -> Ints:
    """The merges of one round. Their units are appended to `units`."""
    may_merge = np.array([unit[0].isalpha() or unit[0] in "'-" for unit in units])
    touching = ~spaced[1:] & may_merge[symbols[:-1]] & may_merge[symbols[1:]]
    keys, together = np.unique((symbols[:-1] << 32 | symbols[1:])[touching], return_counts=True)
    counts = np.bincount(symbols)
    dice = 2 * together / (counts[keys >> 32] + counts[keys & LOW_HALF])
    strong = (together >= LEAST_COUNT) & (dice >= LEAST_BOND)
    numbers = {unit: number for number, unit in enumerate(units)}
    merged = [
        numbers.setdefault(units[key >> 32] + units[key & LOW_HALF], len(numbers)) for key in keys[strong].tolist()
    ]
    units[:] = numbers
    return np.column_stack(
        [np.full(len(merged), turn), keys[strong], np.array(merged, int), (dice[strong] * 1e6).astype(int)]
    ).astype(np.int64)


def _merged(symbols: Ints, spaced: Flags, merges: Ints) -> tuple[Ints, Flags]:
    """The symbols with each pair merged that is bound more strongly than its neighbours, and which were kept."""
    kept = np.ones(len(symbols), np.bool_)
    if not len(merges) or len(symbols) < 2:
        return symbols, kept
    places = np.flatnonzero(~spaced[1:])
    keys = symbols[places] << 32 | symbols[places + 1]
    rows = merges[np.searchsorted(merges[:, 1], keys).clip(max=len(merges) - 1)]
    strengths = np.zeros(len(symbols) + 1, np.int64)
    strengths[places + 1] = np.where(rows[:, 1] == keys, rows[:, 3], 0)
    wins = (strengths[places + 1] > strengths[places]) & (strengths[places + 1] >= strengths[places + 2])
    merged = symbols.copy()
    merged[places[wins]], kept[places[wins] + 1] = rows[wins, 2], False
    return merged[kept], kept
