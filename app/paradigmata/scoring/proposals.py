"""Holes that are found by likeness alone: a string takes on the changes that its kin undergo.

"walks" ends as "talks" does, and "talks" has the neighbour "talked", so "walked" is proposed. It takes time in step
with the number of strings, and it reaches strings that are in no analogy yet.
"""

from typing import NamedTuple

import numpy as np

from paradigmata.analogy.symbols import END, Strings, Symbols, string, unpack
from paradigmata.analogy.text import matching_form
from paradigmata.arrays import Floats, Hashes, Ints
from paradigmata.jit import kernel, step
from paradigmata.scoring.orders import BEGINNING, NUMBER, SHARED, Orders, alike_to_member
from paradigmata.scoring.precedents import KIN, NEIGHBOURS

TRIES = 12  # changes at each end of a string
SLOTS = 4 * KIN * NEIGHBOURS
A, B, C, END_SHARED, STEM = range(5)  # A : B :: C : the proposal, where A and B share so many symbols at that end


class Proposals(NamedTuple):
    texts: list[str]  # distinct; some are among the strings
    equations: Ints  # for each text, the best supported A, B and C that give it


class _Votes(NamedTuple):
    """A hash table of changes, which is empty between two uses."""

    keys: Hashes
    totals: Floats
    firsts: Ints  # the columns of the first equation with the change
    used: Ints


def proposals_from(orders: Orders, sources: Ints, most: int | None = None) -> Proposals:
    """What these strings may become, by up to so many of the best supported changes."""
    rows, totals = _best_changes(orders, sources)
    rows = rows[np.argsort(-totals, kind="stable")[:most]]
    firsts: dict[str, int] = {}
    for number, text in enumerate(unpack(_spelt(orders.strings, rows))):
        firsts.setdefault(text, number)
    texts = [text for text in firsts if text and text == matching_form(text)]
    rows = rows[[firsts[text] for text in texts]]
    return Proposals(texts, rows[:, :3])


@kernel
def _best_changes(orders: Orders, sources: Ints) -> tuple[Ints, Floats]:
    rows, totals = np.empty((len(sources) * 2 * TRIES, 5), np.int64), np.empty(len(sources) * 2 * TRIES)
    votes = _Votes(
        np.zeros(SLOTS, np.uint64), np.zeros(SLOTS), np.empty((SLOTS, 5), np.int64), np.empty(SLOTS, np.int64)
    )
    kin, neighbours = np.empty((KIN, 2), np.int64), np.empty((NEIGHBOURS, 2), np.int64)
    count = 0
    for source in sources:
        for end in range(2):
            used = votes.used[: _vote(orders, source, end, kin, neighbours, votes)]
            for slot in used[np.argsort(-votes.totals[used], kind="mergesort")[:TRIES]]:
                rows[count], totals[count] = votes.firsts[slot], votes.totals[slot]
                count += 1
            votes.totals[used] = 0
    return rows[:count], totals[:count]


@step
def _vote(orders: Orders, c: int, end: int, kin: Ints, neighbours: Ints, votes: _Votes) -> int:
    """A vote counts for more if its change is small, and if C shares the context of that change."""
    used = 0
    for rank in range(alike_to_member(orders, 1 - end, c, 0, kin)):
        a, removable = kin[rank, NUMBER], kin[rank, SHARED]
        length = len(string(orders.strings, a))
        for place in range(alike_to_member(orders, end, a, max(1, length - removable), neighbours)):
            b, stem = neighbours[place, NUMBER], neighbours[place, SHARED]
            if length - stem >= len(string(orders.strings, c)) or b == c:
                continue
            key = orders.table.hashes[b] - orders.table.hashes[a]
            slot = int(key >> np.uint64(40)) % SLOTS
            while votes.totals[slot] and votes.keys[slot] != key:
                slot = (slot + 1) % SLOTS
            if not votes.totals[slot]:
                first = votes.firsts[slot]
                first[A], first[B], first[C], first[END_SHARED], first[STEM] = a, b, c, end, stem
                votes.keys[slot], votes.used[used] = key, slot
                used += 1
            votes.totals[slot] += (1 + removable - (length - stem)) * stem / len(string(orders.strings, b))
    return used


@kernel
def _spelt(strings: Strings, rows: Ints) -> Symbols:
    lengths = np.diff(strings.starts)
    symbols = np.empty((lengths[rows[:, B]] + lengths[rows[:, C]] - lengths[rows[:, A]]).sum(), np.uint32)
    written = 0
    for row in rows:
        b, c, stem = string(strings, row[B]), string(strings, row[C]), row[STEM]
        removed = len(string(strings, row[A])) - stem
        changes_ending = row[END_SHARED] == BEGINNING
        for part in (c[: len(c) - removed], b[stem:]) if changes_ending else (b[: len(b) - stem], c[removed:]):
            symbols[written : written + len(part)] = part
            written += len(part)
        symbols[written] = END
        written += 1
    return symbols
