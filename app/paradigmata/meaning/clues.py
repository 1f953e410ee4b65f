"""What speaks for a sense or an attachment before any ant has moved: its starting energy."""

from functools import lru_cache

import numpy as np

from paradigmata.arrays import Floats
from paradigmata.meaning.parsing import ARTIFACT, BODY, Arc, Word
from paradigmata.meaning.vectors import Concepts, Vectors, content_words, priors, sense_weights

# In nats. They were fitted on WordNet's own example sentences, each left out of its gloss.
OVERLAP, MISFIT, THEME = 1.2, 2.0, 4.0
PARSED, OF, INSTRUMENT = 1.0, 4.0, 1.5

# WordNet's verb frames, by what follows the verb.
_FRAMES = {
    "object": {5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31},
    "clause": {26, 29, 34, 8, 11},
    "infinitive": {28, 29, 32, 33, 35, 24},
    "adjective": {5, 6, 7},
    "nothing": {1, 2, 3, 4, 12, 13, 22, 23, 27},
}
# What follows a verb, by the dependency of its child. The first that a verb has decides.
_COMPLEMENTS = {"dobj": "object", "nsubjpass": "object", "ccomp": "clause", "xcomp": "infinitive", "acomp": "adjective"}


class Clues:
    def __init__(self, concepts: Concepts) -> None:
        self._concepts, self._wordnet = concepts, concepts.wordnet
        self._signature = lru_cache(20_000)(self._words_around)
        self._stem = lru_cache(50_000)(self._find_stem)

    def of_senses(self, word: Word, others: list[Word], theme: Vectors) -> Floats:
        """The log of each sense's share by WordNet's counts, and of how its gloss, frames and vector fit."""
        children = list(word.token.children)
        grandchildren = [token for child in children for token in child.children]
        neighbours = {word.token.head, *children, *grandchildren}
        context = {
            self._stem(other.lemma): 1.5 if other.token in neighbours else 0.6 for other in others if other.senses
        }
        context.pop(self._stem(word.lemma), None)
        signatures = [self._signature(sense.synset) for sense in word.senses]
        overlaps = [sum(weight * each.get(stem, 0) for stem, weight in context.items()) for each in signatures]
        frames = _frames_wanted(word)
        misfits = [bool(frames) and not frames & self._wordnet.synset(sense.synset).frames for sense in word.senses]
        fits = np.minimum(sense_weights(self._concepts.of_senses(word.senses), theme), 1)
        log_priors = np.log(priors(word.senses))
        return np.asarray(log_priors + THEME * fits + OVERLAP * np.sqrt(overlaps) - MISFIT * np.array(misfits))

    def of_attachment(self, arc: Arc, words: list[Word]) -> float:
        head, dependant = words[arc.head], words[arc.dependant]
        kinds = [self._wordnet.synset(sense.synset).category for sense in (*head.senses[:1], *dependant.senses[:1])]
        is_tool = arc.preposition == "with" and head.part == "v" and kinds[1:] in ([ARTIFACT], [BODY])
        is_of_phrase = arc.preposition == "of" and head.part != "v"
        return PARSED * arc.is_parsed + OF * is_of_phrase + INSTRUMENT * is_tool

    def _find_stem(self, word: str) -> str:
        return min((lemma for part in "vn" for lemma in self._wordnet.lemmas(word, part)), key=len, default=word)

    def _words_around(self, place: int) -> dict[str, float]:
        """The words of a synset's gloss and, for less, of its relatives'."""
        own = self._wordnet.synset(place)
        weights: dict[str, float] = {}
        relatives = [(self._wordnet.synset(other), 0.3) for _, other in own.pointers[:25]]
        for synset, weight in (*relatives, (own, 1.0)):
            text = " ".join([*synset.words, synset.definition, *synset.examples])
            for word in content_words(text):
                weights[self._stem(word)] = weight
        return weights


def _frames_wanted(word: Word) -> set[int]:
    """The frames that would explain what follows a verb; none if the parse does not show that."""
    kinds = {child.dep_ for child in word.token.children}
    if word.part != "v" or word.token.pos_ != "VERB":
        return set()
    for kind, complement in _COMPLEMENTS.items():
        if kind in kinds:
            return _FRAMES[complement]
    is_intransitive = word.token.dep_ == "ROOT" and word.token.lemma_ != "say" and "nsubj" in kinds
    return _FRAMES["nothing"] if is_intransitive else set()
