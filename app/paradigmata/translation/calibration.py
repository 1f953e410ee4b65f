"""Fitting confidence to the memory at hand, by translating some of its pairs that were held out."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from paradigmata.analogy.text import matching_form
from paradigmata.arrays import Floats
from paradigmata.translation.suggestions import Pair

MOST_HELD_OUT, SHARE_HELD_OUT = 120, 0.2
LONGEST_HELD_OUT = 150  # characters
PRIOR = 3.0  # how firmly the weights that serve every corpus hold against the evidence of this one


class Calibration(NamedTuple):
    shift: float = 0.0  # of the log odds
    ceiling: float = 1.0  # the most that so few trials can show

    @classmethod
    def fitted(cls, log_odds: Sequence[float], outcomes: Sequence[float], trials: int) -> Calibration:
        shift = 0.0
        for _ in range(10):
            chances = 1 / (1 + np.exp(-np.array(log_odds) - shift))
            slope = np.sum(np.array(outcomes) - chances) - PRIOR * shift
            shift += float(np.clip(slope / (np.sum(chances * (1 - chances)) + PRIOR), -1, 1))
        return cls(shift, (trials + 2) / (trials + 4))

    def confidences(self, log_odds: Floats) -> Floats:
        return np.asarray(np.minimum(self.ceiling, 1 / (1 + np.exp(-log_odds - self.shift))))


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
