"""Strings sorted by their beginnings and by their endings, so that those most like a text stand next to it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from paradigmata.analogy.symbols import Strings, Symbols, pack, shared_prefix, shared_suffix, string, unpack
from paradigmata.arrays import Hashes, Ints, Numbers
from paradigmata.corpus.hashing import HashTable, hash_table, hashes_of
from paradigmata.jit import kernel, step
from paradigmata.scoring.stretches import stretches_of

BEGINNING, ENDING = range(2)  # the two ends of a string
NUMBER, SHARED = range(2)  # the columns of a list of alike strings


class Orders(NamedTuple):
    strings: Strings
    table: HashTable
    numbers: Numbers  # [end, rank]: the string that stands there
    ranks: Numbers  # [end, string]
    shared: Numbers  # [end, rank]: the symbols in common with the string before; -1 before the first and after the last
    stretches: Hashes
    outermost: Symbols  # [end, string]: its first symbol and its last, which spares a visit to the string itself

    @property
    def nbytes(self) -> int:
        return 3 * self.strings.symbols.nbytes + 60 * self.strings.size


def orders_of(texts: Sequence[str]) -> Orders:
    """The texts must be distinct in their matching forms."""
    strings = pack(texts)
    forms = unpack(strings.symbols)
    keys = forms, [form[::-1] for form in forms]
    numbers = np.array([sorted(range(len(forms)), key=each.__getitem__) for each in keys], np.int32)
    ranks = np.argsort(numbers, axis=1).astype(np.int32)
    shared = _shared_with_previous(strings, numbers)
    outermost = strings.symbols[np.array([strings.starts[:-1], strings.starts[1:] - 2])]
    return Orders(strings, hash_table(hashes_of(strings)), numbers, ranks, shared, stretches_of(strings), outermost)


@step
def shared_at(end: int, x: Symbols, y: Symbols) -> int:
    return shared_suffix(x, y) if end == ENDING else shared_prefix(x, y)


@kernel
def _shared_with_previous(strings: Strings, numbers: Numbers) -> Numbers:
    shared = np.full((2, numbers.shape[1] + 1), -1, np.int32)
    for end in range(2):
        for rank in range(1, numbers.shape[1]):
            shared[end, rank] = shared_at(
                end, string(strings, numbers[end, rank - 1]), string(strings, numbers[end, rank])
            )
    return shared


@step
def alike_to_member(orders: Orders, end: int, number: int, least: int, out: Ints) -> int:
    """Fill `out` with the other strings that share most of this end with one of the strings. Returns how many."""
    rank = orders.ranks[end, number]
    return _outwards(
        orders, end, rank - 1, rank + 1, orders.shared[end, rank], orders.shared[end, rank + 1], least, out
    )


@step
def alike_to_text(orders: Orders, end: int, text: Symbols, least: int, out: Ints) -> int:
    """The same for any text. If it is among the strings, it is passed over."""
    size = orders.numbers.shape[1]
    low, high = 0, size
    while low < high:
        middle = (low + high) // 2
        if _precedes(end, string(orders.strings, orders.numbers[end, middle]), text):
            low = middle + 1
        else:
            high = middle
    with_lower = with_higher = -1
    if low > 0:
        with_lower = shared_at(end, text, string(orders.strings, orders.numbers[end, low - 1]))
    if high < size:
        other = string(orders.strings, orders.numbers[end, high])
        with_higher = shared_at(end, text, other)
        if with_higher == len(text) == len(other):
            high += 1
            with_higher = orders.shared[end, high]
    return _outwards(orders, end, low - 1, high, with_lower, with_higher, least, out)


@step
def _precedes(end: int, x: Symbols, y: Symbols) -> bool:
    shared = shared_at(end, x, y)
    if shared == len(x) or shared == len(y):
        return len(x) < len(y)
    return bool(x[len(x) - 1 - shared] < y[len(y) - 1 - shared] if end == ENDING else x[shared] < y[shared])


@step
def _outwards(
    orders: Orders, end: int, lower: int, higher: int, with_lower: int, with_higher: int, least: int, out: Ints
) -> int:
    """What is shared can only shrink with each step outwards, so taking the better side keeps the most alike first."""
    count = 0
    while count < len(out) and max(with_lower, with_higher) >= least:
        if with_lower > with_higher or (with_lower == with_higher and count % 2 == 0):
            out[count, NUMBER], out[count, SHARED] = orders.numbers[end, lower], with_lower
            with_lower = min(with_lower, orders.shared[end, lower])
            lower -= 1
        else:
            out[count, NUMBER], out[count, SHARED] = orders.numbers[end, higher], with_higher
            higher += 1
            with_higher = min(with_higher, orders.shared[end, higher])
        count += 1
    return count
