"""Writing out solutions that were found by words, spaced as the terms of their equations are."""

from functools import lru_cache

import numpy as np

from paradigmata.analogy.symbols import END, Strings, Symbols
from paradigmata.analogy.words import Vocabulary, words_of
from paradigmata.arrays import Flags, Ints
from paradigmata.jit import kernel, step

# What stands before a word. A guess is that nothing does, where no term has the two words side by side.
NOTHING, A_SPACE, GUESS = range(3)


def spell(symbols: Symbols, vocabulary: Vocabulary, terms: Strings, spaced: Flags, equations: Ints) -> list[str]:
    """END closes each solution among the symbols, and each has its row of `equations`."""
    distinct, places = np.unique(symbols, return_inverse=True)
    words = vocabulary.words(distinct)
    alone = np.array([_stay_apart(word, "a") for word in words], np.bool_)[places]
    gaps = _gaps(symbols, alone, terms, spaced, equations)
    guesses = np.flatnonzero(gaps == GUESS)
    pairs = zip(places[guesses - 1].tolist(), places[guesses].tolist(), strict=True)
    gaps[guesses] = [NOTHING if _stay_apart(words[left], words[right]) else A_SPACE for left, right in pairs]
    spellings = np.array([words, [" " + word for word in words]], object)
    return "".join(spellings[gaps, places].tolist()).split("\n")[:-1]


@lru_cache(maxsize=1 << 16)
def _stay_apart(left: str, right: str) -> bool:
    return len(words_of(left + right)) == 2


@kernel
def _gaps(symbols: Symbols, alone: Flags, terms: Strings, spaced: Flags, equations: Ints) -> Ints:
    gaps = np.full(len(symbols), NOTHING)
    solution = 0
    for place in range(len(symbols)):
        if symbols[place] == END:
            solution += 1
        elif place and symbols[place - 1] != END:
            gaps[place] = _gap(symbols[place - 1 :], alone[place - 1 :], terms, spaced, equations[solution])
    return gaps


@step
def _gap(pair: Symbols, alone: Flags, terms: Strings, spaced: Flags, equation: Ints) -> int:
    """As between the same two words in C, B or A. Failing that, a mark goes without a space if it does there."""
    unspaced = False
    for term in (equation[2], equation[1], equation[0]):
        for place in range(terms.starts[term] + 1, terms.starts[term + 1] - 1):
            is_left = terms.symbols[place - 1] == pair[0]
            is_right = terms.symbols[place] == pair[1]
            if is_left and is_right:
                return A_SPACE if spaced[place] else NOTHING
            unspaced |= not spaced[place] and ((is_left and alone[0]) or (is_right and alone[1]))
    return GUESS if unspaced else A_SPACE
