"""What the words of a corpus say for and against generated sentences.

It depends on the sentence alone, and not on the equation that gave it. So a sentence has the same confidence in every
table and in `generate`.
"""

import numpy as np

from paradigmata.analogy.symbols import Strings
from paradigmata.arrays import Floats
from paradigmata.scoring.language_model import LanguageModel
from paradigmata.scoring.ngrams import GAPS, SHORTFALLS, SURPRISE, WEAKEST_LINK

Evidence = dict[str, Floats]  # each signal's value for each sentence


def evidence_for(model: LanguageModel, texts: Strings, seed: str | None = None) -> Evidence:
    """A `seed` is a sentence that the user vouches for. What the corpus lacks of that is not held against the texts."""
    words, characters, association, agreement, rectangles = model.measure(texts)
    if seed is not None:
        of_seed = model.read([seed])
        _forgive(words, of_seed.words[0])
        _forgive(characters, of_seed.characters[0])
    return {
        "length": np.log(np.diff(texts.starts)),
        "unseen words": np.log1p(words[:, GAPS]),
        "unseen word pairs": np.log1p(words[:, GAPS + 1]),
        "unseen word triples": np.log1p(words[:, GAPS + 2]),
        "unseen word quadruples": np.log1p(words[:, GAPS + 3]),
        "unseen word quintuples": np.log1p(words[:, GAPS + 4]),
        **{f"shortfall of {n + 2} words": words[:, SHORTFALLS + n] for n in range(4)},
        "least association": association[:, 0],
        "mean association": association[:, 1],
        "least agreement": agreement[:, 0],
        "mean agreement": agreement[:, 1],
        "surprise in words": words[:, SURPRISE],
        "weakest word": words[:, WEAKEST_LINK],
        "unseen short runs of characters": np.log1p(characters[:, GAPS : GAPS + 4].sum(axis=1)),
        "unseen long runs of characters": np.log1p(characters[:, GAPS + 4 :].sum(axis=1)),
        "surprise in characters": characters[:, SURPRISE],
        "shortfall of 4 characters": characters[:, SHORTFALLS + 2],
        "weakest character": characters[:, WEAKEST_LINK],
        "possible rectangles": np.log1p(rectangles),
    }


def _forgive(scores: Floats, of_seed: Floats) -> None:
    excess = np.maximum(scores - of_seed, 0)
    scores[:, SURPRISE] = excess[:, SURPRISE]
    scores[:, GAPS:] = excess[:, GAPS:]
