"""The chance that a generated sentence is right: a logistic model of what the corpus says about it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paradigmata.analogy.symbols import Ints
from paradigmata.corpus.ngrams import GAPS, SURPRISE, WEAKEST_LINK, Floats


class Evidence(NamedTuple):
    """A row for each generated sentence."""

    words: Floats  # readings
    characters: Floats
    is_head: NDArray[np.bool_]  # whether it is in the first row or column
    rectangles: Ints  # with three known corners
    agreement: Floats  # the share of solved rectangles whose first choice it is
    densities: Floats  # the share of known cells in its row, and in its column
    degrees: Ints


def discounted(readings: Floats, seed: Floats, where: NDArray[np.bool_]) -> Floats:
    """The readings, with the gaps that the seed has itself forgiven in some rows."""
    excess = np.maximum(readings[where] - seed, 0)
    readings[where, SURPRISE], readings[where, GAPS:] = excess[:, SURPRISE], excess[:, GAPS:]
    return readings


def signals(evidence: Evidence) -> dict[str, Floats]:
    words, characters = evidence.words, evidence.characters
    return {
        "base": np.ones(len(words)),
        "unseen words": np.log1p(words[:, GAPS]),
        "unseen word pairs": np.log1p(words[:, GAPS + 1]),
        "unseen word triples": np.log1p(words[:, GAPS + 2]),
        "unseen word quadruples": np.log1p(words[:, GAPS + 3]),
        "surprise in words": words[:, SURPRISE],
        "weakest word": words[:, WEAKEST_LINK],
        "unseen short runs of characters": np.log1p(characters[:, GAPS : GAPS + 4].sum(axis=1)),
        "unseen long runs of characters": np.log1p(characters[:, GAPS + 4 :].sum(axis=1)),
        "surprise in characters": characters[:, SURPRISE],
        "weakest character": characters[:, WEAKEST_LINK],
        "rectangles": np.log1p(evidence.rectangles),
        "head": evidence.is_head.astype(float),
        "agreement": evidence.agreement,
        "sparser line": evidence.densities.min(axis=1),
        "denser line": evidence.densities.max(axis=1),
        "factors past three": np.log1p(np.maximum(evidence.degrees - 3, 0)),
    }


WEIGHTS = {
    "base": 2.0,
    "unseen words": -5,
    "unseen word pairs": -2,
    "unseen word triples": -1.2,
    "surprise in words": -1,
    "rectangles": 0.3,
}


def confidence(evidence: Evidence) -> Floats:
    values = signals(evidence)
    odds = sum(weight * values[name] for name, weight in WEIGHTS.items())
    return np.asarray(1 / (1 + np.exp(-odds)))
