"""Learning a conceptual vector for each synset, from Roget's heads and WordNet's definitions and relations."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paradigmata.arrays import Ints
from paradigmata.jit import kernel
from paradigmata.meaning.vectors import Vectors, content_words, priors
from paradigmata.meaning.wordnet import HYPERNYM, Synset, WordNet
from paradigmata.parallel import parallel_map, spans
from paradigmata.progress import Progress

ROUNDS = 4
FROM_ROGET, FROM_DEFINITION, FROM_RELATIONS = 0.5, 1.0, 1.0
SENSES_OF_A_WORD = 6
CLOSE_POINTERS = HYPERNYM + ";+"  # to a synset's hypernyms, domains and derived forms


class Lists(NamedTuple):
    """For each owner, some items with weights."""

    starts: Ints
    items: Ints
    weights: Vectors


def _lists(rows: Iterable[Iterable[tuple[int, float]]]) -> Lists:
    starts = [0]
    items: list[int] = []
    weights: list[float] = []
    for row in rows:
        for item, weight in row:
            items.append(item)
            weights.append(weight)
        starts.append(len(items))
    return Lists(np.array(starts), np.array(items, np.int64), np.array(weights, np.float32))


class Sources(NamedTuple):
    heads: Lists  # for each synset, the heads that list one of its words
    definitions: Lists  # the words of its definition, by rarity
    senses: Lists  # for each such word, its synsets
    relations: Lists


def learn_vectors(wordnet: WordNet, heads: Sequence[set[str]], progress: Progress) -> NDArray[np.float16]:
    """Each round makes every vector again from the last round's vectors of its definition and its relatives."""
    progress("Reading WordNet")
    sources = _sources(wordnet, heads)
    vectors = np.zeros((len(wordnet), len(heads)), np.float32)
    for turn in range(ROUNDS + 1):
        progress(f"Learning the vectors: round {turn + 1} of {ROUNDS + 1}")
        vectors = _next_round(sources, vectors)
    return vectors.astype(np.float16)


def _next_round(sources: Sources, old: Vectors) -> Vectors:
    new = np.empty_like(old)
    usual = old.mean(axis=0)
    parallel_map(lambda part: _revise(sources, old, usual, part.start, new[part]), spans(len(old), 2000))
    return new


def _sources(wordnet: WordNet, heads: Sequence[set[str]]) -> Sources:
    listing = defaultdict(list)
    for number, terms in enumerate(heads):
        for term in terms:
            listing[term].append(number)
    synsets = [wordnet.synset(place) for place in range(len(wordnet))]
    definitions = [dict.fromkeys(content_words(synset.definition)) for synset in synsets]
    counts = Counter(word for definition in definitions for word in definition)
    numbers = {word: number for number, word in enumerate(counts)}

    def listing_heads(synset: Synset) -> Iterator[tuple[int, float]]:
        for word in synset.words:
            listed_under = listing[word.lower()]
            for head in listed_under:
                yield head, 1 / len(listed_under)

    def by_rarity(definition: Iterable[str]) -> list[tuple[int, float]]:
        return [(numbers[word], np.log(len(synsets) / counts[word]) ** 1.5) for word in definition]

    def likeliest(word: str) -> list[tuple[int, float]]:
        senses = sorted(wordnet.word_senses(word), key=lambda sense: (-sense.uses, sense.rank))[:SENSES_OF_A_WORD]
        if not senses:
            return []
        return [(sense.synset, prior) for sense, prior in zip(senses, priors(senses).tolist(), strict=True)]

    def relatives(synset: Synset) -> Iterator[tuple[int, float]]:
        kinds = Counter(symbol for symbol, _ in synset.pointers)
        for symbol, other in synset.pointers:
            weight = 1.5 if symbol[0] in CLOSE_POINTERS else 1
            yield other, weight / kinds[symbol] ** 0.7

    return Sources(
        heads=_lists(map(listing_heads, synsets)),
        definitions=_lists(map(by_rarity, definitions)),
        senses=_lists(map(likeliest, counts)),
        relations=_lists(map(relatives, synsets)),
    )


@kernel
def _revise(sources: Sources, old: Vectors, usual: Vectors, first: int, new: Vectors) -> None:
    heads, definitions, senses, relations = sources
    defined, related, listed = np.empty((3, old.shape[1]), np.float32)
    chances = np.empty(SENSES_OF_A_WORD, np.float32)
    for synset in range(first, first + len(new)):
        defined[:] = related[:] = listed[:] = 0
        for at in range(definitions.starts[synset], definitions.starts[synset + 1]):
            word = definitions.items[at]
            start, stop = senses.starts[word], senses.starts[word + 1]
            for sense in range(start, stop):
                cosine = min(_dot(old[senses.items[sense]], old[synset]), 0.9)
                chances[sense - start] = senses.weights[sense] * (0.05 + cosine / np.sqrt(1 - cosine * cosine))
            for sense in range(start, stop):
                weight = definitions.weights[at] * chances[sense - start] / chances[: stop - start].sum()
                _add(defined, old[senses.items[sense]], weight)
        for at in range(relations.starts[synset], relations.starts[synset + 1]):
            _add(related, old[relations.items[at]], relations.weights[at])
        vector = new[synset - first]
        vector[:] = 0
        _add(vector, defined, FROM_DEFINITION / _length(defined))
        _add(vector, related, FROM_RELATIONS / _length(related))
        # A word is listed under a head for each of its senses. The rest of the vector says which are this sense's.
        for at in range(heads.starts[synset], heads.starts[synset + 1]):
            listed[heads.items[at]] += heads.weights[at] * (0.02 + vector[heads.items[at]])
        _add(vector, listed, FROM_ROGET / _length(listed))
        # Without this, every vector would drift towards the same commonest heads.
        level = np.float32(_length(vector))
        for head in range(len(vector)):
            vector[head] = max(vector[head] / level - usual[head], 0)
        vector /= np.float32(_length(vector))


@kernel
def _add(total: Vectors, vector: Vectors, weight: float) -> None:
    factor = np.float32(weight)
    for head in range(len(total)):
        total[head] += factor * vector[head]


@kernel
def _dot(x: Vectors, y: Vectors) -> float:
    a = b = c = d = np.float32(0)  # four sums, so that no addition waits for the one before
    for head in range(0, len(x) - 3, 4):
        a += x[head] * y[head]
        b += x[head + 1] * y[head + 1]
        c += x[head + 2] * y[head + 2]
        d += x[head + 3] * y[head + 3]
    for head in range(len(x) // 4 * 4, len(x)):
        a += x[head] * y[head]
    return float(a + b + c + d)


@kernel
def _length(vector: Vectors) -> float:
    return float(np.sqrt(_dot(vector, vector))) + 1e-12
