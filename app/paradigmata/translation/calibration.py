"""Fitting confidence to the memory at hand, by translating some of its pairs that were held out."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from paradigmata.analogy.text import matching_form
from paradigmata.arrays import Floats
from paradigmata.scoring.calibration import best_shift, chances
from paradigmata.translation import weights
from paradigmata.translation.suggestions import LIKELY, Pair

MOST_HELD_OUT, SHARE_HELD_OUT = 120, 0.2
LONGEST_HELD_OUT = 150  # characters
# Where a source has one right translation, this share of the likely should be exact, if enough are then left.
EXACT, FEWEST_LIKELY = 0.77, 0.2


class Trial(NamedTuple):
    log_odds: float
    rightness: float


class Calibration(NamedTuple):
    shift: float = 0.0  # of the log odds
    ceiling: float = 1.0  # the most that so few trials can show

    @classmethod
    def fitted(cls, trials: Sequence[Trial], held_out: int, *, is_consistent: bool) -> Calibration:
        """A memory is consistent if few of its sources have several translations."""
        log_odds, outcomes = np.array(sorted(trials, reverse=True)).reshape(-1, 2).T
        shift = best_shift(log_odds, outcomes)
        if is_consistent and len(trials) > MOST_HELD_OUT / 4:
            slope, base = weights.EXACTNESS
            of_exact = slope * log_odds + base
            exact = chances(of_exact + best_shift(of_exact, 1.0 * (outcomes > 0.999)))
            sure_enough = np.count_nonzero(exact.cumsum() >= EXACT * np.arange(1, len(trials) + 1))
            last = min(max(sure_enough, int(FEWEST_LIKELY * held_out)), len(trials) - 1)
            shift = min(shift, float(np.log(LIKELY / (1 - LIKELY)) - log_odds[last]))
        return cls(shift, (held_out + 2) / (held_out + 4))

    def confidences(self, log_odds: Floats) -> Floats:
        return np.minimum(self.ceiling, chances(log_odds + self.shift))


def split_for_trial(pairs: Sequence[Pair]) -> tuple[list[Pair], list[Pair]]:
    """The pairs to learn from, and all the pairs of some sources."""
    forms = [matching_form(source) for source, _ in pairs]
    sources = [form for form in dict.fromkeys(forms) if 0 < len(form) < LONGEST_HELD_OUT]
    chosen = set(random.Random(0).sample(sources, min(MOST_HELD_OUT, int(SHARE_HELD_OUT * len(sources)))))
    kept = [pair for pair, form in zip(pairs, forms, strict=True) if form not in chosen]
    return kept, [pair for pair, form in zip(pairs, forms, strict=True) if form in chosen]


def rightness(text: str, references: Sequence[str]) -> float:
    """From 0 to 1: its chrF (Popović 2015) against the nearest reference."""
    return max(_chrf(matching_form(text), matching_form(reference)) for reference in references)


def _chrf(text: str, reference: str) -> float:
    own, other = text.replace(" ", ""), reference.replace(" ", "")
    precisions, recalls = [], []
    for size in range(1, min(6, len(own), len(other)) + 1):
        ours, theirs = (Counter(each[n : n + size] for n in range(len(each) - size + 1)) for each in (own, other))
        shared = (ours & theirs).total()
        precisions.append(shared / ours.total())
        recalls.append(shared / theirs.total())
    precision, recall = sum(precisions), sum(recalls)
    return 5 * precision * recall / (4 * precision + recall) / len(recalls) if recall else 0.0
