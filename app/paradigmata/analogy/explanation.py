"""Showing why an analogy holds, or why an equation has no solution."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from rapidfuzz.distance import Indel

from paradigmata.analogy.text import Unit, matching_form
from paradigmata.analogy.words import words_of

Column = tuple[str, ...]  # what A, B, C and D have at one place of an alignment

MAX_STEPS = 100_000

# For each of the two kinds of factor, the terms that may advance together over a symbol that they share.
_ADVANCING = (((2, 3), (0, 1), (0, 1, 2, 3)), ((1, 3), (0, 2), (0, 1, 2, 3)))


class Factor(NamedTuple):
    parts: Column
    kind: str  # shared; across, where B and D differ from A and C; down, where C and D do; or both


class Condition(NamedTuple):
    statement: str
    holds: bool
    detail: str


def symbols_of(text: str, unit: Unit) -> Sequence[str]:
    return words_of(matching_form(text)) if unit == "word" else matching_form(text)


def equivalent_forms[Term](a: Term, b: Term, c: Term, d: Term) -> list[tuple[Term, Term, Term, Term]]:
    return [
        (a, b, c, d),
        (a, c, b, d),
        (b, a, d, c),
        (b, d, a, c),
        (c, a, d, b),
        (c, d, a, b),
        (d, b, c, a),
        (d, c, b, a),
    ]


def factors(columns: Iterable[Column], joiner: str = "") -> list[Factor]:
    def kind(column: Column) -> str:
        a, b, c, _ = column
        if a == b:
            return "shared" if a == c else "down"
        return "across" if a == c else "both"

    found = []
    for name, run in groupby(columns, kind):
        by_term = zip(*run, strict=True)
        parts = tuple(joiner.join(filter(None, symbols)) for symbols in by_term)
        found.append(Factor(parts, name))
    return found


def columns_along(path: Any) -> list[Column]:
    """A path is None, or its last column and the path before that."""
    columns = []
    while path:
        column, path = path
        columns.append(column)
    return columns[::-1]


def factorise(terms: Sequence[str], unit: Unit) -> list[Factor] | None:
    """The four terms cut into the fewest factors, or None if they cannot be, or only by a long search."""
    a, b, c, d = (symbols_of(term, unit) for term in terms)
    ends = (len(a), len(b), len(c), len(d))
    waiting: deque[tuple[tuple[int, ...], int, Any]] = deque(((0, 0, 0, 0), kind, None) for kind in range(2))
    seen: set[tuple[tuple[int, ...], int]] = set()
    while waiting and len(seen) < MAX_STEPS:
        places, kind, path = waiting.popleft()
        if places == ends:
            return factors(columns_along(path), " " if unit == "word" else "")
        if (places, kind) not in seen:
            seen.add((places, kind))
            nexts = [term[place] if place < len(term) else "" for term, place in zip((a, b, c, d), places, strict=True)]
            waiting.append((places, 1 - kind, path))
            for advancing in _ADVANCING[kind]:
                if nexts[advancing[0]] and len({nexts[term] for term in advancing}) == 1:
                    column = tuple(symbol if term in advancing else "" for term, symbol in enumerate(nexts))
                    further = tuple(place + 1 if term in advancing else place for term, place in enumerate(places))
                    waiting.appendleft((further, kind, (column, path)))
    return None


def conditions(terms: Sequence[str], unit: Unit) -> list[Condition]:
    a, b, c, d = (symbols_of(term, unit) for term in terms)
    outer, inner = Counter([*a, *d]), Counter([*b, *c])
    odd = [
        f"{_named(symbol)}: {outer[symbol]} against {inner[symbol]}"
        for symbol in outer | inner
        if outer[symbol] != inner[symbol]
    ]
    found = [Condition("Each symbol occurs as often in A and D as in B and C", not odd, "; ".join(odd[:8]))]
    for statement, first, second in (("d(A, B) = d(C, D)", (a, b), (c, d)), ("d(A, C) = d(B, D)", (a, c), (b, d))):
        left, right = Indel.distance(*first), Indel.distance(*second)
        found.append(Condition(statement, left == right, f"{left} and {right}"))
    return found


def why_unsolvable(terms: Sequence[str], unit: Unit) -> str:
    """For an equation that the default solver gives no solution to.

    >>> why_unsolvable(["Japan", "Spain", "Iran"], "character")
    'J would occur −1 times.'
    """
    a, b, c = (symbols_of(term, unit) for term in terms)
    if lacking := Counter(a) - Counter([*b, *c]):
        reasons = (f"{_named(symbol)} would occur −{count} times" for symbol, count in lacking.most_common(3))
        return ", ".join(reasons) + "."
    return "B and C hold every symbol of A, but not in an order that leaves a string at the right distances from them."


def _named(symbol: str) -> str:
    return "a space" if symbol == " " else symbol
