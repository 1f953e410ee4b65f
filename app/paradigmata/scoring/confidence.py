"""The chance that a generated sentence is right: a logistic model of what the corpus says about it."""

from typing import NamedTuple

import numpy as np

from paradigmata.arrays import Flags, Floats, Ints
from paradigmata.scoring.ngrams import GAPS, SHORTFALLS, SURPRISE, WEAKEST_LINK


class Evidence(NamedTuple):
    """A row for each generated sentence."""

    words: Floats  # n-gram scores
    characters: Floats
    cooccurrence: Floats  # the association of the pairs of words that the analogy brings together
    is_head: Flags  # whether it is in the first row or column
    rectangles: Ints  # with three known corners
    agreement: Floats  # the share of solved rectangles whose first choice it is
    densities: Floats  # the share of known cells in its row, and in its column
    degrees: Ints


def discounted(ngram_scores: Floats, seed: Floats, where: Flags) -> Floats:
    """The scores, with the gaps that the seed has itself forgiven in some rows."""
    excess = np.maximum(ngram_scores[where] - seed, 0)
    ngram_scores[where, SURPRISE], ngram_scores[where, GAPS:] = excess[:, SURPRISE], excess[:, GAPS:]
    return ngram_scores


def signals(evidence: Evidence) -> dict[str, Floats]:
    words, characters = evidence.words, evidence.characters
    return {
        "base": np.ones(len(words)),
        "unseen words": np.log1p(words[:, GAPS]),
        "unseen word pairs": np.log1p(words[:, GAPS + 1]),
        "unseen word triples": np.log1p(words[:, GAPS + 2]),
        "unseen word quadruples": np.log1p(words[:, GAPS + 3]),
        "unseen word quintuples": np.log1p(words[:, GAPS + 4]),
        **{f"shortfall of {n + 2} words": words[:, SHORTFALLS + n] for n in range(4)},
        "least association": evidence.cooccurrence[:, 0],
        "mean association": evidence.cooccurrence[:, 1],
        "surprise in words": words[:, SURPRISE],
        "weakest word": words[:, WEAKEST_LINK],
        "unseen short runs of characters": np.log1p(characters[:, GAPS : GAPS + 4].sum(axis=1)),
        "unseen long runs of characters": np.log1p(characters[:, GAPS + 4 :].sum(axis=1)),
        "surprise in characters": characters[:, SURPRISE],
        "shortfall of 4 characters": characters[:, SHORTFALLS + 2],
        "weakest character": characters[:, WEAKEST_LINK],
        "rectangles": np.log1p(evidence.rectangles),
        "head": evidence.is_head.astype(float),
        "agreement": evidence.agreement,
        "sparser line": evidence.densities.min(axis=1),
        "denser line": evidence.densities.max(axis=1),
        "factors past three": np.log1p(np.maximum(evidence.degrees - 3, 0)),
    }


# Fitted by benchmarks/confidence.py on model-labelled English, French and Japanese sentences.
WEIGHTS = {
    "base": 1.03,
    "unseen words": -0.89,
    "unseen word pairs": -0.76,
    "unseen word triples": -0.43,
    "unseen word quadruples": -0.33,
    "unseen word quintuples": -0.02,
    "shortfall of 2 words": 0.33,
    "shortfall of 3 words": 0.32,
    "shortfall of 4 words": -0.38,
    "shortfall of 5 words": 0.14,
    "least association": 0.57,
    "mean association": -0.03,
    "surprise in words": -0.57,
    "weakest word": 0.14,
    "unseen short runs of characters": 0.2,
    "unseen long runs of characters": 0.09,
    "surprise in characters": -0.23,
    "shortfall of 4 characters": 0.41,
    "weakest character": 0.06,
    "rectangles": 0.87,
    "head": -0.18,
    "agreement": 0.71,
    "sparser line": 0.29,
    "denser line": 0.08,
    "factors past three": -0.36,
}


def confidence(evidence: Evidence) -> Floats:
    values = signals(evidence)
    odds = sum(weight * values[name] for name, weight in WEIGHTS.items())
    return np.asarray(1 / (1 + np.exp(-odds)))
