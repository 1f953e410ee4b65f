"""Which letters are vowels, learnt from the words themselves: vowels and consonants tend to alternate."""

import numpy as np

from paradigmata.analogy.symbols import PLANE, SPACE, Strings, Symbols
from paradigmata.arrays import Flags, Ints

MOST_LETTERS, MOST_SYMBOLS = 150, 300_000  # the commonest letters are classed, from a sample of so much text
FAMILIAR = [*map(ord, "aeiouаеиоуαεηιο")]  # vowels in most languages that use the Latin, Cyrillic or Greek script


def vowels_in(words: Strings) -> Flags:
    """For each symbol below PLANE, whether it acts as a vowel. The last place answers for all the others."""
    symbols = np.minimum(words.symbols[:MOST_SYMBOLS], PLANE)
    distinct, which, counts = np.unique(symbols, return_inverse=True, return_counts=True)
    classed = np.argsort(-counts * (distinct > SPACE), kind="stable")[: min(MOST_LETTERS, (distinct > SPACE).sum())]
    places = np.full(len(distinct), len(classed))
    places[classed] = np.arange(len(classed))
    beside = np.zeros((len(classed) + 1, len(classed) + 1))
    np.add.at(beside, (places[which[:-1]], places[which[1:]]), 1)
    beside = (beside + beside.T)[:-1, :-1] ** 0.75  # so that a common affix does not outweigh the stems
    np.fill_diagonal(beside, 0)

    is_vowel = np.zeros(PLANE + 1, np.bool_)
    if len(classed) > 1:
        # The eigenvector of the least eigenvalue parts the letters so that most contacts are between the two classes.
        scale = 1 / np.sqrt(beside.sum(axis=1) + 1)
        side = np.linalg.eigh(beside * scale * scale[:, None]).eigenvectors[:, 0] > 0
        sides = [classed[side], classed[~side]]
        is_vowel[distinct[max(sides, key=lambda own: _likeness_to_vowels(distinct[own], counts[own]))]] = True
    return is_vowel


def _likeness_to_vowels(letters: Symbols, counts: Ints) -> tuple[int, float]:
    """In another script, it tells that vowels are fewer, so that each is commoner."""
    return int(counts[np.isin(letters, FAMILIAR)].sum()), float((counts**2).sum() / max(1, int(counts.sum())))
