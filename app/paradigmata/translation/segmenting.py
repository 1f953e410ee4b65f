"""Cutting one language's sentences into units, and putting units together again, both learnt from the corpus.

A unit is a word or mark, or several that have no space between them and mostly occur together. That joins
don + ' + t, and makes words of the characters of a script that has no spaces. In a language with many
forms of each word, a rare word is two units: its stem, and its ending.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise

import numpy as np

from paradigmata.analogy.symbols import END, Strings, split_at_ends
from paradigmata.analogy.words import SPACED_WORD, is_spaced_letter, spelt_words
from paradigmata.arrays import Flags, Floats, Ints
from paradigmata.translation.affixes import stem_lengths
from paradigmata.translation.casing import Casing
from paradigmata.translation.codes import MARKERS

ROUNDS = 4
LEAST_COUNT, LEAST_BOND = 5, 0.12
ENDING = "\x01"  # starts a unit that goes on a word
TOUCHING = 0.7  # the share of cases from which a unit is taken to have no space beside it
LOW_HALF = 0xFFFFFFFF

FIRST_MARKER = END + 1  # every segmenter numbers the markers alike

# The columns of `Segmenter.merges`. A key is first << 32 | second.
ROUND, KEY, MERGED, STRENGTH = range(4)


class _Habits(dict[int, tuple[bool, bool, bool, bool]]):
    """For each unit: whether it touches the one before, and after; whether it starts, and ends, with a letter."""

    def __init__(self, units: list[str], unspaced: Floats) -> None:
        self._units, self._unspaced = units, unspaced

    def __missing__(self, number: int) -> tuple[bool, bool, bool, bool]:
        before, after = (self._unspaced[number] >= TOUCHING).tolist()
        unit = self._units[number]
        return self.setdefault(number, (before, after, is_spaced_letter(unit[0]), is_spaced_letter(unit[-1])))


@dataclass(frozen=True)
class Segmenter:
    units: list[str]  # by number; the one at END ends a sentence
    counts: Ints
    unspaced: Floats  # [unit, side]: how often it has no space before it, and after it
    merges: Ints  # sorted by round, then by key
    keeps_case: bool  # except at the start of a sentence
    casing: Casing
    words: frozenset[str]  # whole, and in lower case
    stems: dict[str, int]  # the length of the stem of each word that divides
    gaps: dict[int, bool]  # by key: whether a space parts two units, where that is not what they usually have

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {unit: number for number, unit in enumerate(self.units)}

    @cached_property
    def _merges_by_round(self) -> list[Ints]:
        return [self.merges[self.merges[:, ROUND] == turn] for turn in np.unique(self.merges[:, ROUND])]

    @cached_property
    def _habits(self) -> _Habits:
        return _Habits(self.units, self.unspaced)

    @property
    def separator(self) -> str:
        """What stands between sentences."""
        unspaced_share = np.average(self.unspaced[:, 0], weights=self.counts + 1)
        return " " if unspaced_share < 0.7 else ""

    def split(self, forms: Sequence[str]) -> tuple[Segmenter, Strings, list[str]]:
        """This segmenter with any new words added, the sentences as units, and each unit as it was written."""
        written = SPACED_WORD.findall("\n".join([*forms, ""]))
        numbers = self.numbers
        new: dict[str, int] = {}
        if self.stems:
            divided = {word: self._divided(word) for word in set(written)}
            written = [piece for word in written for piece in divided[word]]

        @cache
        def number_of(word: str, is_first: bool) -> int:
            unit = word.lstrip(" ")
            lowered = self.casing.lower(unit)
            if (is_first and self._count(lowered) > self._count(unit)) if self.keeps_case else _is_plain(unit):
                unit = lowered
            return numbers[unit] if unit in numbers else new.setdefault(unit, len(numbers) + len(new))

        firsts = [True, *map("\n".__eq__, written)]
        symbols = np.fromiter(map(number_of, written, firsts, strict=False), np.int64, len(written))
        starts = np.arange(len(written))
        spaced = np.array([word[0] == " " for word in written], np.bool_)
        for merges in self._merges_by_round:
            symbols, kept = _merged(symbols, spaced[starts], merges)
            starts = starts[kept]
        bounds = pairwise([*starts.tolist(), len(written)])
        pieces = written if len(starts) == len(written) else ["".join(written[start:end]) for start, end in bounds]
        return self._with(list(new)), split_at_ends(symbols.astype(np.uint32)), pieces

    def _divided(self, word: str) -> list[str]:
        """A word that was never met divides after the longest known stem that leaves a known ending."""
        lowered = self.casing.lower(word.lstrip(" "))
        length = self.stems.get(lowered, 0)
        if lowered not in self.words:
            known = (n for n in range(len(lowered) - 1, 0, -1) if ENDING + lowered[n:] in self.numbers)
            length = next((n for n in known if lowered[:n] in self.numbers), 0)
        cut = length + len(word) - len(lowered)
        return [word[:cut], ENDING + word[cut:]] if length else [word]

    def _count(self, unit: str) -> int:
        return int(self.counts[self.numbers[unit]]) if unit in self.numbers else 0

    def _with(self, new: list[str]) -> Segmenter:
        if not new:
            return self
        counts = np.pad(self.counts, (0, len(new)))
        unspaced = np.pad(self.unspaced, ((0, len(new)), (0, 0)))
        return replace(self, units=self.units + new, counts=counts, unspaced=unspaced)

    def join(self, symbols: Sequence[int], unknown: Sequence[str] = ()) -> str:
        """Numbers past the last unit stand for the `unknown` words, each with any space that it had."""
        units, habits, gaps = self.units, self._habits, self.gaps
        text = ""
        previous, touches_next = END, True
        follows_word = follows_unknown = quoted = False
        for symbol in map(int, symbols):
            is_unknown = symbol >= len(units)
            if is_unknown:
                unit = unknown[symbol - len(units)]
                touches = unit[0] != " " and follows_unknown  # two unknown words keep their own spacing
                unit = unit.lstrip(" ")
                will_touch, starts_word, ends_word = False, is_spaced_letter(unit[0]), is_spaced_letter(unit[-1])
            else:
                unit = units[symbol]
                touches, will_touch, starts_word, ends_word = habits[symbol]
            if unit == '"':  # it opens and closes by turns
                is_spaced, will_touch = not (quoted or touches_next), not quoted
                quoted = not quoted
            elif unit[0] == ENDING:
                # With no word to go on, it keeps its sign, which shows the text to be no translation.
                is_spaced, unit = False, unit[1:] if follows_word else unit
            else:
                is_spaced = not (touches or touches_next)
                if not text.endswith('"'):
                    is_spaced = (follows_word and starts_word) or gaps.get(previous << 32 | symbol, is_spaced)
            text += " " + unit if is_spaced else unit
            previous, touches_next, follows_word, follows_unknown = symbol, will_touch, ends_word, is_unknown
        return text


def _is_plain(word: str) -> bool:
    """A word in capitals, such as SELECT, is not the word "select"."""
    return len(word) < 2 or not word.isupper()


def learn(
    forms: Sequence[str], *, keeps_case: bool, casing: Casing, divides: bool = False
) -> tuple[Segmenter, Strings]:
    spellings, raw = spelt_words(forms)
    counts_of_words: Counter[str] = Counter()
    for word, count in zip(spellings, np.bincount(raw).tolist(), strict=True):
        counts_of_words[casing.lower(word.lstrip(" "))] += count
    stems = stem_lengths(counts_of_words) if divides else {}
    if stems:
        spellings, raw = _divided_words(spellings, raw, stems, casing)
    numbers = {chr(number): number for number in range(END + 1)}
    numbers |= {marker: len(numbers) + place for place, marker in enumerate(MARKERS)}
    words = [word.lstrip(" ") for word in spellings]
    plain = (casing.lower(word) if keeps_case or _is_plain(word) else word for word in words)
    lowered = np.array([numbers.setdefault(word, len(numbers)) for word in plain], np.int64)[raw]
    symbols = lowered
    if keeps_case:
        symbols = np.array([numbers.setdefault(word, len(numbers)) for word in words], np.int64)[raw]
        is_first = np.roll(symbols == END, 1)
        inside = np.bincount(symbols[~is_first], minlength=len(numbers))
        is_plain = np.array(list(map(_is_plain, words)))[raw]
        symbols = np.where(is_first & is_plain & (inside[lowered] >= inside[symbols]), lowered, symbols)
    units = list(numbers)
    spaced = np.array([word[0] == " " for word in spellings], np.bool_)[raw]
    word_counts = np.bincount(symbols, minlength=len(units))
    merges = []
    for turn in range(ROUNDS):
        merges.append(_find_merges(symbols, spaced, units, turn))
        symbols, kept = _merged(symbols, spaced, merges[-1])
        spaced = spaced[kept]
    counts = np.bincount(symbols, minlength=len(units))
    counts[: len(word_counts)] = word_counts
    unspaced = _unspaced_shares(symbols, spaced, len(units))
    # Whether a word touches a mark is the mark's habit. Only a code can have a word or an ending that touches it.
    is_word = np.array([[is_spaced_letter(unit[0]), is_spaced_letter(unit[-1])] for unit in units])
    follows_code = np.roll((symbols >= FIRST_MARKER) & (symbols < FIRST_MARKER + len(MARKERS)), 1)
    touches = np.bincount(symbols[follows_code], ~spaced[follows_code] - 0.5, len(units)) > 0
    unspaced = np.where(
        is_word, np.column_stack([touches & (unspaced[:, 0] >= TOUCHING), np.zeros(len(units))]), unspaced
    )
    gaps = _unusual_gaps(symbols, spaced, unspaced) if keeps_case else {}
    segmenter = Segmenter(
        units, counts, unspaced, np.concatenate(merges), keeps_case, casing, frozenset(counts_of_words), stems, gaps
    )
    return segmenter, split_at_ends(symbols.astype(np.uint32))


def _divided_words(spellings: list[str], places: Ints, stems: dict[str, int], casing: Casing) -> tuple[list[str], Ints]:
    """The same text, with each word that divides as its stem and its ending."""
    pieces, endings = list(spellings), np.full(len(spellings), -1)
    for number, word in enumerate(spellings):
        if length := stems.get(casing.lower(word.lstrip(" "))):
            cut = length + (word[0] == " ")
            pieces[number], endings[number] = word[:cut], len(pieces)
            pieces.append(ENDING + word[cut:])
    both = np.column_stack([places, endings[places]]).ravel()
    return pieces, both[both >= 0]


def _unusual_gaps(symbols: Ints, spaced: Flags, unspaced: Floats) -> dict[int, bool]:
    lefts, rights, has_space = symbols[:-1], symbols[1:], spaced[1:]
    is_expected = np.maximum(unspaced[lefts, 1], unspaced[rights, 0]) < TOUCHING
    keys = (lefts << 32) | rights
    inner = (lefts != END) & (rights != END)
    doubtful = inner & np.isin(keys, keys[inner & (has_space != is_expected)])
    distinct, which = np.unique(keys[doubtful], return_inverse=True)
    return dict(zip(distinct.tolist(), (np.bincount(which, has_space[doubtful] - 0.5) > 0).tolist(), strict=True))


def _unspaced_shares(symbols: Ints, spaced: Flags, size: int) -> Floats:
    """How often each unit has no space before it, and after it, smoothed towards what is usual."""
    inner = (symbols[:-1] != END) & (symbols[1:] != END)
    lefts, rights = symbols[:-1][inner], symbols[1:][inner]
    touching = ~spaced[1:][inner]
    usual = float(np.mean(touching)) if inner.any() else 0.0

    def shares(units: Ints) -> Floats:
        return (np.bincount(units, touching, size) + usual / 3) / (np.bincount(units, minlength=size) + 1 / 3)

    return np.column_stack([shares(rights), shares(lefts)])


def _find_merges(symbols: Ints, spaced: Flags, units: list[str], turn: int) -> Ints:
    """The merges of one round. Their units are appended to `units`."""
    may_merge = np.array([unit[0].isalpha() or unit[0] in "'-" for unit in units])
    touching = ~spaced[1:] & may_merge[symbols[:-1]] & may_merge[symbols[1:]]
    pairs = (symbols[:-1] << 32) | symbols[1:]
    keys, together = np.unique(pairs[touching], return_counts=True)
    firsts, seconds = keys >> 32, keys & LOW_HALF
    counts = np.bincount(symbols)
    dice = 2 * together / (counts[firsts] + counts[seconds])
    strong = (together >= LEAST_COUNT) & (dice >= LEAST_BOND)
    numbers = {unit: number for number, unit in enumerate(units)}
    strong_pairs = zip(firsts[strong].tolist(), seconds[strong].tolist(), strict=True)
    merged = [numbers.setdefault(units[first] + units[second], len(numbers)) for first, second in strong_pairs]
    units[:] = numbers
    merges = np.empty((len(merged), 4), np.int64)
    merges[:, ROUND] = turn
    merges[:, KEY] = keys[strong]
    merges[:, MERGED] = merged
    merges[:, STRENGTH] = (dice[strong] * 1e6).astype(int)
    return merges


def _merged(symbols: Ints, spaced: Flags, merges: Ints) -> tuple[Ints, Flags]:
    """The symbols with each pair merged that is bound more strongly than its neighbours, and which were kept."""
    kept = np.ones(len(symbols), np.bool_)
    if not len(merges) or len(symbols) < 2:
        return symbols, kept
    places = np.flatnonzero(~spaced[1:])
    keys = (symbols[places] << 32) | symbols[places + 1]
    rows = merges[np.searchsorted(merges[:, KEY], keys).clip(max=len(merges) - 1)]
    strengths = np.zeros(len(symbols) + 1, np.int64)  # of each symbol's bond with the one before
    strengths[places + 1] = np.where(rows[:, KEY] == keys, rows[:, STRENGTH], 0)
    own = strengths[places + 1]
    wins = (own > strengths[places]) & (own >= strengths[places + 2])
    merged = symbols.copy()
    merged[places[wins]] = rows[wins, MERGED]
    kept[places[wins] + 1] = False
    return merged[kept], kept
