"""New pairs of sentences, with both sides generated at once."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from paradigmata.analogy.text import matching_form
from paradigmata.arrays import Floats
from paradigmata.errors import InputError
from paradigmata.paradigm.cells import Cell
from paradigmata.paradigm.corpus import Corpus
from paradigmata.paradigm.generation import FROM_ONE_SENTENCE
from paradigmata.progress import Progress, silent
from paradigmata.scoring.calibration import chances
from paradigmata.translation import weights
from paradigmata.translation.codes import placeholders_of
from paradigmata.translation.memory import checked_pairs
from paradigmata.translation.ranking import weighted
from paradigmata.translation.suggestions import DOUBTFUL, LIKELY_PAIR, Pair, Step, Suggestion
from paradigmata.translation.swaps import Swap, swaps_in

LEAST_PAIRS, LEAST_SWAPS, FOR_EACH = 15_000, 20_000, 5  # that are drawn on and scored, or so many for each result
SHARE_OF_ONE_CHANGE, LEAST_QUOTA = 0.048, 3
SUREST = 0.99


class NewPair(NamedTuple):
    """Both have the chance that the whole pair is right."""

    source: Cell
    target: Suggestion


def generate_pairs(
    pairs: Iterable[Pair],
    limit: int = 1000,
    *,
    corpora: tuple[Corpus, Corpus] | None = None,
    is_wanted: Callable[[Pair], bool] = lambda _: True,
    progress: Progress = silent,
) -> list[NewPair]:
    """Pairs with a new source, most confident first.

    The `corpora` judge each side, and by default they are the pairs' own sentences.
    """
    if limit < 0:
        raise InputError("The limit cannot be below 0.")
    forms = list(dict.fromkeys((matching_form(x), matching_form(y)) for x, y in checked_pairs(pairs)))
    corpora = corpora or (Corpus(x for x, _ in forms), Corpus(y for _, y in forms))
    if corpora[0].whole is not corpora[0]:  # it has a filter
        forms = list(compress(forms, corpora[0].numbers([source for source, _ in forms]) >= 0))
    shortest = sorted(forms, key=lambda pair: (len(pair[0]), pair))[: max(LEAST_PAIRS, FOR_EACH * limit)]
    swaps = new_swaps(shortest, corpora[0], max(LEAST_SWAPS, FOR_EACH * limit), progress)
    progress("Weighing the new pairs")
    confidences = _confidences(pair_signals(swaps, corpora), corpora) if swaps else np.zeros(0)
    order = np.argsort(-confidences, kind="stable").tolist()
    ranked = [(swaps[n], round(float(confidences[n]), 3)) for n in order if is_wanted(swaps[n].result)]
    quota = max(LEAST_QUOTA, int(SHARE_OF_ONE_CHANGE * limit))
    while True:  # the share must hold among the likely too, and a lower quota leaves fewer of those
        chosen = _varied(ranked, limit, quota)
        likely = sum(confidence >= LIKELY_PAIR for _, confidence in chosen)
        if quota <= (allowed := max(LEAST_QUOTA, int(SHARE_OF_ONE_CHANGE * (likely or limit)))):
            return [_described(swap, shortest, confidence) for swap, confidence in chosen]
        quota = allowed


def _varied(ranked: list[tuple[Swap, float]], limit: int, quota: int) -> list[tuple[Swap, float]]:
    """The first for each source, within the quota for each change and for each pair that is changed."""
    chosen: dict[str, tuple[Swap, float]] = {}
    by_change, by_pair = Counter[frozenset[str]](), Counter[int]()
    for swap, confidence in ranked:
        if len(chosen) == limit:
            break
        has_room = by_change[swap.change] < quota and by_pair[swap.place.pair] < FROM_ONE_SENTENCE
        if has_room and swap.result[0] not in chosen:
            chosen[swap.result[0]] = swap, confidence
            by_change[swap.change] += 1
            by_pair[swap.place.pair] += 1
    return list(chosen.values())


def new_swaps(pairs: Sequence[Pair], sources: Corpus, most: int, progress: Progress) -> list[Swap]:
    """Those that give a new source, and whose new fragment has the same codes and numbers in both languages."""
    swaps = swaps_in(pairs, most, progress) if pairs else []
    is_new = sources.whole.numbers([swap.result[0] for swap in swaps]) < 0
    return [swap for swap, flag in zip(swaps, is_new, strict=True) if flag and _keeps_codes(swap)]


def _keeps_codes(swap: Swap) -> bool:
    digits = ["".join(filter(str.isdecimal, text)) for text in swap.result]
    return placeholders_of(swap.result[0]) == placeholders_of(swap.result[1]) and sorted(digits[0]) == sorted(digits[1])


def pair_signals(swaps: Sequence[Swap], corpora: tuple[Corpus, Corpus]) -> dict[str, Floats]:
    signals = {name: np.array([swap.signals[name] for swap in swaps]) for name in swaps[0].signals}
    for side, name in enumerate(("source", "target")):
        texts = [swap.result[side] for swap in swaps]
        found = np.where(corpora[side].whole.numbers(texts) >= 0, SUREST, corpora[side].confidences(texts))
        signals[name] = -np.log(1 / found.clip(1 - SUREST, SUREST) - 1)
    signals["looseness of the corpus"] = np.full(len(swaps), 1 - signals["tightness"].mean())
    return signals | {"weaker side": np.minimum(signals["source"], signals["target"]), "base": np.ones(len(swaps))}


def _confidences(signals: dict[str, Floats], corpora: tuple[Corpus, Corpus]) -> Floats:
    """A pair is not likely unless its corpus could make a sentence likely."""
    is_supported = not any(corpus.scorer.advice for corpus in corpora)
    return chances(weighted(signals, weights.NEW_PAIRS)) * (1 if is_supported else DOUBTFUL)


def _described(swap: Swap, pairs: Sequence[Pair], confidence: float) -> NewPair:
    """As an analogy among stored pairs if it is one, and else as old fragment : new fragment :: pair : new pair."""
    source, target = swap.result
    changed = Step(*pairs[swap.place.pair], "stored")
    if swap.analogy:
        before, after = (Step(*pairs[number], "stored") for number in swap.analogy)
        step = Step(source, target, "cube", (changed, after, before))
    else:
        before, after = (Step(x.strip(), y.strip(), "fragment") for x, y in (swap.place.fragment, swap.donor.fragment))
        after = after._replace(supports=(Step(*pairs[swap.donor.pair], "stored"),))
        step = Step(source, target, "fragment", (changed, after))
    cell = Cell(source, "generated", confidence, (), (before.source, after.source, changed.source), LIKELY_PAIR)
    return NewPair(
        cell, Suggestion(target, confidence, "cube" if swap.analogy else "adapted", 0, step, (), LIKELY_PAIR)
    )
