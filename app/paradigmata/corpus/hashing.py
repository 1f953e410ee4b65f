"""Hashes of bags of symbols, and a table to look them up in.

Each symbol has a pseudo-random 64-bit weight and a sentence's hash is the sum of its weights, so an
analogy needs h(A) + h(D) = h(B) + h(C). Equal hashes are no proof: callers check the definition.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paradigmata.analogy.distance import ONE
from paradigmata.analogy.symbols import Strings, Symbols, same, string
from paradigmata.arrays import Hashes, Ints, Numbers
from paradigmata.jit import kernel, step

HALF = np.uint64(32)
# Words with four bits set. Looking one up is quicker than making it.
PATTERNS = np.bitwise_or.reduce(ONE << np.random.default_rng(0).integers(0, 64, (4, 1024), np.uint64))


class HashTable(NamedTuple):
    hashes: Hashes
    heads: Numbers  # the first sentence in each bucket, or -1
    chain: Numbers  # the next sentence in the same bucket, or -1
    sieve: NDArray[np.uint64]  # a Bloom filter, small enough to stay in cache


@step
def mix(value: np.uint64) -> np.uint64:
    """SplitMix64's output function."""
    value += np.uint64(0x9E3779B97F4A7C15)
    value = (value ^ (value >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ (value >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return value ^ (value >> np.uint64(31))


@step
def hash_of(symbols: Symbols) -> np.uint64:
    total = np.uint64(0)
    for symbol in symbols:
        total += mix(np.uint64(symbol))
    return total


@kernel
def hashes_of(strings: Strings) -> Hashes:
    hashes = np.empty(len(strings.starts) - 1, np.uint64)
    for number in range(len(hashes)):
        hashes[number] = hash_of(string(strings, number))
    return hashes


@kernel
def hash_table(hashes: Hashes) -> HashTable:
    buckets = 8
    while buckets < 2 * len(hashes):
        buckets *= 2
    words = buckets // 8 if 5 * len(hashes) > 2 * buckets else max(1, buckets // 16)  # 10 to 20 bits a sentence
    chain = np.empty(len(hashes), np.int32)
    sieve = np.zeros(words, np.uint64)
    table = HashTable(hashes, np.full(buckets, -1, np.int32), chain, sieve)
    for number in range(len(hashes) - 1, -1, -1):
        bucket = _place(hashes[number], buckets)
        chain[number] = table.heads[bucket]
        table.heads[bucket] = number
        sieve[hashes[number] & np.uint64(len(sieve) - 1)] |= sieve_bits(hashes[number])
    return table


@step
def _place(value: np.uint64, size: int) -> np.uint64:
    return (value >> np.uint64(32)) & np.uint64(size - 1)


@step
def sieve_bits(value: np.uint64) -> np.uint64:
    """What stands for the low half of a value in a Bloom filter, in the word that its lowest bits choose."""
    return np.uint64(PATTERNS[np.uint32(value) >> np.uint32(22)])


@step
def may_hold(table: HashTable, value: np.uint64) -> bool:
    """It reads only the low half of the value."""
    bits = sieve_bits(value)
    word = table.sieve[value & np.uint64(len(table.sieve) - 1)]
    return bool(word & bits == bits)


@step
def first_with(table: HashTable, value: np.uint64) -> int:
    """The first sentence with this hash, or -1."""
    if not may_hold(table, value):
        return -1
    return _along_chain(table, value, table.heads[_place(value, len(table.heads))])


@step
def next_with(table: HashTable, number: int) -> int:
    """The next sentence with the same hash as this one, or -1."""
    return _along_chain(table, table.hashes[number], table.chain[number])


@step
def _along_chain(table: HashTable, value: np.uint64, number: int) -> int:
    while number >= 0 and table.hashes[number] != value:
        number = table.chain[number]
    return number


@kernel
def places_in(strings: Strings, table: HashTable, wanted: Strings) -> Ints:
    """The number of each wanted string among the strings of the table, or -1."""
    numbers = np.empty(len(wanted.starts) - 1, np.int64)
    for position in range(len(numbers)):
        text = string(wanted, position)
        number = first_with(table, hash_of(text))
        while number >= 0 and not same(text, string(strings, number)):
            number = next_with(table, number)
        numbers[position] = number
    return numbers
