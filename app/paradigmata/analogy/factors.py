"""The search for solutions of a : b :: c : x, by rising degree.

At degree n, A is cut into n pieces that are found in order, by turns in B and in C: the first at
the start of its term, the last at the end of its term. The gaps that they leave, read in the same
order, spell D. A piece and the gap opposite it make one factor.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paradigmata.analogy.distance import ONE, Scratch, covers, distances_agree, new_scratch
from paradigmata.analogy.ranking import Ranking, cut_cost, factor_cost
from paradigmata.analogy.symbols import SPACE, Symbols, same, shared_prefix, shared_suffix
from paradigmata.arrays import Floats, Ints
from paradigmata.jit import kernel, step

# Most equations are solved below this degree, sooner than the checks that prune the rest would take.
HARD_DEGREE = 5

# The columns of `Search.pieces`.
AT, START, LENGTH, FIRST, SEEN = range(5)
# The entries of `Search.counters`.
KEPT, EFFORT, REACHED, SPELT, RANKING = range(5)
# The values of the last. Most equations have one solution, which needs no cost unless the caller wants it.
RANKED, UNRANKED, TIED = range(3)


class Search(NamedTuple):
    """Working memory for equations up to some length, and the solutions of the latest."""

    scratch: Scratch
    ranking: Ranking
    pieces: Ints  # for each piece: its place in A and in its term, its length, and search state
    earliest: Ints  # [r, side]: the last r pieces, the first of them on that side, start no sooner in A
    room: NDArray[np.int16]  # [i, j]: the last k for which A[i:] can be taken out of B[j:] and C[k:]
    solutions: NDArray[np.uint32]  # one a row, in no order, and a last row for the candidate
    costs: Floats
    counters: Ints


@kernel
def new_search(longest: int, highest_symbol: int, keep: int, ranking: Ranking) -> Search:
    return Search(
        scratch=new_scratch(highest_symbol),
        ranking=ranking,
        pieces=np.empty((2 * longest + 3, 5), np.int64),
        earliest=np.empty((2 * longest + 3, 2), np.int64),
        room=np.empty((longest + 1, longest + 2), np.int16),
        solutions=np.empty((keep + 1, 2 * longest + 1), np.uint32),
        costs=np.empty(keep + 1, np.float64),
        counters=np.zeros(5, np.int64),
    )


@step
def find_solutions(a: Symbols, b: Symbols, c: Symbols, search: Search, lowest: int, effort: int) -> int:
    """Keep the cheapest solutions of the least degree from `lowest` up, and return that degree.

    Returns 0 when there is none, and -1 when the effort ran out before one was found.
    """
    earliest, counters = search.earliest, search.counters
    counters[KEPT] = counters[SPELT] = 0
    counters[EFFORT] = effort
    if len(a) > len(b) + len(c):
        return 0
    earliest[0, 0] = earliest[0, 1] = len(a)
    prefixes = (shared_prefix(a, b), shared_prefix(a, c))
    # Each factor holds a symbol of A or of D, which bounds the degree.
    for degree in range(1, len(b) + len(c) + 2):
        if degree == HARD_DEGREE - 1 and not covers(b, c, a, a[:0], search.scratch):
            return 0
        if degree == HARD_DEGREE and not _fill_room(a, b, c, search):
            return 0
        for side in range(2):
            term = c if side else b
            if degree == 2:
                earliest[1, side] = len(a) - shared_suffix(a, term)
            elif degree > 2:
                earliest[degree - 1, side] = _earliest_start(a[: earliest[degree - 2, 1 - side]], term)
        for side in range(2):
            if degree >= lowest and prefixes[side] >= earliest[degree - 1, 1 - side]:
                _try_cuts(a, b, c, degree, side, search)
        if counters[KEPT]:
            return degree
        if counters[EFFORT] < 0:
            return -1
        # The simplest shuffles all broke the distances. Finer cuts of sentences would only scramble their words.
        if counters[SPELT] and (_has_space(a) or _has_space(b) or _has_space(c)):
            return 0
    return 0


@step
def _earliest_start(a: Symbols, term: Symbols) -> int:
    """Where the longest suffix of `a` that occurs in the term begins."""
    longest = 0
    if len(a):
        for end in range(len(term)):
            if term[end] == a[len(a) - 1]:
                longest = max(longest, shared_suffix(a, term[: end + 1]))
    return len(a) - longest


@step
def _fill_room(a: Symbols, b: Symbols, c: Symbols, search: Search) -> bool:
    """Fill `search.room`, and say whether A can be taken out of any shuffle of B and C."""
    room = search.room
    room[len(a), : len(b) + 1] = len(c)
    for i in range(len(a) - 1, -1, -1):
        best = in_c = -1  # both only rise as j falls
        scanned = 0
        for j in range(len(b), -1, -1):
            while scanned < room[i + 1, j]:
                if c[scanned] == a[i]:
                    in_c = scanned
                scanned += 1
            if j < len(b) and b[j] == a[i]:
                best = max(best, room[i + 1, j + 1])
            best = max(best, in_c)
            room[i, j] = best
        if best < 0:
            return False
    return True


@step
def _find(piece: Symbols, term: Symbols, start: int, latest: int) -> int:
    """The first place from `start` to `latest` where the piece occurs in the term, or -1."""
    for place in range(start, min(latest, len(term) - len(piece)) + 1):
        if shared_prefix(piece, term[place:]) == len(piece):
            return place
    return -1


@step
def _try_cuts(a: Symbols, b: Symbols, c: Symbols, degree: int, first_side: int, search: Search) -> None:
    """Offer the D of every factorisation of this degree, depth first.

    Each piece takes each length in turn and, for a length, each place from left to right.
    """
    pieces, counters = search.pieces, search.counters
    depth = 0
    entering = True  # whether this piece is new, or is being moved on
    pieces[0, AT] = 0
    while depth >= 0 and counters[EFFORT] >= 0:
        side = (first_side + depth) & 1
        term = c if side else b
        at = pieces[depth, AT]
        floor = _end_of(pieces, depth - 2)
        latest = len(term) if depth else 0
        counters[EFFORT] -= 1 + len(term) // 64  # a step may scan the whole term

        if depth == degree - 1:
            # `earliest` has seen to it that the rest of A ends this term.
            start = len(term) - (len(a) - at)
            pieces[depth, START] = start
            pieces[depth, LENGTH] = len(a) - at
            if floor <= start <= latest and (depth or same(a, term)):
                counters[REACHED] += 1
                if not _is_redundant(a, term, pieces, depth):
                    _offer(a, b, c, degree, first_side, search)
            depth -= 1
            entering = False
            continue

        if entering:
            length = max(0, search.earliest[degree - depth - 1, 1 - side] - at)
            start = pieces[depth, FIRST] = _find(a[at : at + length], term, floor, latest)
        else:
            length = pieces[depth, LENGTH]
            start = -1
            # A later place leaves less room, so it is worth trying only if this one led somewhere.
            if counters[REACHED] > pieces[depth, SEEN]:
                start = _find(a[at : at + length], term, pieces[depth, START] + 1, latest)
            if start < 0 and at + length < len(a):
                start = pieces[depth, FIRST]
                if start + length == len(term) or term[start + length] != a[at + length]:
                    start = pieces[depth, FIRST] = _find(a[at : at + length + 1], term, start + 1, latest)
                length += 1
        if start < 0:
            depth -= 1
            entering = False
            continue

        pieces[depth, START] = start
        pieces[depth, LENGTH] = length
        pieces[depth, SEEN] = counters[REACHED]
        entering = False
        if degree >= HARD_DEGREE:
            opposite = _end_of(pieces, depth - 1)
            in_b, in_c = (opposite, start + length) if side else (start + length, opposite)
            if in_c > search.room[at + length, in_b]:
                continue
        if _is_redundant(a, term, pieces, depth):
            counters[REACHED] += 1
        else:
            depth += 1
            entering = True
            pieces[depth, AT] = at + length


@step
def _is_redundant(a: Symbols, term: Symbols, pieces: Ints, depth: int) -> bool:
    """Whether the factor that this piece closes spells only what another factorisation does."""
    if depth == 0:
        return False
    floor = _end_of(pieces, depth - 2)
    if pieces[depth, START] == floor:
        return bool(pieces[depth - 1, LENGTH] == 0)  # an empty factor: a lower degree covered it
    # If the piece and the gap begin alike, the cut before them can move right and D stays the same.
    return bool(depth > 1 and pieces[depth - 1, LENGTH] and term[floor] == a[pieces[depth - 1, AT]])


@step
def _offer(a: Symbols, b: Symbols, c: Symbols, degree: int, first_side: int, search: Search) -> None:
    """Keep the current factorisation's D if it is a solution and among the cheapest."""
    solutions, costs, counters = search.solutions, search.costs, search.counters
    kept = counters[KEPT]
    keep = len(costs) - 1
    size = len(b) + len(c) - len(a)
    d = solutions[keep, :size]
    _spell(b, c, degree, first_side, search.pieces, d)
    counters[EFFORT] -= 2 + (size + kept) // 8 + degree * (size // 64)
    if not _is_well_spaced(d):
        return
    counters[SPELT] += 1
    cost = _cost((a, b, c, d), degree, first_side, search) if keep and counters[RANKING] == RANKED else 0.0
    row = 0  # the dearest kept
    for rival in range(kept):
        if same(d, solutions[rival, :size]):
            costs[rival] = min(costs[rival], cost)
            return
        if costs[rival] > costs[row]:
            row = rival
    if kept < max(keep, 1):
        row = kept
    elif counters[RANKING] == UNRANKED:
        counters[RANKING], counters[EFFORT] = TIED, -1
        return
    elif cost >= costs[row]:
        return
    counters[EFFORT] -= 4 + size * (1 + size // 64) // 4
    # xy : xq :: py : pq holds whatever its parts, since a shared beginning or end adds no distance.
    if degree <= 2 or distances_agree(a, b, c, d, search.scratch):
        for position in range(size):
            solutions[row, position] = d[position]
        costs[row] = cost
        counters[KEPT] = max(kept, row + 1)
        if not keep:  # the caller asked only whether there is one
            counters[EFFORT] = -1


@step
def _spell(b: Symbols, c: Symbols, degree: int, first_side: int, pieces: Ints, d: Symbols) -> None:
    written = np.uint64(0)
    for factor in range(degree):
        term = b if (first_side + factor) & 1 else c
        end = pieces[factor + 1, START] if factor + 1 < degree else len(term)
        for position in range(_end_of(pieces, factor - 1), end):
            d[written] = term[np.uint64(position)]
            written += ONE


@step
def _cost(terms: tuple[Symbols, Symbols, Symbols, Symbols], degree: int, first_side: int, search: Search) -> float:
    pieces = search.pieces
    cost = 0.0
    in_d = 0
    for factor in range(degree - 1):
        piece = pieces[factor, LENGTH]
        gap = pieces[factor + 1, START] - _end_of(pieces, factor - 1)
        here = _end_of(pieces, factor)
        opposite = pieces[factor + 1, START]
        in_b, in_c = (opposite, here) if (first_side + factor) & 1 else (here, opposite)
        in_d += gap
        cost += cut_cost(terms, (pieces[factor + 1, AT], in_b, in_c, in_d), min(piece, gap), search.ranking)
        cost += factor_cost(piece, gap, search.ranking)
    return cost + factor_cost(pieces[degree - 1, LENGTH], len(terms[3]) - in_d, search.ranking)


@step
def _end_of(pieces: Ints, piece: int) -> int:
    return int(pieces[piece, START] + pieces[piece, LENGTH]) if piece >= 0 else 0


@step
def _has_space(term: Symbols) -> bool:
    spaces = 0
    for symbol in term:
        spaces += symbol == SPACE
    return spaces > 0


@step
def _is_well_spaced(d: Symbols) -> bool:
    """Whether the spaces are as a matching form has them: single, and at neither end."""
    stray = len(d) > 0 and (d[0] == SPACE or d[len(d) - 1] == SPACE)
    for position in range(len(d) - 1):
        stray |= (d[position] == SPACE) & (d[np.uint64(position + 1)] == SPACE)
    return not stray
