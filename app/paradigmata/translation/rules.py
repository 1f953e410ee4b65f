"""Fragments of examples that fit an input, with gaps where the two differ.

If "I like tea." is stored with "J'aime le thé.", then for "I like rain." it yields "I like X." → "J'aime X.".
As in Chiang (2007), a fragment and each of its gaps must be closed under the links. Fragments are cut for each
input from its own examples, so there is no table to build.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paradigmata.analogy.symbols import Strings, Symbols, string
from paradigmata.arrays import Floats, Hashes, Ints
from paradigmata.corpus.hashing import mix
from paradigmata.jit import kernel, step
from paradigmata.translation.alignment import LONGEST, Links

SPAN = 12  # units; only the whole input may be a longer fragment
EDGE_GAP = 6
MOST_RUNS, MOST_RULES = 48, 120_000

# The symbols that stand for the gaps in a rule's target; no unit has so low a number.
FIRST_GAP, SECOND_GAP = 0, 1

# The columns of `Rules.shapes`. The shared units span START to STOP of the input, less up to two inner gaps.
# A rule with a gap before or after those applies to any span that reaches further.
START, STOP, GAP_BEFORE, GAP_AFTER, INNER, PATTERN, EXAMPLE, TARGET, TARGET_STOP, COLUMNS = (
    0,
    1,
    2,
    3,
    4,
    8,
    9,
    10,
    11,
    12,
)

FEATURES = (
    "share", "count", "seen once", "likeness", "target given source", "source given target", "rule", "gaps",
    "edge gaps", "unlinked source", "unlinked target", "shared units", "target units", "lone word", "dropped word",
    "straight", "inverted", "fluency", "misfit",
)  # fmt: skip
(
    SHARE, COUNT, ONCE, LIKENESS, FORWARD, BACKWARD, RULE, GAPS, EDGE_GAPS, LOOSE_SOURCE, LOOSE_TARGET, SHARED, LENGTH,
    LONE, DROPPED, STRAIGHT, INVERTED, FLUENCY, MISFIT,
) = range(len(FEATURES))  # fmt: skip
WIDTH = len(FEATURES)


class Aligned(NamedTuple):
    sources: Strings
    targets: Strings
    source_links: Links
    target_links: Links


class Rules(NamedTuple):
    shapes: Ints
    features: Floats
    symbols: Symbols  # the targets, one after another


class Cutter(NamedTuple):
    """Working memory."""

    rules: Rules
    slots: NDArray[np.int32]  # a hash table of the rules
    keys: Hashes
    used: Ints  # how many rules, and symbols
    images: Ints  # [i, j]: the target span of the example's source span, or -1s if that is not closed
    runs: Ints  # rows of (start in the input, start in the example, length)
    shape: Ints  # of the rule being cut
    gaps: Ints  # its gaps' spans in the example's source


@kernel
def cut_rules(aligned: Aligned, words: Symbols, examples: Ints, likeness: Floats) -> Rules:
    rules = Rules(
        np.empty((MOST_RULES, COLUMNS), np.int64), np.empty((MOST_RULES, WIDTH)), np.empty(8 * MOST_RULES, np.uint32)
    )
    cutter = Cutter(
        rules,
        np.full(1 << 18, -1, np.int32),
        np.empty(MOST_RULES, np.uint64),
        np.zeros(2, np.int64),
        np.empty((LONGEST + 1, LONGEST + 1, 2), np.int64),
        np.empty((MOST_RUNS, 3), np.int64),
        np.zeros(COLUMNS, np.int64),
        np.empty((2, 2), np.int64),
    )
    for turn in range(len(examples)):
        source = string(aligned.sources, examples[turn])
        if max(len(source), len(string(aligned.targets, examples[turn]))) < LONGEST:
            _find_images(aligned, examples[turn], cutter.images)
            cutter.shape[EXAMPLE] = examples[turn]
            _cut_example(aligned, len(words), _find_runs(words, source, cutter.runs), likeness[turn], cutter)
    count = cutter.used[0]
    return Rules(rules.shapes[:count], rules.features[:count], rules.symbols[: cutter.used[1]])


@step
def _find_images(aligned: Aligned, example: int, images: Ints) -> None:
    size = len(string(aligned.sources, example))
    forth = aligned.source_links.reach[aligned.sources.starts[example] :]
    back = aligned.target_links.reach[aligned.targets.starts[example] :]
    for i in range(size):
        low, high = LONGEST, -1
        for j in range(i + 1, size + 1):
            low, high = min(low, forth[j - 1, 0]), max(high, forth[j - 1, 1])
            closed = high >= 0
            for place in range(low, high + 1):
                if back[place, 0] < i or back[place, 1] >= j:
                    closed = False
                    break
            images[i, j, 0], images[i, j, 1] = (low, high + 1) if closed else (-1, -1)
    images[0, size, 0], images[0, size, 1] = 0, len(string(aligned.targets, example))


@step
def _find_runs(words: Symbols, source: Symbols, runs: Ints) -> int:
    """The stretches that the input and the example share: whole ones first, then ever smaller parts of those."""
    count = 0
    for i in range(len(words)):
        for j in range(len(source)):
            if words[i] == source[j] and not (i and j and words[i - 1] == source[j - 1]) and count < len(runs):
                length = 1
                while i + length < len(words) and j + length < len(source) and words[i + length] == source[j + length]:
                    length += 1
                runs[count, 0], runs[count, 1], runs[count, 2] = i, j, length
                count += 1
    whole = count
    for trim in range(1, SPAN):
        for run in range(whole):
            for left in range(trim + 1 if runs[run, 2] > trim else 0):
                if count < len(runs):
                    runs[count, 0], runs[count, 1], runs[count, 2] = (
                        runs[run, 0] + left,
                        runs[run, 1] + left,
                        runs[run, 2] - trim,
                    )
                    count += 1
    return count


@step
def _cut_example(aligned: Aligned, size: int, count: int, likeness: float, cutter: Cutter) -> None:
    """Offer each rule whose shared units are one, two or three of the runs."""
    runs, shape = cutter.runs, cutter.shape
    for first in range(count):
        shape[START] = runs[first, 0]
        _cut_edges(aligned, size, first, first, 0, likeness, cutter)
        for second in range(count):
            if _open_gap(first, second, 0, cutter):
                _cut_edges(aligned, size, first, second, 1, likeness, cutter)
                for third in range(count if runs[first, 0] == 0 else 0):
                    if runs[third, 0] + runs[third, 2] == size and _open_gap(second, third, 1, cutter):
                        _cut_edges(aligned, size, first, third, 2, likeness, cutter)


@step
def _open_gap(left: int, right: int, number: int, cutter: Cutter) -> bool:
    """Note the gap between two runs, if both the input and the example have one there that can be filled."""
    runs = cutter.runs
    start, stop = runs[left, 1] + runs[left, 2], runs[right, 1]
    if (
        start >= stop
        or not 0 < runs[right, 0] - runs[left, 0] - runs[left, 2] <= SPAN
        or cutter.images[start, stop, 0] < 0
    ):
        return False
    cutter.gaps[number, 0], cutter.gaps[number, 1] = start, stop
    cutter.shape[INNER + 2 * number], cutter.shape[INNER + 2 * number + 1] = (
        runs[left, 0] + runs[left, 2],
        runs[right, 0],
    )
    return True


@step
def _cut_edges(aligned: Aligned, size: int, first: int, last: int, inner: int, likeness: float, cutter: Cutter) -> None:
    """Offer the rule as it is, and with gaps before and after it, up to two gaps in all."""
    runs, shape, images = cutter.runs, cutter.shape, cutter.images
    start, stop, length = runs[first, 1], runs[last, 1] + runs[last, 2], len(string(aligned.sources, shape[EXAMPLE]))
    shape[STOP] = runs[last, 0] + runs[last, 2]
    shape[INNER + 2 * inner : INNER + 4] = -1
    if shape[STOP] - shape[START] > SPAN and shape[START] > SPAN:
        return
    for before in range(min(start, EDGE_GAP) + 1 if shape[START] else 1):
        for after in range(min(length - stop, EDGE_GAP) + 1 if shape[STOP] < size else 1):
            if (
                inner + (before > 0) + (after > 0) <= 2
                and images[start - before, stop + after, 0] >= 0
                and (not before or images[start - before, start, 0] >= 0)
                and (not after or images[stop, stop + after, 0] >= 0)
            ):
                _offer_loosely(aligned, start, stop, before, after, likeness, cutter)


@step
def _offer_loosely(
    aligned: Aligned, start: int, stop: int, before: int, after: int, likeness: float, cutter: Cutter
) -> None:
    """Offer the rule with and without the unlinked target units at its edges."""
    example = cutter.shape[EXAMPLE]
    low, high = cutter.images[start - before, stop + after, 0], cutter.images[start - before, stop + after, 1]
    reach, size = aligned.target_links.reach[aligned.targets.starts[example] :], len(string(aligned.targets, example))
    left = right = 0
    while left < min(low, 2) and reach[low - left - 1, 1] < 0:
        left += 1
    while right < min(size - high, 2) and reach[high + right, 1] < 0:
        right += 1
    weight = np.exp(4 * likeness) / ((left + 1) * (right + 1))
    for wider_left in range(left + 1):
        for wider_right in range(right + 1):
            _offer(
                aligned, (start, stop, before, after), low - wider_left, high + wider_right, likeness, weight, cutter
            )


@step
def _offer(
    aligned: Aligned,
    source: tuple[int, int, int, int],
    low: int,
    high: int,
    likeness: float,
    weight: float,
    cutter: Cutter,
) -> None:
    rules, shape, images, (start, stop, before, after) = cutter.rules, cutter.shape, cutter.images, source
    rule, written = cutter.used[0], cutter.used[1]
    if rule == len(rules.shapes) or written + high - low > len(rules.symbols):
        return
    inner = (shape[INNER] >= 0) + (shape[INNER + 2] >= 0)
    spans = (
        (start - before, start),
        (cutter.gaps[0, 0], cutter.gaps[0, 1]),
        (cutter.gaps[1, 0], cutter.gaps[1, 1]),
        (stop, stop + after),
    )
    present = (before > 0, inner > 0, inner > 1, after > 0)
    features, offset = rules.features[rule], aligned.targets.starts[shape[EXAMPLE]]
    features[:] = 0
    shape[GAP_BEFORE], shape[GAP_AFTER] = before > 0, after > 0
    key = np.uint64(0)
    for column in range(PATTERN):
        key = mix(key ^ np.uint64(shape[column]))
    shape[PATTERN], place = np.int64(key), low
    while place < high:
        symbol, gap, step_to = aligned.targets.symbols[offset + place], 0, place + 1
        for which in range(4):
            if present[which]:
                if images[spans[which][0], spans[which][1], 0] == place:
                    symbol, step_to = gap, images[spans[which][0], spans[which][1], 1]
                gap += 1
        if symbol > SECOND_GAP:
            features[FORWARD] += aligned.target_links.weights[offset + place]
            features[LOOSE_TARGET] += aligned.target_links.reach[offset + place, 1] < 0
            features[LENGTH] += 1
        rules.symbols[written], written, place, key = symbol, written + 1, step_to, mix(key ^ np.uint64(symbol))
    slot = key & np.uint64(len(cutter.slots) - 1)
    while cutter.slots[slot] >= 0 and cutter.keys[cutter.slots[slot]] != key:
        slot = (slot + np.uint64(1)) & np.uint64(len(cutter.slots) - 1)
    if cutter.slots[slot] >= 0:
        rules.features[cutter.slots[slot], SHARE] += weight
        rules.features[cutter.slots[slot], COUNT] += 1
        return
    offset = aligned.sources.starts[shape[EXAMPLE]]
    for place in range(start, stop):
        if not (
            (inner > 0 and spans[1][0] <= place < spans[1][1]) or (inner > 1 and spans[2][0] <= place < spans[2][1])
        ):
            features[BACKWARD] += aligned.source_links.weights[offset + place]
            features[LOOSE_SOURCE] += aligned.source_links.reach[offset + place, 1] < 0
            features[SHARED] += 1
    if features[LOOSE_SOURCE] < features[SHARED] or not (before or after):
        features[SHARE], features[COUNT], features[LIKENESS] = weight, 1, likeness
        features[GAPS], features[EDGE_GAPS] = inner, (before > 0) + (after > 0)
        shape[TARGET], shape[TARGET_STOP] = cutter.used[1], written
        for column in range(COLUMNS):
            rules.shapes[rule, column] = shape[column]
        cutter.slots[slot], cutter.keys[rule], cutter.used[0], cutter.used[1] = rule, key, rule + 1, written


def scored(rules: Rules) -> Rules:
    """The rules with their raw tallies turned into features."""
    features = rules.features
    _, pattern = np.unique(rules.shapes[:, PATTERN], return_inverse=True)
    features[:, SHARE] = np.log(features[:, SHARE] / (np.bincount(pattern, features[:, SHARE])[pattern] + 1))
    features[:, ONCE], features[:, COUNT], features[:, RULE] = features[:, COUNT] == 1, np.log(features[:, COUNT]), 1
    features[:, LIKENESS] *= features[:, SHARED]
    features[:, SHARED] = np.log(features[:, SHARED])
    return rules
