"""Conceptual vectors: for each WordNet synset, how strongly it calls up each of Roget's heads."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from paradigmata.meaning.wordnet import Sense, WordNet

Vectors = NDArray[np.float32]

# Words that definitions are built with, and that say nothing of a theme.
_EMPTY = """
a an the of or and to in on at by for with from as is are was were be been being it its that this these those which
who whom whose what when where how not no any some such so than then there their they them he his him she her you your
we our us i me my do does did has have had having can could will would may might shall should must if but into out up
about especially usually often used using something someone one e g etc s t m ll re ve d don am very more most other
also
"""
EMPTY_WORDS = frozenset(_EMPTY.split())


def angle(x: Vectors, y: Vectors) -> Vectors:
    """The angular distance between unit vectors, or between each row of `x` and `y`."""
    return np.asarray(np.arccos(np.clip(x @ y, -1, 1)))


def sense_weights(senses: Vectors, context: Vectors) -> Vectors:
    """What is shared over what differs: the cotangent of each sense's angle to the context."""
    return np.asarray(1 / np.tan(np.maximum(angle(senses, context), 1e-3)))


def unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-12)))


def content_words(text: str) -> list[str]:
    return [word for word in re.findall(r"[a-z]+", text.lower()) if word not in EMPTY_WORDS]


def priors(senses: Sequence[Sense]) -> Vectors:
    """Each sense's share of its word, by WordNet's counts and, where those are few, its order."""
    weights = np.array([sense.uses + 1 / sense.rank for sense in senses], np.float32)
    return np.asarray(weights / weights.sum())


class Concepts:
    """WordNet with its vectors."""

    def __init__(self, wordnet: WordNet, vectors: NDArray[np.float16]) -> None:
        self.wordnet, self._vectors = wordnet, vectors
        self.of_word = lru_cache(4096)(self._of_word)

    def of_senses(self, senses: Sequence[Sense]) -> Vectors:
        return unit(self._vectors[[sense.synset for sense in senses]].astype(np.float32))

    def _of_word(self, word: str) -> Vectors:
        """The null vector, for a word that WordNet lacks."""
        senses = self.wordnet.word_senses(word)
        return unit(priors(senses) @ self.of_senses(senses))

    def of_text(self, text: str) -> Vectors:
        """Each word's senses are weighted by the other words."""
        words = [word for word in content_words(text) if self.of_word(word).any()]
        total = sum(map(self.of_word, words), np.zeros(self._vectors.shape[1], np.float32))
        if len(words) < 2:
            return total
        chosen = np.zeros_like(total)
        for word in words:
            senses = self.wordnet.word_senses(word)
            vectors = self.of_senses(senses)
            context = unit(total - self.of_word(word))
            weights = priors(senses) * (sense_weights(vectors, context) + 0.01)
            chosen += unit(weights @ vectors)
        return unit(chosen)
