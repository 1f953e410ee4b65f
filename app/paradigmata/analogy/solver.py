"""Solving a : b :: c : x."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from paradigmata.analogy.factors import KEPT, RANKED, RANKING, TIED, UNRANKED, Search, find_solutions, new_search
from paradigmata.analogy.ranking import Ranking, default_ranking
from paradigmata.analogy.spacing import spell
from paradigmata.analogy.spelling_out import TooHardError, spelt_solutions
from paradigmata.analogy.symbols import END, UNSTABLE, Strings, Symbols, highest_of, kind_of, pack, string, unpack
from paradigmata.analogy.text import MAX_SYMBOLS, Unit, matching_form
from paradigmata.analogy.units import alphabet_for, within_limit
from paradigmata.arrays import Flags, Floats, Ints
from paradigmata.errors import InputError, LimitError
from paradigmata.jit import kernel, step
from paradigmata.parallel import CORES, parallel_map, spans

Equation = Sequence[str]

MAX_SOLUTIONS = 1000
FULL_EFFORT = 20_000_000  # steps of the search: a second or two
FIRST_EFFORT = 100_000  # before an equation among words is spelt out instead
LONGEST_SPELT = 128  # symbols in its B and C
HOLE_EFFORT = 50_000  # for each of the many equations of a table
GAVE_UP = -1


class Bounds(NamedTuple):
    lowest_degree: int
    effort: int
    length: int  # of a solution
    needs_costs: bool = True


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
    return _settled((a, b, c), unit, MAX_SOLUTIONS)


def _warn(place: int, error: LimitError) -> None:
    warnings.warn(f"Equation {place + 1} is answered with None. {error}", stacklevel=3)


def solve_many(
    equations: Iterable[Equation], *, unit: Unit = "character", unsettled: Callable[[int, LimitError], None] = _warn
) -> list[str | None]:
    """The best solution of each (a, b, c), or None. One that is too hard gets None too, and is passed to `unsettled`.

    >>> solve_many([("walk", "walked", "talk"), ("a", "b", "c")])
    ['talked', None]
    """
    listed = equations if isinstance(equations, list) else list(equations)
    hard: list[int] = []

    def solve_part(part: slice) -> Sequence[str | None]:
        solved = solve_all(listed[part], unit=unit, effort=FIRST_EFFORT)
        if len(solved.texts) == len(solved.counts):
            return solved.texts
        hard.extend((np.flatnonzero(solved.degrees == GAVE_UP) + part.start).tolist())
        best = np.full(len(solved.counts), None)
        best[solved.counts > 0] = np.array(solved.texts, object)
        return list(best)

    size = min(max(len(listed) // (3 * CORES) + 1, 250), 2500)
    answers = list(chain.from_iterable(parallel_map(solve_part, spans(len(listed), size))))
    for place in sorted(hard):
        try:
            answers[place] = next(iter(_settled(listed[place], unit, 1)), None)
        except LimitError as error:
            unsettled(place, error)
    return answers


def _settled(equation: Equation, unit: Unit, keep: int) -> list[str]:
    solved = solve_all([equation], unit=unit, keep=keep, effort=FIRST_EFFORT)
    if solved.degrees[0] != GAVE_UP:
        return solved.texts
    a, b, c = map(matching_form, equation)
    spelt: list[str] | None = None
    if unit == "character" and " " not in a + b + c and len(b + c) <= LONGEST_SPELT:
        with suppress(TooHardError):
            spelt = [text for text in spelt_solutions(a, b, c, MAX_SOLUTIONS)[0] if text == matching_form(text)]
    if spelt is not None and len(spelt) < 2:
        return spelt
    solved = solve_all([equation], unit=unit, keep=keep)  # it can rank them too
    if solved.degrees[0] != GAVE_UP or spelt:
        return solved.texts or (spelt or [])[:keep]
    shown = " : ".join(term if len(term) < 30 else term[:30] + "…" for term in equation)
    raise LimitError(
        f"The terms of “{shown}” can be cut in too many ways to try them all, and no way tried gave a "
        "solution. This happens with long terms that share many letters but few words: try solving by words."
    )


def solve_all(
    equations: Sequence[Equation], *, unit: Unit = "character", keep: int = 1, effort: int = FULL_EFFORT
) -> Solved:
    """Up to `keep` solutions of each equation, on this thread."""
    if set(map(len, equations)) - {3}:
        equations = list(map(checked, equations))
    texts = list(chain.from_iterable(equations))
    return Terms(texts, unit, longest=2 * MAX_SYMBOLS).solve(
        np.arange(len(texts)).reshape(-1, 3), keep=keep, effort=effort
    )


def checked(equation: Equation) -> Equation:
    if len(equation) != 3:
        raise InputError(f"An equation has three terms, A, B and C, but {equation!r:.80} has {len(equation)}.")
    return equation


class Terms:
    """Texts packed once, for solving many equations among them. An equation is a row of three numbers."""

    def __init__(self, texts: Sequence[str], unit: Unit, *, longest: int = MAX_SYMBOLS) -> None:
        """A solution of over `longest` symbols counts as none, since it could not be a term in its turn."""
        self._longest = longest
        self._vocabulary = alphabet_for(unit).vocabulary
        if self._vocabulary:
            strings, self._spaced = self._vocabulary.pack_spaced(texts)
        else:
            strings = pack(texts)
        self.strings = within_limit(strings, texts)

    def solvable(self, equations: Ints, *, effort: int) -> Flags:
        _, _, degrees, _, _ = _solve(self.strings, equations, default_ranking(), 0, Bounds(1, effort, self._longest))
        return degrees > 0

    def solve(
        self, equations: Ints, *, keep: int, effort: int, ranking: Ranking | None = None, needs_costs: bool = False
    ) -> Solved:
        """Unless they are needed, the cost of an equation's only solution may be 0."""
        ranking, bounds = ranking or default_ranking(), Bounds(1, effort, self._longest, needs_costs or keep > 1)
        symbols, counts, degrees, costs, stable = _solve(self.strings, equations, ranking, keep, bounds)
        if self._vocabulary:
            texts = spell(symbols, self._vocabulary, self.strings, self._spaced, equations.repeat(counts, 0))
            return Solved(texts, counts, degrees, costs)
        solved = Solved(unpack(symbols), counts, degrees, costs)
        if stable or all(text == matching_form(text) for text in solved.texts):
            return solved
        each = [self._normal_solutions(1, equation[None], keep, effort, ranking) for equation in equations]
        return Solved(
            texts=[text for one in each for text in one.texts],
            counts=np.concatenate([one.counts for one in each]),
            degrees=np.concatenate([one.degrees for one in each]),
            costs=np.concatenate([one.costs for one in each]),
        )

    def _normal_solutions(self, degree: int, equation: Ints, keep: int, effort: int, ranking: Ranking) -> Solved:
        """One equation's solutions, less those where a cut brings together characters that NFC would join."""
        while True:
            symbols, _, degrees, costs, _ = _solve(
                self.strings, equation, ranking, MAX_SOLUTIONS, Bounds(degree, effort, self._longest)
            )
            texts = unpack(symbols)
            normal = [number for number, text in enumerate(texts) if text == matching_form(text)][:keep]
            if normal or not texts:
                return Solved([texts[number] for number in normal], np.array([len(normal)]), degrees, costs[normal])
            degree = int(degrees[0]) + 1
            effort //= 2


@kernel
def _solve(
    terms: Strings, equations: Ints, ranking: Ranking, keep: int, bounds: Bounds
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
    written = _solve_each(terms, equations, search, bounds, (symbols, counts, degrees, costs))
    unstable = 0
    for symbol in symbols[:written]:
        unstable |= kind_of(ranking.kinds, symbol) & UNSTABLE
    return symbols[:written], counts, degrees, costs[: counts.sum()], unstable == 0


@step
def _solve_each(
    terms: Strings, equations: Ints, search: Search, bounds: Bounds, out: tuple[Symbols, Ints, Ints, Floats]
) -> int:
    symbols, counts, degrees, costs = out
    written = listed = 0
    for number in range(len(equations)):
        a = string(terms, equations[number, 0])
        b = string(terms, equations[number, 1])
        c = string(terms, equations[number, 2])
        size = len(b) + len(c) - len(a)
        if size > bounds.length:
            continue
        search.counters[RANKING] = RANKED if bounds.needs_costs else UNRANKED
        for _ in range(2):
            degrees[number] = find_solutions(a, b, c, search, bounds.lowest_degree, bounds.effort)
            if search.counters[RANKING] != TIED:
                break
            search.counters[RANKING] = RANKED
        kept = min(search.counters[KEPT], len(search.costs) - 1)
        counts[number] = kept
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
