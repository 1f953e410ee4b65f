"""Putting fragments together: the best few translations of each span of the input, from short spans to long."""

from typing import NamedTuple

import numpy as np

from paradigmata.analogy.symbols import Symbols, same
from paradigmata.arrays import Floats, Hashes, Ints
from paradigmata.jit import inlined, kernel, step
from paradigmata.scoring.ngrams import Ngrams, log_probability
from paradigmata.translation.rules import (
    FIRST_GAP,
    FLUENCY,
    GAP_AFTER,
    GAP_BEFORE,
    INNER,
    MISFIT,
    SECOND_GAP,
    SPAN,
    START,
    STOP,
    TARGET,
    TARGET_STOP,
    Rules,
)

BEAM, FINAL_BEAM = 10, 60
TRIED = 60  # rules for a span; four times as many for the whole input
ROOM = 250  # symbols in a translation

# The columns of `Chart.steps`: the rule, the entries that fill its gaps, and the translation's length.
USED_RULE, FILLERS, SIZE, SPAN_START, SPAN_STOP = 0, 1, 3, 4, 5
# The columns of `Chart.scores`. Only the first adds up from the parts.
ADDED, TOTAL, LOG_PROBABILITY, MISFITTING = range(4)


class Chart(NamedTuple):
    """An entry is one translation of one span. A span's entries are side by side, best first."""

    firsts: Ints  # [i, j]: the span's first entry
    counts: Ints
    steps: Ints
    scores: Floats
    symbols: Symbols  # a row for each entry, and a last one for the candidate
    memory: Hashes


class Scorer(NamedTuple):
    model: Ngrams
    weights: Floats
    rule_scores: Floats
    growth: float  # target units for each source unit, on average


@kernel
def fill_chart(rules: Rules, size: int, scorer: Scorer) -> Chart:
    """The last two rules must be those that set two spans side by side, straight and inverted."""
    entries = BEAM * size * (SPAN + 1) + FINAL_BEAM + 1
    chart = Chart(
        np.zeros((size + 1, size + 1), np.int64),
        np.zeros((size + 1, size + 1), np.int64),
        np.empty((entries, 6), np.int64),
        np.empty((entries, 4)),
        np.empty((entries, ROOM), np.uint32),
        np.empty((2, scorer.model.order + 1), np.uint64),
    )
    hopes = scorer.rule_scores.copy()
    for rule in range(len(hopes)):
        target = rules.symbols[rules.shapes[rule, TARGET] : rules.shapes[rule, TARGET_STOP]]
        hopes[rule] += scorer.weights[FLUENCY] * log_probability(scorer.model, target, False, chart.memory)
    order = np.argsort(rules.shapes[:-2, START], kind="mergesort")
    bounds = np.searchsorted(rules.shapes[:-2, START][order], np.arange(size + 1))
    plans, promise = np.empty((4 * TRIED, 5), np.int64), np.empty(4 * TRIED)
    used = 0
    for width in range(1, size + 1):
        for i in range(size - width + 1 if width <= SPAN else 1):
            is_whole = width == size
            chart.firsts[i, i + width] = used
            near = order[bounds[i] : bounds[min(i + width, i + SPAN + 1)]]
            count = _plan(rules, near, hopes, i, i + width, chart, plans[: TRIED * (4 if is_whole else 1)], promise)
            _try_plans(rules, plans[:count], i, i + width, is_whole, scorer, chart)
            used += chart.counts[i, i + width]
    return chart


@step
def _plan(rules: Rules, near: Ints, hopes: Floats, i: int, j: int, chart: Chart, plans: Ints, promise: Floats) -> int:
    """List the most promising ways to translate the span, as a rule and the spans of its gaps."""
    count = 0
    for rule in near:
        shape = rules.shapes[rule]
        if (shape[START] > i) == shape[GAP_BEFORE] and shape[STOP] <= j and (shape[STOP] < j) == shape[GAP_AFTER]:
            gaps = (-1, -1, -1, -1)
            for start, stop in (
                (shape[STOP], j),
                (shape[INNER + 2], shape[INNER + 3]),
                (shape[INNER], shape[INNER + 1]),
                (i, shape[START]),
            ):
                if start < stop:
                    gaps = (start, stop, gaps[0], gaps[1])
            count = _consider(rule, gaps, hopes[rule], chart, plans, promise, count)
    for cut in range(max(i + 1, j - SPAN), j):
        for rule in range(len(hopes) - 2, len(hopes) - (j - i > SPAN)):
            count = _consider(rule, (i, cut, cut, j), hopes[rule], chart, plans, promise, count)
    return count


@step
def _consider(
    rule: int, gaps: tuple[int, int, int, int], hope: float, chart: Chart, plans: Ints, promise: Floats, count: int
) -> int:
    for start, stop in ((gaps[0], gaps[1]), (gaps[2], gaps[3])):
        if start >= 0:
            if not chart.counts[start, stop]:
                return count
            hope += chart.scores[chart.firsts[start, stop], TOTAL]
    if count == len(plans) and hope <= promise[count - 1]:
        return count
    place = min(count, len(plans) - 1)
    while place and promise[place - 1] < hope:
        promise[place] = promise[place - 1]
        for column in range(5):
            plans[place, column] = plans[place - 1, column]
        place -= 1
    promise[place], plans[place, 0] = hope, rule
    for column in range(4):
        plans[place, column + 1] = gaps[column]
    return min(count + 1, len(plans))


@step
def _try_plans(rules: Rules, plans: Ints, i: int, j: int, is_whole: bool, scorer: Scorer, chart: Chart) -> None:
    """The more promising a plan, the further down its gaps' lists it goes."""
    for rank in range(len(plans)):
        plan, depth = plans[rank], BEAM if rank < len(plans) // 6 + 4 else 3
        firsts = chart.firsts[plan[1], plan[2]], chart.firsts[plan[3], plan[4]]
        for x in range(min(depth, chart.counts[plan[1], plan[2]]) if plan[1] >= 0 else 1):
            for y in range(min(depth // (x + 1), chart.counts[plan[3], plan[4]]) if plan[3] >= 0 else 1):
                fillers = (firsts[0] + x if plan[1] >= 0 else -1, firsts[1] + y if plan[3] >= 0 else -1)
                _try(rules, plan[0], fillers, i, j, is_whole, scorer, chart)


@inlined
def translation(chart: Chart, entry: int) -> Symbols:
    return chart.symbols[entry, : chart.steps[entry, SIZE]]


@step
def _try(
    rules: Rules, rule: int, fillers: tuple[int, int], i: int, j: int, is_whole: bool, scorer: Scorer, chart: Chart
) -> None:
    new, size, added = len(chart.steps) - 1, 0, scorer.rule_scores[rule]
    for symbol in rules.symbols[rules.shapes[rule, TARGET] : rules.shapes[rule, TARGET_STOP]]:
        filler = -1 if symbol > SECOND_GAP else fillers[0] if symbol == FIRST_GAP else fillers[1]
        if size + (1 if filler < 0 else chart.steps[filler, SIZE]) > ROOM:
            return
        if filler < 0:
            chart.symbols[new, size], size = symbol, size + 1
        else:
            added += chart.scores[filler, ADDED]
            for part in translation(chart, filler):
                chart.symbols[new, size], size = part, size + 1
    steps, scores = chart.steps[new], chart.scores[new]
    steps[USED_RULE], steps[FILLERS], steps[FILLERS + 1], steps[SIZE] = rule, fillers[0], fillers[1], size
    steps[SPAN_START], steps[SPAN_STOP] = i, j
    scores[LOG_PROBABILITY] = log_probability(scorer.model, translation(chart, new), is_whole, chart.memory)
    scores[MISFITTING] = (size - scorer.growth * (j - i)) ** 2 / (scorer.growth * (j - i) + 2)
    scores[ADDED] = added
    scores[TOTAL] = (
        added + scorer.weights[FLUENCY] * scores[LOG_PROBABILITY] + scorer.weights[MISFIT] * scores[MISFITTING]
    )
    _insert(chart, i, j, FINAL_BEAM if is_whole else BEAM)


@step
def _insert(chart: Chart, i: int, j: int, beam: int) -> None:
    """Put the candidate in its place among the span's entries, unless it is worse than all or than its twin."""
    new, first, count = len(chart.steps) - 1, chart.firsts[i, j], chart.counts[i, j]
    total = chart.scores[new, TOTAL]
    if count == beam and total <= chart.scores[first + count - 1, TOTAL]:
        return
    place, grows = first + min(count, beam - 1), count < beam
    for entry in range(first, first + count):
        if same(translation(chart, entry), translation(chart, new)):
            if total <= chart.scores[entry, TOTAL]:
                return
            place, grows = entry, False
    chart.counts[i, j] += grows
    while place > first and chart.scores[place - 1, TOTAL] < total:
        _copy(chart, place - 1, place)
        place -= 1
    _copy(chart, new, place)


@step
def _copy(chart: Chart, entry: int, to: int) -> None:
    for column in range(chart.steps.shape[1]):
        chart.steps[to, column] = chart.steps[entry, column]
    for column in range(chart.scores.shape[1]):
        chart.scores[to, column] = chart.scores[entry, column]
    for column in range(chart.steps[entry, SIZE]):
        chart.symbols[to, column] = chart.symbols[entry, column]
