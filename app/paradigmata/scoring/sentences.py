"""The odds that a new sentence is right, from its precedents and its words. benchmarks/fit_sentences.py fits them."""

from typing import Any

import numpy as np

from paradigmata.arrays import Floats, Singles
from paradigmata.scoring.evidence import Evidence
from paradigmata.scoring.forms import Network

SMALLEST, LARGEST = 150, 150_000  # the sizes of the corpora that it was fitted on


def sentence_signals(together: Singles, as_forms: Floats, of_words: Evidence, size: int, density: float) -> Singles:
    """A row for each text. Its log odds as a form were fitted to its corpus, which has that size and density."""
    of_corpus = np.full((len(together), 2), [np.log(np.clip(size, SMALLEST, LARGEST)), 30 * density])
    return np.column_stack([together, as_forms.clip(-6, 4), of_corpus, *of_words.values()]).astype(np.float32)


def sentence_odds(network: Network, signals: Singles, arrays: Any = np, kept: Any = 1) -> Singles:
    """`kept` drops some of the hidden layer during fitting."""
    scaled = (signals - network["mean"]) / network["spread"]
    hidden = arrays.maximum(scaled @ network["first"] + network["first bias"], 0) * kept
    log_odds: Singles = hidden @ network["last"] + scaled @ network["direct"] + network["last bias"]
    return log_odds
