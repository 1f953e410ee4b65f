"""What ranks the solutions of one degree: how natural the places are where they cut the four terms.

The weights were fitted by `benchmarks/fit_ranking.py`, on analogies that are not in the evaluation files.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paradigmata.analogy.symbols import EDGE, END, KINDS, UNSTABLE, Symbols, character_kinds, kind_of
from paradigmata.arrays import Floats
from paradigmata.jit import step

# In tenths of a nat. Rows are the kind of character before a cut and columns the kind after it, in the
# order: blank, edge of the string, punctuation, joiner, letter, digit, Han, hiragana, katakana.
CUT_IN_ANY_TERM = [
    [0, 0, 8, 1, 1, 0, 0, 0, 0],
    [0, 0, 6, 0, 0, 0, -6, -3, -3],
    [1, 9, 4, 0, 2, 0, -2, 0, 1],
    [2, 0, 0, 0, -1, 0, 0, 0, 0],
    [0, 1, -10, -4, 5, 0, 0, 1, 0],
    [0, 0, 0, 0, 0, 0, 2, 1, 0],
    [0, 0, -9, 0, 0, 0, 0, 4, -15],
    [0, 3, 2, 0, 1, 1, -2, 6, -3],
    [0, 0, -5, 0, 0, 1, -8, -1, 14],
]
CUT_IN_SOLUTION = [
    [0, 0, 3, 1, 3, 0, 0, 0, 0],
    [0, 0, 6, 0, 0, 0, -6, 9, -11],
    [0, 0, 4, 0, 2, 0, -1, 1, 0],
    [2, 0, 0, 0, 0, 0, 0, 0, 0],
    [-3, 1, -2, -3, -2, 0, 0, 1, 0],
    [0, 0, 0, 0, 0, 0, 0, 1, 0],
    [0, 0, 6, 0, 0, 0, 5, -10, 8],
    [0, 3, -9, 0, 0, 0, -1, -8, 1],
    [0, 0, -1, 0, 0, 1, 7, -6, 0],
]
OTHER_WEIGHTS = [-14, -4, -2, -7, 7, 3]
SAME_NEXT, SAME_KIND_NEXT, SAME_KIND_BEFORE, KNOWN_PAIR, DOUBLED, UNEVEN_FACTOR = range(6)
LOGARITHMS = np.log1p(np.arange(128))


class Ranking(NamedTuple):
    kinds: NDArray[np.uint8]
    weights: Floats  # the two tables, row by row, then the other weights


@cache
def default_ranking() -> Ranking:
    weights = np.concatenate([np.ravel(CUT_IN_ANY_TERM), np.ravel(CUT_IN_SOLUTION), OTHER_WEIGHTS])
    return Ranking(character_kinds(), weights / 10)


@step
def _weight(ranking: Ranking, name: int) -> float:
    return float(ranking.weights[2 * KINDS * KINDS + name])


@step
def _at(term: Symbols, position: int) -> int:
    return int(term[np.uint64(position)]) if 0 <= position < len(term) else END


@step
def _kind(ranking: Ranking, symbol: int) -> int:
    return EDGE if symbol == END else kind_of(ranking.kinds, symbol) & (UNSTABLE - 1)


@step
def _has_pair(term: Symbols, before: int, after: int) -> bool:
    if before == END or after == END:
        edge = _at(term, 0 if before == END else len(term) - 1)
        return edge == before + after - END  # the one of the two that is not END
    found = False
    left, right = np.uint32(before), np.uint32(after)
    for position in range(len(term) - 1):  # with no early exit, so that it is vectorised
        found |= (term[position] == left) & (term[np.uint64(position + 1)] == right)
    return found


@step
def cut_cost(
    terms: tuple[Symbols, Symbols, Symbols, Symbols], cuts: tuple[int, int, int, int], slack: int, ranking: Ranking
) -> float:
    """The cost of cutting A, B, C and D at these places, or as far as `slack` to their left if that is cheaper.

    A cut can move left, and spell the same D, over symbols that all four terms share.
    """
    a, b, c, d = terms
    i, j, k, m = cuts
    best = np.inf
    for shift in range(slack + 1):
        before = (_at(a, i - shift - 1), _at(b, j - shift - 1), _at(c, k - shift - 1), _at(d, m - shift - 1))
        after = (_at(a, i - shift), _at(b, j - shift), _at(c, k - shift), _at(d, m - shift))
        left, right = _kind(ranking, before[3]), _kind(ranking, after[3])
        cost = ranking.weights[left * KINDS + right] + ranking.weights[(KINDS + left) * KINDS + right]
        kind_before = kind_next = True
        for term in range(3):
            term_left, term_right = _kind(ranking, before[term]), _kind(ranking, after[term])
            cost += ranking.weights[term_left * KINDS + term_right]
            kind_before &= term_left == left
            kind_next &= term_right == right
        same_next = after[0] == after[1] == after[2] == after[3]
        movable = shift < slack and before[0] == before[1] == before[2] == before[3]
        known = shift > 0 or movable or _has_pair(b, before[3], after[3]) or _has_pair(c, before[3], after[3])
        cost += _weight(ranking, SAME_NEXT) * same_next + _weight(ranking, KNOWN_PAIR) * known
        cost += _weight(ranking, SAME_KIND_NEXT) * kind_next + _weight(ranking, SAME_KIND_BEFORE) * kind_before
        best = min(best, cost + _weight(ranking, DOUBLED) * (before[3] == after[3]))
        if not movable:
            break
    return best


@step
def factor_cost(piece: int, gap: int, ranking: Ranking) -> float:
    """The cost of a factor that puts `gap` symbols in the place of `piece` symbols: like replaces like."""
    return _weight(ranking, UNEVEN_FACTOR) * float(LOGARITHMS[min(abs(piece - gap), len(LOGARITHMS) - 1)])
