"""What verdicts teach about the sentences that have not been judged.

A text has marks: the changes that lead to it, the neighbours that they lead from, and its short runs of characters,
which are the context of those changes. Each mark gets a weight, so that the judged texts come out as they were judged.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from paradigmata.analogy.symbols import END, Strings, Symbols, string
from paradigmata.arrays import Flags, Floats, Hashes, Ints, Numbers, Singles
from paradigmata.corpus.hashing import hash_of, mix
from paradigmata.jit import kernel, step
from paradigmata.scoring.precedents import ALL, CONVERSE, SOURCE, STEM

SLOTS = 1 << 20  # marks that collide share a weight
# How far the log odds may be expected to move for one change, for all the neighbours, and for all the runs.
CHANGE, NEIGHBOURS, RUNS = 0.7, 1.0, 1.4
SHORTEST_RUN, LONGEST_RUN = 3, 4
ROUNDS = 30


class Marks(NamedTuple):
    """Those of some texts, end to end."""

    counts: Ints  # for each text
    slots: Numbers
    strengths: Singles


def joined(parts: Sequence[Marks]) -> Marks:
    return Marks(*map(np.concatenate, zip(*parts, strict=True)))


@kernel
def marks_of(texts: Strings, neighbours: Numbers, hashes: Hashes) -> Marks:
    """`hashes` are those of the strings that the neighbours are numbered among."""
    room = 2 * neighbours.shape[0] * neighbours.shape[1] + 2 * len(texts.symbols)
    marks = Marks(np.zeros(len(neighbours), np.int64), np.empty(room, np.int32), np.empty(room, np.float32))
    count = 0
    for number in range(len(neighbours)):
        text, start = string(texts, number), count
        own_hash = hash_of(text)
        for counts in neighbours[number]:
            if counts[STEM] and counts[ALL + 1] + counts[CONVERSE + 1]:
                marks.slots[count] = _slot(own_hash - hashes[counts[SOURCE]])
                if marks.slots[count] not in marks.slots[start:count:2]:  # it may be a neighbour at both ends
                    marks.slots[count + 1] = _slot(~hashes[counts[SOURCE]])
                    count += 2
        marks.strengths[start:count:2] = CHANGE
        marks.strengths[start + 1 : count : 2] = NEIGHBOURS / np.sqrt(max(1, (count - start) // 2))
        runs = _mark_runs(text, marks.slots[count:])
        marks.strengths[count : count + runs] = RUNS / np.sqrt(max(1, runs))
        count += runs
        marks.counts[number] = count - start
    return Marks(marks.counts, marks.slots[:count].copy(), marks.strengths[:count].copy())


@step
def _slot(key: np.uint64) -> int:
    return int(mix(key) % np.uint64(SLOTS))


@step
def _mark_runs(text: Symbols, slots: Numbers) -> int:
    """The edges of the text count as characters."""
    count = 0
    for start in range(-1, len(text)):
        key = np.uint64(0)
        for place in range(start, min(start + LONGEST_RUN, len(text) + 1)):
            key = mix(key + np.uint64(text[place] if 0 <= place < len(text) else END))
            if place - start + 1 >= SHORTEST_RUN:
                slots[count] = _slot(key)
                count += 1
    return count


@kernel
def learnt(marks: Marks, log_odds: Floats, is_right: Flags) -> Singles:
    """The weights of a logistic model with a normal prior, which starts from these log odds.

    It is solved in the dual: the weights are the sum of each text's marks times its pull, and at the best fit a pull is
    what the text's chance still lacks of its verdict.
    """
    weights, pulls = np.zeros(SLOTS, np.float32), np.zeros(len(log_odds))
    for _ in range(ROUNDS):
        start, largest = 0, 0.0
        for text in range(len(pulls)):
            end = start + marks.counts[text]
            total, leverage = log_odds[text], 0.0
            for mark in range(start, end):
                total += weights[marks.slots[mark]] * marks.strengths[mark]
                leverage += marks.strengths[mark] ** 2
            # A chance rises by at most a quarter of what its log odds do, so this step cannot overshoot.
            change = (is_right[text] - 1 / (1 + np.exp(-total)) - pulls[text]) / (1 + leverage / 4)
            pulls[text] += change
            for mark in range(start, end):
                weights[marks.slots[mark]] += change * marks.strengths[mark]
            start, largest = end, max(largest, abs(change))
        if largest < 1e-3:
            break
    return weights


@kernel
def shifts(weights: Singles, marks: Marks) -> Floats:
    """What the verdicts add to each text's log odds."""
    totals = np.zeros(len(marks.counts))
    mark = 0
    for text in range(len(totals)):
        for _ in range(marks.counts[text]):
            totals[text] += weights[marks.slots[mark]] * marks.strengths[mark]
            mark += 1
    return totals
