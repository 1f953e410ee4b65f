"""Solving a : b :: c : x."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from paradigmata.analogy.factors import KEPT, Search, find_solutions, new_search
from paradigmata.analogy.ranking import Ranking, default_ranking
from paradigmata.analogy.spacing import spell
from paradigmata.analogy.symbols import END, UNSTABLE, Strings, Symbols, highest_of, kind_of, pack, string, unpack
from paradigmata.analogy.text import Unit, matching_form
from paradigmata.analogy.units import alphabet_for, within_limit
from paradigmata.arrays import Flags, Floats, Ints
from paradigmata.errors import InputError, LimitError
from paradigmata.jit import kernel, step
from paradigmata.parallel import CORES, parallel_map, spans

Equation = Sequence[str]

MAX_SOLUTIONS = 1000
FULL_EFFORT = 20_000_000  # steps of the search: a second or two
HOLE_EFFORT = 50_000  # for each of the many equations of a table
GAVE_UP = -1


class Solved(NamedTuple):
    """The best solutions of some equations, one equation after another."""

    texts: list[str]
    counts: Ints  # for each equation
    degrees: Ints  # for each equation; 0 with no solution, or GAVE_UP
    costs: Floats  # for each text

    def by_equation(self) -> list[list[str]]:
        texts = iter(self.texts)
        return [list(islice(texts, count)) for count in self.counts.tolist()]


def solve(a: str, b: str, c: str, *, unit: Unit = "character") -> list[str]:
    """The solutions of least degree of a : b :: c : x, best first.

    >>> solve("I like dogs.", "Do you like dogs?", "I like music.")
    ['Do you like music?']
    """
    solved = solve_all([(a, b, c)], unit=unit, keep=MAX_SOLUTIONS)
    _refuse_unsettled([(a, b, c)], solved)
    return solved.texts


def solve_many(equations: Iterable[Equation], *, unit: Unit = "character") -> list[str | None]:
    """The best solution of each (a, b, c), or None.

    >>> solve_many([("walk", "walked", "talk"), ("a", "b", "c")])
    ['talked', None]
    """
    listed = equations if isinstance(equations, list) else list(equations)

    def solve_part(part: slice) -> Sequence[str | None]:
        solved = solve_all(listed[part], unit=unit)
        if len(solved.texts) == len(solved.counts):
            return solved.texts
        _refuse_unsettled(listed[part], solved)
        best = np.full(len(solved.counts), None)
        best[solved.counts > 0] = np.array(solved.texts, object)
        return list(best)

    size = min(max(len(listed) // (3 * CORES) + 1, 250), 2500)
    return list(chain.from_iterable(parallel_map(solve_part, spans(len(listed), size))))


def solve_all(
    equations: Sequence[Equation], *, unit: Unit = "character", keep: int = 1, effort: int = FULL_EFFORT
) -> Solved:
    """Up to `keep` solutions of each equation, on this thread."""
    if set(map(len, equations)) - {3}:
        equations = list(map(checked, equations))
    texts = list(chain.from_iterable(equations))
    return Terms(texts, unit).solve(np.arange(len(texts)).reshape(-1, 3), keep=keep, effort=effort)


def checked(equation: Equation) -> Equation:
    if len(equation) != 3:
        raise InputError(f"An equation has three terms, A, B and C, but {equation!r:.80} has {len(equation)}.")
    return equation


def _refuse_unsettled(equations: Sequence[Equation], solved: Solved) -> None:
    unsettled = np.flatnonzero(solved.degrees == GAVE_UP)
    if len(unsettled):
        shown = " : ".join(term if len(term) < 30 else term[:30] + "…" for term in equations[unsettled[0]])
        raise LimitError(
            f"The terms of “{shown}” can be cut in too many ways to try them all, and no way tried gave a "
            "solution. This happens with long terms that share many letters but few words: try solving by words."
        )


class Terms:
    """Texts packed once, for solving many equations among them. An equation is a row of three numbers."""

    def __init__(self, texts: Sequence[str], unit: Unit) -> None:
        self._vocabulary = alphabet_for(unit).vocabulary
        if self._vocabulary:
            strings, self._spaced = self._vocabulary.pack_spaced(texts)
        else:
            strings = pack(texts)
        self.strings = within_limit(strings, texts)

    def solvable(self, equations: Ints, *, effort: int) -> Flags:
        _, _, degrees, _, _ = _solve(self.strings, equations, default_ranking(), 0, 1, effort)
        return degrees > 0

    def solve(self, equations: Ints, *, keep: int, effort: int, ranking: Ranking | None = None) -> Solved:
        return self._solve_from(1, equations, keep, effort, ranking or default_ranking())

    def _solve_from(self, degree: int, equations: Ints, keep: int, effort: int, ranking: Ranking) -> Solved:
        symbols, counts, degrees, costs, stable = _solve(self.strings, equations, ranking, keep, degree, effort)
        if self._vocabulary:
            texts = spell(symbols, self._vocabulary, self.strings, self._spaced, equations.repeat(counts, 0))
            return Solved(texts, counts, degrees, costs)
        solved = Solved(unpack(symbols), counts, degrees, costs)
        if stable or all(text == matching_form(text) for text in solved.texts):
            return solved
        each = [self._normal_solutions(degree, equation[None], keep, effort, ranking) for equation in equations]
        return Solved(
            texts=[text for one in each for text in one.texts],
            counts=np.concatenate([one.counts for one in each]),
            degrees=np.concatenate([one.degrees for one in each]),
            costs=np.concatenate([one.costs for one in each]),
        )

    def _normal_solutions(self, degree: int, equation: Ints, keep: int, effort: int, ranking: Ranking) -> Solved:
        """One equation's solutions, less those where a cut brings together characters that NFC would join."""
        while True:
            symbols, _, degrees, costs, _ = _solve(self.strings, equation, ranking, MAX_SOLUTIONS, degree, effort)
            texts = unpack(symbols)
            normal = [number for number, text in enumerate(texts) if text == matching_form(text)][:keep]
            if normal or not texts:
                return Solved([texts[number] for number in normal], np.array([len(normal)]), degrees, costs[normal])
            degree = int(degrees[0]) + 1
            effort //= 2


@kernel
def _solve(
    terms: Strings, equations: Ints, ranking: Ranking, keep: int, lowest: int, effort: int
) -> tuple[Symbols, Ints, Ints, Floats, bool]:
    """The solutions' symbols, counts, degrees and costs, and whether all are sure to be in matching form."""
    longest = room = 0
    for equation in range(len(equations)):
        for term in range(3):
            number = equations[equation, term]
            length = terms.starts[number + 1] - terms.starts[number]
            longest = max(longest, length)
            room += length * keep
    search = new_search(longest, highest_of(terms), keep, ranking)
    symbols = np.empty(room, np.uint32)
    costs = np.empty(len(equations) * keep, np.float64)
    counts = np.zeros(len(equations), np.int64)
    degrees = np.zeros(len(equations), np.int64)
    written = _solve_each(terms, equations, search, lowest, effort, (symbols, counts, degrees, costs))
    unstable = 0
    for symbol in symbols[:written]:
        unstable |= kind_of(ranking.kinds, symbol) & UNSTABLE
    return symbols[:written], counts, degrees, costs[: counts.sum()], unstable == 0


@step
def _solve_each(
    terms: Strings, equations: Ints, search: Search, lowest: int, effort: int, out: tuple[Symbols, Ints, Ints, Floats]
) -> int:
    symbols, counts, degrees, costs = out
    written = listed = 0
    for number in range(len(equations)):
        a = string(terms, equations[number, 0])
        b = string(terms, equations[number, 1])
        c = string(terms, equations[number, 2])
        degrees[number] = find_solutions(a, b, c, search, lowest, effort)
        kept = min(search.counters[KEPT], len(search.costs) - 1)
        counts[number] = kept
        size = len(b) + len(c) - len(a)
        for _ in range(kept):
            best = 0
            for row in range(kept):
                if search.costs[row] < search.costs[best]:
                    best = row
            for position in range(size):
                symbols[np.uint64(written + position)] = search.solutions[best, position]
            symbols[written + size] = END
            written += size + 1
            costs[listed] = search.costs[best]
            listed += 1
            search.costs[best] = np.inf  # so that the next best comes next
    return written
