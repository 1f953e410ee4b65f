"""The chance that a generated sentence is right: a logistic model of what the corpus says about it."""

from collections.abc import Sequence

import numpy as np

from paradigmata.scoring.evidence import evidence_for
from paradigmata.scoring.language_model import LanguageModel

LIKELY = 0.91  # the confidence from which a generated sentence counts as likely

# Fitted by benchmarks/confidence.py on model-labelled English, French and Japanese sentences.
WEIGHTS = {
    "base": 2.26,
    "unseen words": -0.63,
    "unseen word pairs": -0.1,
    "unseen word triples": -0.12,
    "unseen word quadruples": 0.0,
    "unseen word quintuples": 0.0,
    "shortfall of 2 words": 0.3,
    "shortfall of 3 words": 0.45,
    "shortfall of 4 words": 0.0,
    "shortfall of 5 words": 0.2,
    "least association": 0.43,
    "mean association": 0.38,
    "surprise in words": -0.15,
    "weakest word": 0.12,
    "unseen short runs of characters": -0.03,
    "unseen long runs of characters": 0.0,
    "surprise in characters": -0.19,
    "shortfall of 4 characters": 0.41,
    "weakest character": 0.05,
    "possible rectangles": 0.14,
}


def confidences(model: LanguageModel, texts: Sequence[str], seed: str | None = None) -> list[float]:
    """See `evidence_for` for the seed."""
    evidence = evidence_for(model, texts, seed)
    log_odds = sum(weight * evidence[name] for name, weight in WEIGHTS.items())
    chances: list[float] = np.round(1 / (1 + np.exp(-log_odds)), 4).tolist()
    return chances
