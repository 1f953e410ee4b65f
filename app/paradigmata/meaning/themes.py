"""Picking sentences by theme."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from paradigmata.arrays import Ints, Numbers
from paradigmata.errors import InputError
from paradigmata.meaning.vectors import Concepts, Vectors, angle, content_words

NEAR = np.radians(55)  # the paper's bound is 45°, for vectors that are denser and so lie closer together


class ContentWords(NamedTuple):
    """The content words of some sentences. It is slow to make, and serves for any theme."""

    numbers: dict[str, int]
    vectors: Vectors
    uses: Numbers  # the word at each place
    owners: Numbers  # and its sentence

    @property
    def nbytes(self) -> int:
        return self.vectors.nbytes + 2 * self.uses.nbytes


def index_content_words(concepts: Concepts, sentences: Sequence[str]) -> ContentWords:
    numbers: dict[str, int] = {}
    uses = [[numbers.setdefault(word, len(numbers)) for word in content_words(text)] for text in sentences]
    vectors = np.array([concepts.of_word(word) for word in [*numbers, ""]])[:-1]  # so that no words give no rows
    word_counts = np.array(list(map(len, uses)), np.int64)
    owners = np.arange(len(uses), dtype=np.int32).repeat(word_counts)
    return ContentWords(numbers, vectors, np.fromiter(chain.from_iterable(uses), np.int32), owners)


def theme_vector(concepts: Concepts, theme: str) -> Vectors:
    vector = concepts.of_text(theme)
    if not vector.any():
        raise InputError(f"WordNet has no word of the theme “{theme}”. Give an English word or phrase.")
    return vector


def on_theme(words: ContentWords, theme: str, vector: Vectors) -> Ints:
    """The places of the sentences that have a word of the theme, or one near its vector."""
    is_near = angle(words.vectors, vector) <= NEAR
    theme_words = [words.numbers[word] for word in content_words(theme) if word in words.numbers]
    is_near[theme_words] = True
    sentences = words.owners[is_near[words.uses]]  # once for each near word
    return np.flatnonzero(np.bincount(sentences))
