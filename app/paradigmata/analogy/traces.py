"""The graph of all the ways to merge an optimal trace of A with B and one of A with C (Miclet and Delhay 2003).

A node is a place in each of A, B and C, with a phase and the kind of the last change. An edge is one column of
the merged alignment, and solves one equation of letters.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paradigmata.arrays import Floats, Ints
from paradigmata.jit import kernel, step

INSERT, DELETE, REPLACE = 1, 2, 4  # the moves that keep a trace optimal
# Between two letters of A, one trace makes all its insertions, then the other.
FRESH, B_FIRST, C_FIRST, B_THEN_C, C_THEN_B, PHASES = range(6)
# The kinds of column.
SHARED, FROM_B, FROM_C, FROM_BOTH, KINDS = range(5)
DEAD_END = 30_000
# The columns of the rows that `edges` gives.
KIND, LETTERS, COST = 4, 5, 9
# The columns of `Trace.bands`.
BAND_START, BAND_WIDTH = range(2)


class Trace(NamedTuple):
    term: Ints
    moves: NDArray[np.uint8]  # [i, j]
    bands: Ints  # for each i, the first j on an optimal trace, and how many there are from it to the last


class Graph(NamedTuple):
    a: Ints
    b: Trace
    c: Trace
    modulus: int  # the order of the group, or 0 for a plain alphabet
    starts: Ints  # where each i's nodes begin in `remaining`
    remaining: NDArray[np.int16]  # [place, phase, kind]: the fewest further factors


@kernel
def optimal_traces(a: Ints, term: Ints, costs: Floats) -> Trace:
    rest = np.zeros((len(a) + 1, len(term) + 1))  # [i, j]: the least cost from there to the end
    moves = np.zeros((len(a) + 1, len(term) + 1), np.uint8)
    for i in range(len(a), -1, -1):
        last_j = len(term) - 1 if i == len(a) else len(term)  # no move leaves the end
        for j in range(last_j, -1, -1):
            insert = costs[0, term[j]] + rest[i, j + 1] if j < len(term) else np.inf
            delete = costs[a[i], 0] + rest[i + 1, j] if i < len(a) else np.inf
            replace = costs[a[i], term[j]] + rest[i + 1, j + 1] if i < len(a) and j < len(term) else np.inf
            rest[i, j] = min(insert, delete, replace)
            enough = rest[i, j] * (1 + 1e-11)
            moves[i, j] = INSERT * (insert <= enough) | DELETE * (delete <= enough) | REPLACE * (replace <= enough)
    bands = np.zeros((len(a) + 1, 2), np.int64)
    first = last = 0
    # The outermost optimal traces bound all the others.
    for i in range(len(a) + 1):
        while moves[i, last] & INSERT:
            last += 1
        bands[i, BAND_START] = first
        bands[i, BAND_WIDTH] = last - first + 1
        while moves[i, first] == INSERT:
            first += 1
        if not moves[i, first] & DELETE:
            first += 1
        if moves[i, last] & REPLACE:
            last += 1
    return Trace(term, moves, bands)


@step
def _place(graph: Graph, i: int, j: int, k: int) -> int:
    """Where the node lies in `remaining`, or -1 if no optimal traces pass through it."""
    row = j - graph.b.bands[i, BAND_START]
    column = k - graph.c.bands[i, BAND_START]
    height, width = graph.b.bands[i, BAND_WIDTH], graph.c.bands[i, BAND_WIDTH]
    inside = 0 <= row < height and 0 <= column < width
    return int(graph.starts[i] + row * width + column) if inside else -1


@step
def solve_letters(a: int, b: int, c: int, modulus: int) -> int:
    """-1 if there is no solution."""
    if a == b:
        return c
    if a == c:
        return b
    return (b + c - a) % modulus if modulus else -1


@step
def _edges(graph: Graph, node: tuple[int, int, int, int, int], out: Ints) -> int:
    i, j, k, phase, kind = node
    b_moves, c_moves = graph.b.moves[i, j], graph.c.moves[i, k]
    count = 0
    if b_moves & INSERT and phase != B_THEN_C:
        after = B_FIRST if phase in (FRESH, B_FIRST) else C_THEN_B
        count = _add(graph, (i, j + 1, k, after, kind), (0, graph.b.term[j], 0), out, count)
    if c_moves & INSERT and phase != C_THEN_B:
        after = C_FIRST if phase in (FRESH, C_FIRST) else B_THEN_C
        count = _add(graph, (i, j, k + 1, after, kind), (0, 0, graph.c.term[k]), out, count)
    for b_step in range(2):
        for c_step in range(2):
            if b_moves & (REPLACE if b_step else DELETE) and c_moves & (REPLACE if c_step else DELETE):
                a = graph.a[i]
                b = graph.b.term[j] if b_step else 0
                c = graph.c.term[k] if c_step else 0
                # The paper's rule: of two insertions, the first is that of the trace which keeps A's next letter.
                if not ((phase == B_THEN_C and c == a != b) or (phase == C_THEN_B and b == a != c)):
                    count = _add(graph, (i + 1, j + b_step, k + c_step, FRESH, kind), (a, b, c), out, count)
    return count


@step
def _add(
    graph: Graph, node: tuple[int, int, int, int, int], letters: tuple[int, int, int], out: Ints, count: int
) -> int:
    i, j, k, phase, before = node
    a, b, c = letters
    place = _place(graph, i, j, k)
    d = solve_letters(a, b, c, graph.modulus)
    # A shared column carries on the factor before it.
    kind = FROM_B * (a != b) + FROM_C * (a != c) or before
    if place < 0 or d < 0 or graph.remaining[place, phase, kind] >= DEAD_END:
        return count
    cost = graph.remaining[place, phase, kind] + (kind != before)
    values = (i, j, k, phase, kind, a, b, c, d, cost)
    for column in range(len(values)):
        out[count, column] = values[column]
    return count + 1


@kernel
def edges(graph: Graph, node: tuple[int, int, int, int, int]) -> Ints:
    """A row for each edge that leads to a solution: the next node, four letters, and the fewest factors from here."""
    out = np.empty((6, COST + 1), np.int64)
    return out[: _edges(graph, node, out)]


@kernel
def count_factors(graph: Graph) -> None:
    """Fill `graph.remaining`, from the end backwards."""
    _count_factors(graph, np.empty((6, COST + 1), np.int64))


@step
def _count_factors(graph: Graph, out: Ints) -> None:
    for i in range(len(graph.a), -1, -1):
        first_j, first_k = graph.b.bands[i, BAND_START], graph.c.bands[i, BAND_START]
        last_j = first_j + graph.b.bands[i, BAND_WIDTH] - 1
        last_k = first_k + graph.c.bands[i, BAND_WIDTH] - 1
        for j in range(last_j, first_j - 1, -1):
            for k in range(last_k, first_k - 1, -1):
                is_end = i == len(graph.a) and j == len(graph.b.term) and k == len(graph.c.term)
                for phase in range(PHASES):
                    for kind in range(KINDS):
                        least = 0 if is_end else DEAD_END
                        for edge in range(_edges(graph, (i, j, k, phase, kind), out)):
                            least = min(least, out[edge, COST])
                        graph.remaining[_place(graph, i, j, k), phase, kind] = least
