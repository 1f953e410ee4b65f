"""The sentences that hold each gram, which is a run of two or three symbols. It is built in linear time."""

from typing import NamedTuple

import numpy as np

from paradigmata.analogy.symbols import END, Strings, Symbols
from paradigmata.arrays import Ints, Numbers
from paradigmata.jit import inlined, kernel, step
from paradigmata.parallel import parallel_map

Integer = int | np.integer  # numba needs to be told the width of some

MOST_BITS = 18  # of a bucket's number. So few buckets are filled within the processor's cache.


class Lists(NamedTuple):
    """For grams of one length. Those that share a bucket share a list, which only makes that longer."""

    starts: Ints
    members: Numbers


class Grams(NamedTuple):
    size: int  # sentences from this number up were added later, and are in no list
    pairs: Lists
    triples: Lists


def grams_of(strings: Strings, size: int) -> Grams:
    buckets = 1 << min(MOST_BITS, int(strings.starts[size]).bit_length())
    return Grams(size, *parallel_map(lambda length: _lists(strings, size, length, buckets), [2, 3]))


@step
def bucket_of(first: Integer, second: Integer, third: Integer, buckets: int) -> np.uint64:
    """A pair's first symbol is 0."""
    key = np.uint64(first) << np.uint64(42) ^ np.uint64(second) << np.uint64(21) ^ np.uint64(third)
    return (key * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(40) & np.uint64(buckets - 1)


@step
def triple_at(text: Symbols, middle: int, buckets: int) -> np.uint64:
    """The bucket of the three symbols around a place. END stands on both sides of the text."""
    before = np.uint32(text[middle - 1] if middle else END)
    after = np.uint32(text[middle + 1] if middle + 1 < len(text) else END)
    return bucket_of(before, text[middle], after, buckets)


@inlined
def members_in(lists: Lists, bucket: np.uint64) -> Numbers:
    return lists.members[lists.starts[bucket] : lists.starts[bucket + np.uint64(1)]]


@kernel
def _lists(strings: Strings, size: int, length: int, buckets: int) -> Lists:
    cursors = np.zeros((buckets, 2), np.int32)  # for each bucket: its next place, and its last sentence plus 1
    _list(strings, size, length, cursors, np.empty(0, np.int32))
    starts = np.zeros(buckets + 1, np.int64)
    starts[1:] = np.cumsum(cursors[:, 0])
    members = np.empty(starts[-1], np.int32)
    cursors[:, 0] = starts[:-1]
    cursors[:, 1] = 0
    _list(strings, size, length, cursors, members)
    return Lists(starts, members)


@step
def _list(strings: Strings, size: int, length: int, cursors: Numbers, members: Numbers) -> None:
    """Each sentence once in each of its buckets. With no room for members, they are only counted."""
    symbols = strings.symbols
    for number in range(size):
        before = np.uint32(END)
        for place in range(np.uint64(strings.starts[number]), np.uint64(strings.starts[number + 1] - 1)):
            first = np.uint32(before * (length == 3))
            bucket = bucket_of(first, symbols[place], symbols[place + np.uint64(1)], len(cursors))
            before = symbols[place]
            if cursors[bucket, 1] != number + 1:
                if len(members):
                    members[np.uint32(cursors[bucket, 0])] = number
                cursors[bucket, 0] += 1
                cursors[bucket, 1] = number + 1
