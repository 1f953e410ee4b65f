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
# The columns of a plan: its rule, then the span of each gap, or -1s.
PLANNED_RULE, FIRST_START, FIRST_STOP, SECOND_START, SECOND_STOP = range(5)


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
        firsts=np.zeros((size + 1, size + 1), np.int64),
        counts=np.zeros((size + 1, size + 1), np.int64),
        steps=np.empty((entries, 6), np.int64),
        scores=np.empty((entries, 4)),
        symbols=np.empty((entries, ROOM), np.uint32),
        memory=np.empty((2, scorer.model.order + 1), np.uint64),
    )
    # Before its gaps are filled, a rule's fluency is estimated from its own units.
    rule_estimates = scorer.rule_scores.copy()
    for rule in range(len(rule_estimates)):
        target = rules.symbols[rules.shapes[rule, TARGET] : rules.shapes[rule, TARGET_STOP]]
        rule_estimates[rule] += scorer.weights[FLUENCY] * log_probability(scorer.model, target, False, chart.memory)
    rule_starts = rules.shapes[:-2, START]
    by_start = np.argsort(rule_starts, kind="mergesort")
    bounds = np.searchsorted(rule_starts[by_start], np.arange(size + 1))
    plans = np.empty((4 * TRIED, 5), np.int64)
    plan_estimates = np.empty(4 * TRIED)
    used = 0
    for width in range(1, size + 1):
        is_whole = width == size
        most_plans = 4 * TRIED if is_whole else TRIED
        last_start = size - width if width <= SPAN else 0  # a longer span must begin the input
        for i in range(last_start + 1):
            j = i + width
            chart.firsts[i, j] = used
            near = by_start[bounds[i] : bounds[min(j, i + SPAN + 1)]]
            count = _plan(rules, near, rule_estimates, i, j, chart, plans[:most_plans], plan_estimates)
            _try_plans(rules, plans[:count], i, j, is_whole, scorer, chart)
            used += chart.counts[i, j]
    return chart


@step
def _plan(
    rules: Rules, near: Ints, rule_estimates: Floats, i: int, j: int, chart: Chart, plans: Ints, plan_estimates: Floats
) -> int:
    """List the ways with the best estimated scores to translate the span, as a rule and the spans of its gaps."""
    count = 0
    for rule in near:
        shape = rules.shapes[rule]
        if (shape[START] > i) == shape[GAP_BEFORE] and shape[STOP] <= j and (shape[STOP] < j) == shape[GAP_AFTER]:
            # From the last gap to the first, each goes in front of the others.
            gaps = (-1, -1, -1, -1)
            for start, stop in (
                (shape[STOP], j),
                (shape[INNER + 2], shape[INNER + 3]),
                (shape[INNER], shape[INNER + 1]),
                (i, shape[START]),
            ):
                if start < stop:
                    gaps = (start, stop, gaps[0], gaps[1])
            count = _consider(rule, gaps, rule_estimates[rule], chart, plans, plan_estimates, count)
    straight, inverted = len(rule_estimates) - 2, len(rule_estimates) - 1
    last_join = straight if j - i > SPAN else inverted
    for cut in range(max(i + 1, j - SPAN), j):
        for rule in range(straight, last_join + 1):
            count = _consider(rule, (i, cut, cut, j), rule_estimates[rule], chart, plans, plan_estimates, count)
    return count


@step
def _consider(
    rule: int,
    gaps: tuple[int, int, int, int],
    estimate: float,
    chart: Chart,
    plans: Ints,
    plan_estimates: Floats,
    count: int,
) -> int:
    """Insert the plan among the `count` best so far, if its gaps can be filled. Returns the new count."""
    for start, stop in ((gaps[0], gaps[1]), (gaps[2], gaps[3])):
        if start >= 0:
            if not chart.counts[start, stop]:
                return count
            estimate += chart.scores[chart.firsts[start, stop], TOTAL]
    if count == len(plans) and estimate <= plan_estimates[count - 1]:
        return count
    place = min(count, len(plans) - 1)
    while place and plan_estimates[place - 1] < estimate:
        plan_estimates[place] = plan_estimates[place - 1]
        for column in range(5):
            plans[place, column] = plans[place - 1, column]
        place -= 1
    plan_estimates[place] = estimate
    plans[place, PLANNED_RULE] = rule
    for column in range(4):
        plans[place, FIRST_START + column] = gaps[column]
    return min(count + 1, len(plans))


@step
def _try_plans(rules: Rules, plans: Ints, i: int, j: int, is_whole: bool, scorer: Scorer, chart: Chart) -> None:
    """The better a plan's estimate, the further down its gaps' lists it goes."""
    for rank in range(len(plans)):
        plan = plans[rank]
        depth = BEAM if rank < len(plans) // 6 + 4 else 3
        first_gap = (plan[FIRST_START], plan[FIRST_STOP])
        second_gap = (plan[SECOND_START], plan[SECOND_STOP])
        has_first = plan[FIRST_START] >= 0
        has_second = plan[SECOND_START] >= 0
        first_best = chart.firsts[first_gap]
        second_best = chart.firsts[second_gap]
        first_choices = min(depth, chart.counts[first_gap]) if has_first else 1
        for x in range(first_choices):
            second_choices = min(depth // (x + 1), chart.counts[second_gap]) if has_second else 1
            for y in range(second_choices):
                first_filler = first_best + x if has_first else -1
                second_filler = second_best + y if has_second else -1
                _try(rules, plan[PLANNED_RULE], (first_filler, second_filler), i, j, is_whole, scorer, chart)


@inlined
def translation(chart: Chart, entry: int) -> Symbols:
    return chart.symbols[entry, : chart.steps[entry, SIZE]]


@step
def _try(
    rules: Rules, rule: int, fillers: tuple[int, int], i: int, j: int, is_whole: bool, scorer: Scorer, chart: Chart
) -> None:
    """Write the rule's target with its gaps filled as the candidate, score it, and offer it to the span."""
    new = len(chart.steps) - 1
    size = 0
    added = scorer.rule_scores[rule]
    for symbol in rules.symbols[rules.shapes[rule, TARGET] : rules.shapes[rule, TARGET_STOP]]:
        if symbol > SECOND_GAP:
            filler = -1
        elif symbol == FIRST_GAP:
            filler = fillers[0]
        else:
            filler = fillers[1]
        length = 1 if filler < 0 else chart.steps[filler, SIZE]
        if size + length > ROOM:
            return
        if filler < 0:
            chart.symbols[new, size] = symbol
            size += 1
        else:
            added += chart.scores[filler, ADDED]
            for part in translation(chart, filler):
                chart.symbols[new, size] = part
                size += 1
    steps, scores = chart.steps[new], chart.scores[new]
    steps[USED_RULE] = rule
    steps[FILLERS], steps[FILLERS + 1] = fillers
    steps[SIZE] = size
    steps[SPAN_START], steps[SPAN_STOP] = i, j
    scores[LOG_PROBABILITY] = log_probability(scorer.model, translation(chart, new), is_whole, chart.memory)
    expected_size = scorer.growth * (j - i)
    scores[MISFITTING] = (size - expected_size) ** 2 / (expected_size + 2)
    scores[ADDED] = added
    fluency = scorer.weights[FLUENCY] * scores[LOG_PROBABILITY]
    misfit = scorer.weights[MISFIT] * scores[MISFITTING]
    scores[TOTAL] = added + fluency + misfit
    _insert(chart, i, j, FINAL_BEAM if is_whole else BEAM)


@step
def _insert(chart: Chart, i: int, j: int, beam: int) -> None:
    """Put the candidate in its place among the span's entries, unless it is worse than all or than its twin."""
    new = len(chart.steps) - 1
    first, count = chart.firsts[i, j], chart.counts[i, j]
    total = chart.scores[new, TOTAL]
    if count == beam and total <= chart.scores[first + count - 1, TOTAL]:
        return
    place = first + min(count, beam - 1)
    grows = count < beam
    for entry in range(first, first + count):
        if same(translation(chart, entry), translation(chart, new)):
            if total <= chart.scores[entry, TOTAL]:
                return
            place = entry
            grows = False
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
