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
from paradigmata.translation.alignment import FIRST_LINK, LAST_LINK, LONGEST, Links

SPAN = 12  # units; only the whole input may be a longer fragment
EDGE_GAP = 6
MOST_RUNS, MOST_RULES = 48, 120_000

# The symbols that stand for the gaps in a rule's target; no unit has so low a number.
FIRST_GAP, SECOND_GAP = 0, 1

# The columns of `Rules.shapes`. The shared units span START to STOP of the input, less up to two inner gaps.
# A rule with a gap before or after those applies to any span that reaches further.
START, STOP, GAP_BEFORE, GAP_AFTER = range(4)
INNER = 4  # four columns: the start and stop of each inner gap, or -1s
PATTERN = 8  # a hash of the columns before it
EXAMPLE = 9
TARGET, TARGET_STOP = 10, 11  # its span in `Rules.symbols`
COLUMNS = 12

# The columns of `Cutter.runs`: where a run starts in the input and in the example, and its length.
IN_INPUT, IN_EXAMPLE, RUN_LENGTH = range(3)
# The entries of `Cutter.used`.
RULES_USED, SYMBOLS_USED = range(2)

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
    runs: Ints  # the stretches that the input and the example share
    shape: Ints  # of the rule being cut
    gaps: Ints  # its gaps' spans in the example's source


@kernel
def cut_rules(aligned: Aligned, words: Symbols, examples: Ints, likeness: Floats) -> Rules:
    rules = Rules(
        shapes=np.empty((MOST_RULES, COLUMNS), np.int64),
        features=np.empty((MOST_RULES, WIDTH)),
        symbols=np.empty(8 * MOST_RULES, np.uint32),
    )
    cutter = Cutter(
        rules=rules,
        slots=np.full(1 << 18, -1, np.int32),
        keys=np.empty(MOST_RULES, np.uint64),
        used=np.zeros(2, np.int64),
        images=np.empty((LONGEST + 1, LONGEST + 1, 2), np.int64),
        runs=np.empty((MOST_RUNS, 3), np.int64),
        shape=np.zeros(COLUMNS, np.int64),
        gaps=np.empty((2, 2), np.int64),
    )
    for turn in range(len(examples)):
        example = examples[turn]
        source = string(aligned.sources, example)
        target = string(aligned.targets, example)
        if max(len(source), len(target)) < LONGEST:
            _find_images(aligned, example, cutter.images)
            cutter.shape[EXAMPLE] = example
            run_count = _find_runs(words, source, cutter.runs)
            _cut_example(aligned, len(words), run_count, likeness[turn], cutter)
    count = cutter.used[RULES_USED]
    return Rules(rules.shapes[:count], rules.features[:count], rules.symbols[: cutter.used[SYMBOLS_USED]])


@step
def _find_images(aligned: Aligned, example: int, images: Ints) -> None:
    size = len(string(aligned.sources, example))
    forth = aligned.source_links.reach[aligned.sources.starts[example] :]
    back = aligned.target_links.reach[aligned.targets.starts[example] :]
    for i in range(size):
        low, high = LONGEST, -1
        for j in range(i + 1, size + 1):
            low = min(low, forth[j - 1, FIRST_LINK])
            high = max(high, forth[j - 1, LAST_LINK])
            closed = high >= 0
            for place in range(low, high + 1):
                if back[place, FIRST_LINK] < i or back[place, LAST_LINK] >= j:
                    closed = False
                    break
            images[i, j, 0], images[i, j, 1] = (low, high + 1) if closed else (-1, -1)
    images[0, size, 0] = 0
    images[0, size, 1] = len(string(aligned.targets, example))


@step
def _find_runs(words: Symbols, source: Symbols, runs: Ints) -> int:
    """The stretches that the input and the example share: whole ones first, then ever smaller parts of those."""
    count = 0
    for i in range(len(words)):
        for j in range(len(source)):
            if words[i] != source[j]:
                continue
            continues_a_run = i > 0 and j > 0 and words[i - 1] == source[j - 1]
            if not continues_a_run and count < len(runs):
                length = 1
                while i + length < len(words) and j + length < len(source) and words[i + length] == source[j + length]:
                    length += 1
                runs[count, IN_INPUT] = i
                runs[count, IN_EXAMPLE] = j
                runs[count, RUN_LENGTH] = length
                count += 1
    whole = count
    for trim in range(1, SPAN):
        for run in range(whole):
            if runs[run, RUN_LENGTH] <= trim:
                continue
            for left in range(trim + 1):
                if count < len(runs):
                    runs[count, IN_INPUT] = runs[run, IN_INPUT] + left
                    runs[count, IN_EXAMPLE] = runs[run, IN_EXAMPLE] + left
                    runs[count, RUN_LENGTH] = runs[run, RUN_LENGTH] - trim
                    count += 1
    return count


@step
def _cut_example(aligned: Aligned, size: int, count: int, likeness: float, cutter: Cutter) -> None:
    """Offer each rule whose shared units are one, two or three of the runs."""
    runs, shape = cutter.runs, cutter.shape
    for first in range(count):
        shape[START] = runs[first, IN_INPUT]
        _cut_edges(aligned, size, first, first, 0, likeness, cutter)
        for second in range(count):
            if _open_gap(first, second, 0, cutter):
                _cut_edges(aligned, size, first, second, 1, likeness, cutter)
                if runs[first, IN_INPUT] > 0:  # three runs must span the whole input
                    continue
                for third in range(count):
                    ends_input = runs[third, IN_INPUT] + runs[third, RUN_LENGTH] == size
                    if ends_input and _open_gap(second, third, 1, cutter):
                        _cut_edges(aligned, size, first, third, 2, likeness, cutter)


@step
def _open_gap(left: int, right: int, number: int, cutter: Cutter) -> bool:
    """Note the gap between two runs, if both the input and the example have one there that can be filled."""
    runs = cutter.runs
    start = runs[left, IN_EXAMPLE] + runs[left, RUN_LENGTH]
    stop = runs[right, IN_EXAMPLE]
    input_start = runs[left, IN_INPUT] + runs[left, RUN_LENGTH]
    input_stop = runs[right, IN_INPUT]
    if start >= stop or not 0 < input_stop - input_start <= SPAN or cutter.images[start, stop, 0] < 0:
        return False
    cutter.gaps[number, 0], cutter.gaps[number, 1] = start, stop
    cutter.shape[INNER + 2 * number] = input_start
    cutter.shape[INNER + 2 * number + 1] = input_stop
    return True


@step
def _cut_edges(aligned: Aligned, size: int, first: int, last: int, inner: int, likeness: float, cutter: Cutter) -> None:
    """Offer the rule as it is, and with gaps before and after it, up to two gaps in all."""
    runs, shape, images = cutter.runs, cutter.shape, cutter.images
    start = runs[first, IN_EXAMPLE]
    stop = runs[last, IN_EXAMPLE] + runs[last, RUN_LENGTH]
    length = len(string(aligned.sources, shape[EXAMPLE]))
    shape[STOP] = runs[last, IN_INPUT] + runs[last, RUN_LENGTH]
    shape[INNER + 2 * inner : INNER + 4] = -1
    if shape[STOP] - shape[START] > SPAN and shape[START] > SPAN:
        return
    most_before = min(start, EDGE_GAP) if shape[START] else 0
    most_after = min(length - stop, EDGE_GAP) if shape[STOP] < size else 0
    for before in range(most_before + 1):
        for after in range(most_after + 1):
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
    low = cutter.images[start - before, stop + after, 0]
    high = cutter.images[start - before, stop + after, 1]
    reach = aligned.target_links.reach[aligned.targets.starts[example] :]
    size = len(string(aligned.targets, example))
    left = right = 0
    while left < min(low, 2) and reach[low - left - 1, LAST_LINK] < 0:
        left += 1
    while right < min(size - high, 2) and reach[high + right, LAST_LINK] < 0:
        right += 1
    weight = np.exp(4 * likeness) / ((left + 1) * (right + 1))
    source = (start, stop, before, after)
    for wider_left in range(left + 1):
        for wider_right in range(right + 1):
            _offer(aligned, source, low - wider_left, high + wider_right, likeness, weight, cutter)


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
    """Add the rule whose target is `low` to `high` of the example's, or count it again if it is known."""
    rules, shape, images = cutter.rules, cutter.shape, cutter.images
    start, stop, before, after = source
    rule = cutter.used[RULES_USED]
    written = cutter.used[SYMBOLS_USED]
    if rule == len(rules.shapes) or written + high - low > len(rules.symbols):
        return
    inner = (shape[INNER] >= 0) + (shape[INNER + 2] >= 0)
    first_inner = (cutter.gaps[0, 0], cutter.gaps[0, 1])
    second_inner = (cutter.gaps[1, 0], cutter.gaps[1, 1])
    spans = ((start - before, start), first_inner, second_inner, (stop, stop + after))
    present = (before > 0, inner > 0, inner > 1, after > 0)
    features = rules.features[rule]
    features[:] = 0
    shape[GAP_BEFORE] = before > 0
    shape[GAP_AFTER] = after > 0
    key = np.uint64(0)
    for column in range(PATTERN):
        key = mix(key ^ np.uint64(shape[column]))
    shape[PATTERN] = np.int64(key)

    # Write the target, with one symbol in place of each gap's image.
    offset = aligned.targets.starts[shape[EXAMPLE]]
    place = low
    while place < high:
        symbol = aligned.targets.symbols[offset + place]
        next_place = place + 1
        gap = FIRST_GAP
        for which in range(4):
            if present[which]:
                gap_start, gap_stop = spans[which]
                if images[gap_start, gap_stop, 0] == place:
                    symbol = gap
                    next_place = images[gap_start, gap_stop, 1]
                gap += 1
        if symbol > SECOND_GAP:
            features[FORWARD] += aligned.target_links.weights[offset + place]
            features[LOOSE_TARGET] += aligned.target_links.reach[offset + place, LAST_LINK] < 0
            features[LENGTH] += 1
        rules.symbols[written] = symbol
        written += 1
        key = mix(key ^ np.uint64(symbol))
        place = next_place

    last_slot = np.uint64(len(cutter.slots) - 1)
    slot = key & last_slot
    while cutter.slots[slot] >= 0 and cutter.keys[cutter.slots[slot]] != key:
        slot = (slot + np.uint64(1)) & last_slot
    known = cutter.slots[slot]
    if known >= 0:
        rules.features[known, SHARE] += weight
        rules.features[known, COUNT] += 1
        return

    offset = aligned.sources.starts[shape[EXAMPLE]]
    for place in range(start, stop):
        in_first_gap = inner > 0 and first_inner[0] <= place < first_inner[1]
        in_second_gap = inner > 1 and second_inner[0] <= place < second_inner[1]
        if not (in_first_gap or in_second_gap):
            features[BACKWARD] += aligned.source_links.weights[offset + place]
            features[LOOSE_SOURCE] += aligned.source_links.reach[offset + place, LAST_LINK] < 0
            features[SHARED] += 1
    has_linked_unit = features[LOOSE_SOURCE] < features[SHARED]
    if has_linked_unit or not (before or after):
        features[SHARE] = weight
        features[COUNT] = 1
        features[LIKENESS] = likeness
        features[GAPS] = inner
        features[EDGE_GAPS] = (before > 0) + (after > 0)
        shape[TARGET] = cutter.used[SYMBOLS_USED]
        shape[TARGET_STOP] = written
        for column in range(COLUMNS):
            rules.shapes[rule, column] = shape[column]
        cutter.slots[slot] = rule
        cutter.keys[rule] = key
        cutter.used[RULES_USED] = rule + 1
        cutter.used[SYMBOLS_USED] = written


def scored(rules: Rules) -> Rules:
    """The rules with their raw counts turned into features."""
    features = rules.features
    _, pattern_of = np.unique(rules.shapes[:, PATTERN], return_inverse=True)
    pattern_totals = np.bincount(pattern_of, features[:, SHARE])
    features[:, SHARE] = np.log(features[:, SHARE] / (pattern_totals[pattern_of] + 1))
    features[:, ONCE] = features[:, COUNT] == 1
    features[:, COUNT] = np.log(features[:, COUNT])
    features[:, RULE] = 1
    features[:, LIKENESS] *= features[:, SHARED]
    features[:, SHARED] = np.log(features[:, SHARED])
    return rules
