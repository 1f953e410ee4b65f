"""Which letters are vowels, learnt from the words themselves: vowels and consonants tend to alternate."""

import numpy as np

from paradigmata.analogy.symbols import PLANE, SPACE, Strings
from paradigmata.arrays import Flags

MOST_LETTERS, MOST_SYMBOLS = 150, 300_000  # the commonest letters are classed, from a sample of so much text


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
        # Vowels are fewer, so each is commoner.
        commonness = [
            (counts[classed][each] ** 2).sum() / max(1, int(counts[classed][each].sum())) for each in (side, ~side)
        ]
        is_vowel[distinct[classed[side == (commonness[0] > commonness[1])]]] = True
    return is_vowel
