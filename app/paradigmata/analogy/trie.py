"""The distinct substrings of a text's lines, found with a suffix array."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from pydivsufsort import divsufsort, kasai

from paradigmata.analogy.symbols import END, Strings
from paradigmata.arrays import Ints

MAX_SUBSTRINGS = 0xFFFF  # so that an analogy is one 64-bit number
MAX_FIRSTS = 40_000_000  # first non-trivial analogies: pairs of substrings that end alike


class Trie(NamedTuple):
    """A node is a substring. They are numbered by length, then by first place; 0 is the empty one."""

    lengths: Ints
    places: Ints  # where each first occurs
    lasts: Ints  # its last symbol
    parents: Ints
    starts: Ints  # where each node's children begin in `children`
    children: Ints  # each node's in the order of their last symbols


class Level(NamedTuple):
    places: Ints
    lasts: Ints
    parents: Ints


def levels(lines: Strings) -> Iterator[Level]:
    """The substrings of each length from 1 up. Raises TooLargeError once all so far are past the limits."""
    symbols = np.unique(lines.symbols, return_inverse=True)[1].astype(np.uint32)
    if not len(symbols):
        return
    suffixes = divsufsort(symbols).astype(np.int64)
    shared = np.roll(kasai(symbols, suffixes), 1)  # with the suffix before
    line_of = np.searchsorted(lines.starts, suffixes, "right") - 1
    line_ends = np.flatnonzero(lines.symbols == END)
    room = line_ends[line_of] - suffixes
    nodes = np.zeros(len(suffixes), np.int64)  # the node that each suffix has reached
    count = 1
    endings = np.zeros(len(symbols), np.int64)  # how many substrings end in each symbol
    for length in range(1, room.max() + 1):
        long = room >= length
        suffixes, shared, room, nodes = suffixes[long], shared[long], room[long], nodes[long]
        is_first = shared < length  # of the suffixes that begin with one substring
        firsts = np.flatnonzero(is_first)
        places = np.minimum.reduceat(suffixes, firsts)
        order = np.argsort(places)
        lasts = symbols[places[order] + length - 1].astype(np.int64)
        endings += np.bincount(lasts, minlength=len(endings))
        if count + len(firsts) > MAX_SUBSTRINGS or endings @ endings > 2 * MAX_FIRSTS:
            raise TooLargeError(length - 1)
        yield Level(places[order], lasts, nodes[firsts[order]])
        substring_of = np.cumsum(is_first) - 1
        ranks = np.argsort(order)
        nodes = count + ranks[substring_of]
        count += len(firsts)


class TooLargeError(Exception):
    def __init__(self, fitting: int) -> None:
        self.fitting = fitting  # the greatest length of substring that is within the limits


def build_trie(lines: Strings, longest: int | None) -> Trie:
    root = Level(*np.zeros((3, 1), np.int64))
    found = [root, *islice(levels(lines), longest)]
    places = np.concatenate([level.places for level in found])
    lasts = np.concatenate([level.lasts for level in found])
    parents = np.concatenate([level.parents for level in found])
    lengths = np.arange(len(found)).repeat([len(level.places) for level in found])
    children = np.lexsort((lasts[1:], parents[1:])) + 1
    starts = np.searchsorted(parents[children], np.arange(len(places) + 1))
    return Trie(lengths, places, lasts, parents, starts, children)
