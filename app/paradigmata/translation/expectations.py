"""What each side's words lead one to expect of the other's commonest words.

Links cannot tell "was" from "wasn't", since both have "était" for a partner. Counts of what occurs together can: one of
them nearly always comes with "pas", and the other seldom does. A clue is a unit or, for one that is made of several
words, also its last two characters, so that all the forms with "'t" or with "ない" share what is known of them.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from paradigmata.analogy.symbols import END, Strings, Symbols, string
from paradigmata.analogy.words import words_of
from paradigmata.arrays import Flags, Floats, Ints, Singles
from paradigmata.jit import kernel
from paradigmata.translation.examples import sentence
from paradigmata.translation.rules import Aligned
from paradigmata.translation.segmenting import ENDING, Segmenter

WATCHED, LEAST_COUNT = 200, 30  # the commonest clues of each side are watched
DOUBT = 4  # occurrences without the watched clue that every clue is supposed to have
# A reason for a clue is the chance that some clue of the other side gives it.
STRONG, SURE = 0.3, 0.7
WEAKER, CHANGE = 0.65, 0.17  # a reason is lost if it falls to that share of itself, or by that much
NOTICEABLE, COMPARED = 0.3, 3
NEAR = 0.5  # the likeness from which an example is compared with the input


class Side(NamedTuple):
    clues: Ints  # [unit]: the rows of its own clue and of its ending's, or 0, which stands for no clue
    columns: Ints  # [row]: its place among the watched, or -1


@dataclass(frozen=True)
class Expectations:
    source: Side
    target: Side
    forth: Singles  # [source row, watched target clue]: the chance of the second, given the first
    back: Singles
    usual: Floats  # how strong a reason each watched source clue has on average

    @classmethod
    def learnt(cls, aligned: Aligned, source: Segmenter, target: Segmenter) -> Expectations:
        left, right = _side(aligned.sources, source), _side(aligned.targets, target)
        forth, back = (
            _chances(aligned.sources, left, aligned.targets, right),
            _chances(aligned.targets, right, aligned.sources, left),
        )
        return cls(left, right, forth, back, _usual_reasons(aligned.targets, right, aligned.sources, left, back))

    def surprises(self, aligned: Aligned, words: Symbols, examples: Ints, likeness: Floats, targets: Strings) -> Flags:
        """For each translation, whether it fails to follow the input where that differs from its nearest example."""
        surprising = np.zeros(targets.size, np.bool_)
        if not len(examples) or likeness[0] < NEAR:
            return surprising
        own = _rows(self.source, words).ravel()
        near = _rows(self.source, sentence(aligned.sources, examples[0])).ravel()
        rows = _rows(self.target, targets.symbols)
        holds = np.zeros((targets.size, WATCHED + 1), np.bool_)  # the last column takes what is not watched
        holds[np.repeat(np.arange(targets.size), np.diff(targets.starts))[:, None], self.target.columns[rows]] = True
        holds = holds[:, :WATCHED]

        # It has a word whose reason has gone, or lacks one for which a strong reason has come.
        before, now = self.forth[near].max(axis=0), self.forth[own].max(axis=0)
        has_lost_reason = (before >= STRONG) & ((now < WEAKER * before) | (now < before - CHANGE))
        surprising |= holds[:, has_lost_reason].any(axis=1)
        surprising |= ~holds[:, (now >= SURE) & (now > before + CHANGE)].all(axis=1)

        # It gives no sign of a new word of the input, though translations usually do.
        columns = self.source.columns[np.setdiff1d(own, near)]
        columns = columns[(columns >= 0) & (self.usual[columns] >= STRONG)]
        reasons = np.maximum.reduceat(self.back[:, columns][rows].max(axis=1), targets.starts[:-1])
        return np.asarray(surprising | (reasons < WEAKER * self.usual[columns]).any(axis=1))

    def unchanged(self, aligned: Aligned, words: Symbols, examples: Ints, likeness: Floats, targets: Strings) -> Flags:
        """For each translation, whether it is just a near example's, though the input differs in a way that matters.

        That example's translator may have put a negation into a word, as in "dislike".
        """
        found = np.zeros(targets.size, np.bool_)
        now = self.forth[_rows(self.source, words).ravel()].max(axis=0)
        # The same clues, in any order, give the same total.
        totals = np.add.reduceat(_rows(self.target, targets.symbols)[:, 0] ** 2, targets.starts[:-1])
        for number in examples[:COMPARED][likeness[:COMPARED] >= NEAR].tolist():
            before = self.forth[_rows(self.source, sentence(aligned.sources, number)).ravel()].max(axis=0)
            if np.abs(now - before).max() >= NOTICEABLE:
                found |= totals == (_rows(self.target, sentence(aligned.targets, number))[:, 0] ** 2).sum()
        return found


def _rows(side: Side, symbols: Symbols) -> Ints:
    """A unit that came after the counting has no clue."""
    return side.clues[np.where(symbols < len(side.clues), symbols, END)]


def _side(strings: Strings, segmenter: Segmenter) -> Side:
    counts = np.bincount(strings.symbols, minlength=len(segmenter.units))
    rows: dict[str, int] = {"": 0}
    clues = np.zeros((len(counts), 2), np.int64)
    for number in np.flatnonzero(counts >= 2).tolist():
        unit = segmenter.units[number].lower()
        if unit[-1].isalpha():
            clues[number, 0] = rows.setdefault(unit, len(rows))
            if unit[0] != ENDING and len(words_of(unit)) > 1:
                clues[number, 1] = rows.setdefault(ENDING + unit[-2:], len(rows))
    totals = np.bincount(clues.ravel(), counts.repeat(2), len(rows))
    totals[0] = 0
    watched = np.argsort(-totals, kind="stable")[:WATCHED]
    watched = watched[totals[watched] >= LEAST_COUNT]
    columns = np.full(len(rows), -1)
    columns[watched] = np.arange(len(watched))
    return Side(clues, columns)


@kernel
def _chances(given: Strings, side: Side, others: Strings, other: Side) -> Singles:
    together = np.zeros((len(side.columns), WATCHED), np.float32)
    counts = np.zeros(len(side.columns), np.float32)
    row_seen, column_seen = np.full(len(side.columns), -1), np.full(WATCHED, -1)
    held = np.empty(WATCHED, np.int64)
    for pair in range(len(given.starts) - 1):
        size = 0
        for unit in string(others, pair):
            for row in other.clues[unit]:
                column = other.columns[row]
                if column >= 0 and column_seen[column] != pair:
                    column_seen[column] = pair
                    held[size] = column
                    size += 1
        for unit in string(given, pair):
            for row in side.clues[unit]:
                if row and row_seen[row] != pair:
                    row_seen[row] = pair
                    counts[row] += 1
                    for place in range(size):
                        together[row, held[place]] += 1
    for row in range(len(counts)):
        together[row] /= counts[row] + DOUBT
    return together


@kernel
def _usual_reasons(given: Strings, side: Side, others: Strings, other: Side, chances: Singles) -> Floats:
    totals, counts = np.zeros(WATCHED), np.zeros(WATCHED)
    for pair in range(len(given.starts) - 1):
        for unit in string(others, pair):
            for own in other.clues[unit]:
                column = other.columns[own]
                if column >= 0:
                    best = 0.0
                    for partner in string(given, pair):
                        best = max(
                            best, chances[side.clues[partner, 0], column], chances[side.clues[partner, 1], column]
                        )
                    totals[column] += best
                    counts[column] += 1
    return totals / (counts + 1)
