"""The odds that a new form fills a slot of a paradigm, from its precedents.

A small network weighs each neighbour's counts, and then all of them together. It sees only counts, and never a letter,
so it is the same for every language. benchmarks/fit_forms.py fits it.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from paradigmata.arrays import Numbers, Singles
from paradigmata.jit import kernel, step
from paradigmata.scoring import precedents as column
from paradigmata.scoring.precedents import Precedents

Network = dict[str, Singles]

LOGS = np.log1p(np.arange(2048, dtype=np.float32))  # looking one up is far quicker than taking it
OF_NEIGHBOUR, OF_TEXT = 30, 26  # the numbers of signals


class FormSignals(NamedTuple):
    neighbours: Singles  # [text, neighbour, signal]; the first signal is 1, or all are 0 where there is no neighbour
    texts: Singles  # [text, signal]


@cache
def fitted_network(name: str) -> Network:
    return network_in(Path(__file__).with_name(f"{name}_weights.json"))


@cache
def network_in(file: Path) -> Network:
    layers = json.loads(file.read_text("utf-8"))
    return {layer: np.array(values, np.float32) for layer, values in layers.items()}


def pooled(network: Network, signals: FormSignals, arrays: Any = np) -> Singles:
    """What all the neighbours say of each text. `arrays` is NumPy, or a library like it that can take gradients."""
    each = arrays.maximum(signals.neighbours @ network["neighbour"], 0)
    together: Singles = arrays.concatenate([arrays.log1p(each.sum(axis=1)), each.max(axis=1), signals.texts], axis=1)
    return together


def traits(network: Network, together: Singles, arrays: Any = np) -> Singles:
    """The last hidden layer, whose weights are fitted again to each corpus."""
    first = arrays.maximum(together @ network["first"] + network["first bias"], 0)
    second: Singles = arrays.maximum(first @ network["second"] + network["second bias"], 0)
    return second


@kernel
def form_signals(found: Precedents, ends: Numbers) -> FormSignals:
    count, most = found.neighbours.shape[:2]
    signals = FormSignals(np.zeros((count, most, OF_NEIGHBOUR), np.float32), np.zeros((count, OF_TEXT), np.float32))
    longest = np.zeros(3, np.int64)
    for text in range(count):
        longest[:] = 0
        length = 0
        for number in range(most):
            counts = found.neighbours[text, number]
            if counts[column.STEM]:
                end, length = counts[column.END_SHARED], counts[column.STEM] + counts[column.ADDED]
                longest[end] = max(longest[end], counts[column.STEM])  # the longest comes first
                _of_neighbour(counts, longest[end], signals.neighbours[text, number])
        own, overlap = signals.texts[text], longest[0] + longest[1] - length
        own[0], own[1] = _log(max(0, overlap)), _log(max(0, -overlap))
        own[2], own[3] = _log(found.largest_family[text, 0]), _log(found.largest_family[text, 1])
        for band in range(column.BANDS):
            _of_share(found.families[text, band, 0], found.families[text, band, 1], own[4 + 3 * band :])
        _of_ends(ends[text], own[4 + 3 * column.BANDS :])
    return signals


@step
def _log(count: int) -> float:
    return float(LOGS[min(count, len(LOGS) - 1)])


@step
def _of_share(total: int, part: int, out: Singles) -> None:
    out[0], out[1], out[2] = _log(total), _log(part), part / (total + 1)


@step
def _of_neighbour(counts: Numbers, longest_stem: int, out: Singles) -> None:
    stem, added = counts[column.STEM], counts[column.ADDED]
    has_precedent = counts[column.ALL + 1] + counts[column.CONVERSE + 1] > 0
    out[0], out[1], out[2], out[3] = 1, _log(stem), stem / (stem + added), _log(longest_stem - stem)
    out[4], out[5] = _log(counts[column.REMOVED]), _log(added)
    out[6], out[7] = _log(counts[column.CONTEXT]), _log(counts[column.CLOSER])
    out[8] = has_precedent
    out[9] = 0 if has_precedent else _log(counts[column.ALL])
    out[10] = 0 if has_precedent else _log(min(counts[column.ALL], counts[column.CONVERSE]))
    out[11] = counts[column.END_SHARED] == column.BOTH_ENDS
    for number, kind in enumerate(range(column.ALL, column.COUNTS, 2)):
        _of_share(counts[kind], counts[kind + 1], out[12 + 3 * number :])


@step
def _of_ends(together: Numbers, out: Singles) -> None:
    """How far the text's beginnings and endings meet more or less often than chance would have them."""
    for i in range(1, len(together)):
        for j in range(1, len(together)):
            count = together[i, j] + 0.5
            by_chance = together[i, 0] * (together[0, j] / max(together[0, 0], 1)) + 0.5
            by_shorter = together[i, j - 1] * (together[i - 1, j] / max(together[i - 1, j - 1], 1)) + 0.5
            out[0], out[1] = max(out[0], by_chance / count), max(out[1], count / by_chance)
            out[2] = max(out[2], by_chance if together[i, j] == 0 else 0)
            out[3] = max(out[3], by_shorter / count)
            out[4] += max(by_shorter / count - 1, 0)
        out[5] += together[i, 0] > 0
        out[6] += together[0, i] > 0
    out[7], out[8], out[9] = together[3, 0], together[0, 3], together[2, 2]
    for signal in range(10):
        out[signal] = np.log1p(out[signal])
