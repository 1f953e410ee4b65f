"""What is looked up in a corpus: sentences by their bag of symbols, and by the symbols that they hold."""

from typing import NamedTuple

import numpy as np

from paradigmata.analogy.distance import ONE, holds, new_scratch
from paradigmata.analogy.symbols import Strings, concatenate, highest_of, string
from paradigmata.arrays import Hashes, Ints, Numbers
from paradigmata.corpus.hashing import HashTable, first_with, hash_table, hashes_of, next_with, places_in
from paradigmata.jit import inlined, kernel, step


class Postings(NamedTuple):
    """For a run of sentences, those with each feature. A feature is "holds this symbol k times or more"."""

    first: int  # the number of the run's first sentence
    size: int
    features: Ints  # those of symbol s, for k = 1, 2, …, are features[s] up to features[s + 1]
    starts: Ints  # where each feature's sentences begin in `members`
    members: Numbers


class Index(NamedTuple):
    strings: Strings
    table: HashTable
    postings: tuple[Postings, Postings]  # the corpus as built, and the sentences added since
    feature_bits: Hashes  # for each feature of the first run: a bit if it is one of the 64 commonest, rarer ones higher
    signatures: Hashes  # for each sentence, the bits of its features


def build_index(strings: Strings) -> Index:
    built = _postings(strings, 0, strings.size)
    commonest = np.argsort(-np.diff(built.starts), kind="stable")[:64]
    feature_bits = np.zeros(len(built.starts), np.uint64)  # the last, 0, answers for the feature -1
    feature_bits[commonest] = ONE << np.arange(len(commonest), dtype=np.uint64)
    later = _postings(strings, strings.size, strings.size)  # none yet
    table = hash_table(hashes_of(strings))
    return Index(strings, table, (built, later), feature_bits, _signatures(built, built, feature_bits))


def extend_index(index: Index, added: Strings) -> Index:
    """An index with more sentences, which shares the costly part of the first."""
    strings = concatenate(index.strings, added)
    built = index.postings[0]
    table = hash_table(np.concatenate([index.table.hashes, hashes_of(added)]))
    later = _postings(strings, built.size, strings.size)
    signatures = np.concatenate([index.signatures[: built.size], _signatures(later, built, index.feature_bits)])
    return Index(strings, table, (built, later), index.feature_bits, signatures)


def numbers_of(index: Index, strings: Strings) -> Ints:
    """The number of each string in the corpus, or -1."""
    return places_in(index.strings, index.table, strings)


@step
def feature_of(postings: Postings, symbol: int, copies: int) -> int:
    """The feature "holds the symbol this often", or -1 if no sentence does."""
    if symbol + 1 >= len(postings.features):
        return -1
    feature: int = postings.features[symbol] + copies - 1
    return feature if feature < postings.features[symbol + 1] else -1


@inlined
def members_of(postings: Postings, feature: int) -> Numbers:
    return postings.members[postings.starts[feature] : postings.starts[feature + 1]]


@step
def frequency_of(postings: Postings, feature: int) -> int:
    return postings.starts[feature + 1] - postings.starts[feature] if feature >= 0 else 0


@kernel
def _postings(strings: Strings, first: int, end: int) -> Postings:
    symbols = strings.symbols[strings.starts[first] : strings.starts[end]]
    seen = np.zeros(symbols.max() + 1 if len(symbols) else 0, np.int32)
    most = np.zeros(len(seen) + 1, np.int64)
    copies = np.empty(len(strings.symbols), np.int16)  # k, at the k-th copy of a symbol in its sentence
    for number in range(first, end):
        for position in range(strings.starts[number], strings.starts[number + 1] - 1):
            symbol = strings.symbols[position]
            seen[symbol] += 1
            copies[position] = seen[symbol]
            most[symbol + 1] = max(most[symbol + 1], seen[symbol])
        for symbol in string(strings, number):
            seen[symbol] = 0
    features = np.cumsum(most)

    sizes = np.zeros(features[-1] + 1, np.int64)
    for number in range(first, end):
        for position in range(strings.starts[number], strings.starts[number + 1] - 1):
            sizes[features[strings.symbols[position]] + copies[position]] += 1
    starts = np.cumsum(sizes)
    members = np.empty(starts[-1], np.int32)
    filled = starts.copy()
    for number in range(first, end):
        for position in range(strings.starts[number], strings.starts[number + 1] - 1):
            feature = features[strings.symbols[position]] + copies[position] - 1
            members[filled[feature]] = number
            filled[feature] += 1
    return Postings(first, end - first, features, starts, members)


@kernel
def _signatures(run: Postings, built: Postings, feature_bits: Hashes) -> Hashes:
    signatures = np.zeros(run.size, np.uint64)
    for symbol in range(len(run.features) - 1):
        for feature in range(run.features[symbol], run.features[symbol + 1]):
            copies = feature - run.features[symbol] + 1
            bit = feature_bits[feature_of(built, symbol, copies)]
            for place in range(run.starts[feature], run.starts[feature + 1]):
                signatures[run.members[place] - run.first] |= bit
    return signatures


@kernel
def completions(index: Index, terms: Strings, equations: Ints) -> Ints:
    """Rows (equation, D): each sentence of the corpus that completes one of the equations among the terms."""
    hashes = hashes_of(terms)
    scratch = new_scratch(highest_symbol(index, terms))
    found = [0 for _ in range(0)]  # numba needs to see what an empty list will hold
    for equation in range(len(equations)):
        a, b, c = equations[equation, 0], equations[equation, 1], equations[equation, 2]
        d = first_with(index.table, hashes[b] + hashes[c] - hashes[a])
        while d >= 0:
            if holds(string(terms, a), string(terms, b), string(terms, c), string(index.strings, d), scratch):
                found.extend([equation, d + 0])
            d = next_with(index.table, d)
    return np.array(found, np.int64).reshape(-1, 2)


@kernel
def highest_symbol(index: Index, terms: Strings) -> int:
    in_corpus = max(len(index.postings[0].features), len(index.postings[1].features))
    return max(in_corpus, highest_of(terms))
