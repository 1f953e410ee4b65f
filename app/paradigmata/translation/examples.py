"""Finding the stored sentences that have most to say about an input."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paradigmata.analogy.symbols import END, Strings, Symbols
from paradigmata.arrays import Flags, Floats, Ints, Numbers, appended
from paradigmata.corpus.hashing import mix
from paradigmata.jit import kernel, step

PER_UNIT, PER_PAIR = 30, 12  # examples for each unit of the input, and for each two that are neighbours


class ExampleIndex(NamedTuple):
    """The sentences that hold each unit, and each two neighbours, in hashed buckets."""

    starts: Ints
    members: Numbers
    masses: NDArray[np.float32]  # of each sentence: the sum of its features' rarities
    # For each feature of the sentences that were added later, its bucket above its sentence; in order.
    later: Ints
    first_size: int  # how many came before those. They alone say how rare a feature is.


@step
def _bucket(symbols: Symbols, feature: int, buckets: int) -> int:
    """Even features are the units, and odd ones the pairs, of a string that END closes."""
    place = feature // 2
    before = np.uint64(0)
    if feature % 2:
        before = np.uint64(symbols[place - 1] if place else END)
    key = (before << np.uint64(32)) | np.uint64(symbols[place])
    return int(np.int64(mix(key) & np.uint64(buckets - 1)))


@step
def _rarity(starts: Ints, bucket: int, size: int, feature: int) -> float:
    frequency = starts[bucket + 1] - starts[bucket]
    weight = 0.5 if feature % 2 else 1.0
    return float(np.log(1.5 + size / (1 + frequency))) * weight


def example_index(strings: Strings, earlier: ExampleIndex | None = None) -> ExampleIndex:
    """`earlier` is that of the first strings."""
    if earlier is None:
        return _built(strings, 1 << max(12, (len(strings.symbols) - 1).bit_length()))
    keys, masses = _later_features(earlier, strings)
    return earlier._replace(masses=appended(earlier.masses, masses), later=np.sort(np.append(earlier.later, keys)))


@kernel
def _built(strings: Strings, buckets: int) -> ExampleIndex:
    size = len(strings.starts) - 1
    # END closes each string and stands before the next, so the whole run can be read as one.
    homes = np.empty(2 * len(strings.symbols), np.int32)  # the bucket of each feature
    starts = np.zeros(buckets + 1, np.int64)
    for feature in range(len(homes)):
        homes[feature] = _bucket(strings.symbols, feature, buckets)
        starts[homes[feature] + 1] += 1
    starts = np.cumsum(starts)
    members, filled, masses = np.empty(len(homes), np.int32), starts.astype(np.int32), np.zeros(size, np.float32)
    for number in range(size):
        for feature in range(2 * strings.starts[number], 2 * strings.starts[number + 1]):
            home = homes[feature]
            members[filled[home]] = number
            filled[home] += 1
            masses[number] += _rarity(starts, home, size, feature)
    return ExampleIndex(starts, members, masses, np.zeros(0, np.int64), size)


@kernel
def _later_features(earlier: ExampleIndex, strings: Strings) -> tuple[Ints, NDArray[np.float32]]:
    done, size = len(earlier.masses), len(strings.starts) - 1
    first = 2 * strings.starts[done]
    keys, masses = np.empty(2 * len(strings.symbols) - first, np.int64), np.zeros(size - done, np.float32)
    for number in range(done, size):
        for feature in range(2 * strings.starts[number], 2 * strings.starts[number + 1]):
            home = _bucket(strings.symbols, feature, len(earlier.starts) - 1)
            keys[feature - first] = home << 32 | number
            masses[number - done] += _rarity(earlier.starts, home, earlier.first_size, feature)
    return keys, masses


@kernel
def sentences_in(index: ExampleIndex, bucket: int) -> Numbers:
    own = index.members[index.starts[bucket] : index.starts[bucket + 1]]
    start, end = np.searchsorted(index.later, bucket << 32), np.searchsorted(index.later, (bucket + 1) << 32)
    return own if start == end else np.concatenate((own, index.later[start:end].astype(np.int32)))


@kernel
def find_examples(index: ExampleIndex, symbols: Symbols, allowed: Flags) -> tuple[Ints, Floats]:
    """For each feature of the input, the most similar sentences that have it: most similar first, and how similar."""
    size = len(index.masses)
    buckets = len(index.starts) - 1
    shared = np.zeros(size, np.float32)
    mass = 0.0
    homes = np.array([_bucket(symbols, feature, buckets) for feature in range(2 * len(symbols))])
    homes[-2] = -1  # every sentence has END
    for feature in range(len(homes)):
        home = homes[feature]
        if home >= 0 and home not in homes[:feature]:
            rarity = _rarity(index.starts, home, index.first_size, feature)
            mass += rarity
            last = -1  # a sentence is listed as often as it has the feature, but counts once
            for number in sentences_in(index, home):
                shared[number] += rarity * (number != last)
                last = number
    likeness = np.float32(2) * shared / (index.masses + np.float32(mass)) * allowed
    chosen = np.zeros(size, np.bool_)
    best = np.empty(PER_UNIT, np.int64)
    for feature in range(len(homes)):
        home = homes[feature]
        if home >= 0:
            members = sentences_in(index, home)
            wanted = PER_PAIR if feature % 2 else PER_UNIT
            count = _top(members, likeness, best[:wanted])
            chosen[best[:count]] = True
    found = np.flatnonzero(chosen)
    found = found[np.argsort(-likeness[found].astype(np.float64), kind="mergesort")]
    return found, likeness[found].astype(np.float64)


@step
def _top(members: Numbers, scores: NDArray[np.float32], best: Ints) -> int:
    """Fill `best` with the members of highest score, highest first, and count them."""
    count = 0
    least = np.float32(0)
    for number in members:
        if scores[number] > least:
            count = min(count + 1, len(best))
            place = count - 1
            while place and scores[best[place - 1]] < scores[number]:
                best[place] = best[place - 1]
                place -= 1
            best[place] = number
            if count == len(best):
                least = scores[best[count - 1]]
    return count


def sentence(strings: Strings, number: int) -> Symbols:
    """As `string`, which each process would compile anew if Python called it."""
    return strings.symbols[strings.starts[number] : strings.starts[number + 1] - 1]
