"""Solving an equation among words by spelling D out, one symbol at a time.

The search by factors tries every way to cut the terms, and those can be many more than the strings that they spell.
This one meets each beginning of D once, and drops it as soon as the distances are out of reach. It is slower for an
ordinary equation, so it serves only where the other gives up.
"""

from collections import Counter
from collections.abc import Iterator

from rapidfuzz.distance import Indel

MOST_STEPS = 150_000

Places = dict[tuple[int, int, bool], int]  # in A and in B, and whether A is being found in C; with the fewest factors


class TooHardError(Exception):
    """The steps have run out."""


def spelt_solutions(a: str, b: str, c: str, keep: int) -> tuple[list[str], int]:
    """The solutions of least degree, and that degree; or none and 0."""
    symbols = Counter(b + c)
    symbols.subtract(a)
    if min(symbols.values(), default=0) < 0:
        return [], 0
    search = _Search(a, b, c)
    found = list(search.completions("", +symbols, search.closed({(0, 0, False): 1, (0, 0, True): 1}, 0), search.start))
    degree = min((degree for _, degree in found), default=0)
    return [text for text, own in found if own == degree][:keep], degree


class _Search:
    def __init__(self, a: str, b: str, c: str) -> None:
        self._a, self._b, self._c = a, b, c
        size = len(b) + len(c) - len(a)
        # D must have a common subsequence of just this length with each.
        self._wanted = [(x, (len(x) + size - Indel.distance(a, y)) // 2) for x, y in ((b, c), (c, b))]
        self.start = [[0] * (len(x) + 1) for x in (b, c)]
        self._dead_ends: set[object] = set()
        self._steps = 0
        self._least = len(b) + len(c) + 2  # the degree of the best solution so far
        self._cuts = 0  # how often a beginning was dropped for its degree alone

    def completions(
        self, begun: str, left: Counter[str], places: Places, rows: list[list[int]]
    ) -> Iterator[tuple[str, int]]:
        """`rows` has, for B and for C, the longest common subsequence of what is begun with each of its beginnings."""
        self._steps += 1
        if self._steps > MOST_STEPS:
            raise TooHardError
        if not all(_may_reach(row, term, length, left) for row, (term, length) in zip(rows, self._wanted, strict=True)):
            return
        if min(places.values()) > self._least:
            self._cuts += 1
            return
        if not left:
            if degrees := [n for (i, j, _), n in places.items() if (i, j) == (len(self._a), len(self._b))]:
                self._least = min(self._least, *degrees)
                yield begun, min(degrees)
            return
        state = (frozenset(left.items()), frozenset((i, j) for i, j, _ in places), *map(tuple, rows))
        if state in self._dead_ends:
            return
        is_dead, cuts = True, self._cuts
        for symbol in sorted(left):
            if further := self.closed(self._after(places, len(begun), symbol), len(begun) + 1):
                longer = [_next_row(row, term, symbol) for row, (term, _) in zip(rows, self._wanted, strict=True)]
                for solution in self.completions(begun + symbol, left - Counter(symbol), further, longer):
                    is_dead = False
                    yield solution
        if is_dead and cuts == self._cuts:
            self._dead_ends.add(state)

    def _after(self, places: Places, spelt: int, symbol: str) -> Places:
        """D takes its symbol from the term in which A is not being found."""
        following = {}
        for (i, j, in_c), degree in places.items():
            term, place = (self._b, j) if in_c else (self._c, spelt + i - j)
            if term[place : place + 1] == symbol:
                following[i, j + in_c, in_c] = degree
        return following

    def closed(self, places: Places, spelt: int) -> Places:
        """With all those that can be reached from them while D stays as it is."""
        waiting = list(places.items())
        while waiting:
            (i, j, in_c), degree = waiting.pop()
            steps = [((i, j, not in_c), degree + 1)]
            term, place = (self._c, spelt + i - j) if in_c else (self._b, j)
            if i < len(self._a) and term[place : place + 1] == self._a[i]:
                steps.append(((i + 1, j + (not in_c), in_c), degree))
            for other, own in steps:
                if own < places.get(other, own + 1):
                    places[other] = own
                    waiting.append((other, own))
        return places


def _next_row(row: list[int], term: str, symbol: str) -> list[int]:
    following = [0]
    for place, own in enumerate(term):
        following.append(row[place] + 1 if own == symbol else max(following[-1], row[place + 1]))
    return following


def _may_reach(row: list[int], term: str, length: int, left: Counter[str]) -> bool:
    """At best, each symbol that is left is matched in the rest of the term, if that has it."""
    spare, matched, best = dict(left), 0, row[-1]
    for place in range(len(term) - 1, -1, -1):
        if spare.get(term[place]):
            spare[term[place]] -= 1
            matched += 1
        best = max(best, row[place] + matched)
    return row[-1] <= length <= best
