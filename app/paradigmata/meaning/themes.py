"""Picking sentences by theme."""

from collections.abc import Sequence

import numpy as np

from paradigmata.arrays import Ints
from paradigmata.errors import InputError
from paradigmata.meaning.vectors import Concepts, angle, content_words

NEAR = np.radians(55)  # the paper's bound is 45°, for vectors that are denser and so lie closer together


def on_theme(concepts: Concepts, theme: str, sentences: Sequence[str], angles: dict[str, float]) -> Ints:
    """The places of the sentences that have a word near the theme. `angles` remembers each word's distance."""
    vector = concepts.of_text(theme)
    if not vector.any():
        raise InputError(f"WordNet has no word of the theme “{theme}”. Give an English word or phrase.")
    words = list(map(content_words, sentences))
    for word in {word for each in words for word in each} - angles.keys():
        angles[word] = float(angle(concepts.of_word(word), vector))
    near = {word for word, distance in angles.items() if distance <= NEAR} | set(content_words(theme))
    return np.flatnonzero([not near.isdisjoint(each) for each in words])
