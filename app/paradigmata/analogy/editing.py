"""Solving a : b :: c : x by edit distance, after Miclet and Delhay (2003)."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import Any

import numpy as np

from paradigmata.analogy.explanation import Column, columns_along
from paradigmata.analogy.letters import Letters, letters_for
from paradigmata.analogy.text import matching_form
from paradigmata.analogy.traces import (
    BAND_WIDTH,
    COST,
    FRESH,
    KIND,
    KINDS,
    LETTERS,
    PHASES,
    SHARED,
    Graph,
    Trace,
    count_factors,
    edges,
    optimal_traces,
)
from paradigmata.analogy.units import alphabet_for
from paradigmata.arrays import Ints
from paradigmata.errors import LimitError

MAX_PLACES = 3_000_000
MAX_WORK = 50_000_000  # steps times length, spent on solutions after the first


def solve_by_edits(
    a: str, b: str, c: str, *, alphabet: str = "plain", costs: Sequence[float] = (), limit: int = 100
) -> list[str]:
    """The solutions that optimal traces give, those of fewest factors first.

    `alphabet` is "plain", or makes a cyclic group: "latin", or letters in order, such as "a-f". Plain `costs` are
    those of an insertion or deletion and of a substitution; cyclic ones, of each number of steps round the circle.

    >>> solve_by_edits("abc", "abd", "ijk", alphabet="latin")
    ['ijl']
    """
    best = islice(alignments(a, b, c, alphabet, costs), limit)
    return ["".join(d for _, _, _, d in columns) for columns in best]


def alignments(a: str, b: str, c: str, alphabet: str, costs: Sequence[float]) -> Iterator[list[Column]]:
    """For each solution, best first, its best alignment."""
    terms = list(map(matching_form, (a, b, c)))
    alphabet_for("character").pack(terms)  # refuses a term past the limit
    letters = letters_for(alphabet, terms, costs)
    a_numbers, b_numbers, c_numbers = map(letters.numbers, terms)
    to_b = optimal_traces(a_numbers, b_numbers, letters.costs)
    to_c = optimal_traces(a_numbers, c_numbers, letters.costs)
    return merged(letters, a_numbers, to_b, to_c)


def merged(letters: Letters, a: Ints, b: Trace, c: Trace) -> Iterator[list[Column]]:
    sizes = b.bands[:, BAND_WIDTH] * c.bands[:, BAND_WIDTH]
    starts = np.cumsum([0, *sizes])
    if starts[-1] > MAX_PLACES:
        raise LimitError(
            "The terms can be aligned equally well in too many ways. Shorten them, or use the default method."
        )
    remaining = np.empty((starts[-1], PHASES, KINDS), np.int16)
    modulus = len(letters.costs) if letters.is_group else 0
    graph = Graph(a, b, c, modulus, starts, remaining)
    count_factors(graph)
    return _best_first(graph, letters)


def _best_first(graph: Graph, letters: Letters) -> Iterator[list[Column]]:
    """Each node knows the best that can follow it, so no step is wasted on a dead end."""
    end = (len(graph.a), len(graph.b.term), len(graph.c.term))
    order = count(0, -1)
    # The factors in all, a tie-break that goes deeper first, the factors to come, the node, its text, its columns.
    heap: list[tuple[int, int, int, Any, str, Any]] = [(0, 0, 0, (0, 0, 0, FRESH, SHARED), "", None)]
    seen: set[tuple[Any, str]] = set()
    solutions: set[str] = set()
    while heap and (len(seen) * (sum(end) + 200) < MAX_WORK or not solutions):
        total, _, to_come, node, text, path = heapq.heappop(heap)
        if (node, text) in seen:
            continue
        seen.add((node, text))
        if node[:3] == end and text not in solutions:
            solutions.add(text)
            yield columns_along(path)
        for edge in edges(graph, node).tolist():
            column = tuple(map(letters.spell, edge[LETTERS:COST]))
            after = edge[COST] - (edge[KIND] != node[KIND])
            next_total = total - to_come + edge[COST]
            next_node = tuple(edge[:LETTERS])
            next_text = text + column[3]
            heapq.heappush(heap, (next_total, next(order), after, next_node, next_text, (column, path)))
