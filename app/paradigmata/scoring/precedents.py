"""Where the changes that lead to a text are attested, and where they could have applied and did not.

A *neighbour* of a text shares one end with it or both, and differs by a change: "walks" gives "walked" by s → ed.
The neighbour's *kin* are the strings that could undergo that change too, such as "talks" and "sings". A *precedent* is
one that does. A neighbour with many kin and no precedent is a rival for the same slot, as "j'aime" is to "je aime".

A text that is in the corpus is passed over in all this, so it can be judged as if it were new.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paradigmata.analogy.symbols import Strings, Symbols, string
from paradigmata.arrays import Hashes, Ints, Numbers
from paradigmata.corpus.hashing import first_with, hash_of, next_with
from paradigmata.jit import kernel, step
from paradigmata.scoring.orders import BEGINNING, NUMBER, SHARED, Orders, alike_to_member, alike_to_text, shared_at
from paradigmata.scoring.stretches import NUMBER_MASK, entries_for, place_of

NEIGHBOURS, KIN = 16, 32  # at most: at each end of a text, and of each neighbour
INNER_NEIGHBOURS, INNER_KIN = 6, 24  # the same for those that share both ends with it
BOTH_ENDS = 2

# What is counted for a neighbour. The change takes REMOVED symbols away from the place START, and puts ADDED there.
SOURCE, END_SHARED, STEM, START, REMOVED, ADDED = range(6)  # STEM is all that stays, and 0 where there is no neighbour
CONTEXT, CLOSER, EXAMPLE = range(
    6, 9
)  # of the best precedent: the stem that it shares, kin that share more, its number
# Each kind of kin has two columns: how many there are, and how many are precedents.
ALL, NEXT_TO_CHANGE, TWO_FROM_CHANGE, AT_FAR_END, IN_FAMILY, CONVERSE = range(9, 21, 2)
COUNTS = 21

# A family is the kin that differ from the neighbours in one way, as talk, talks and talking do from walk, walks and
# walking. Families are counted by the share of the largest one's size that they reach.
BANDS = 4
SLOTS = 4096  # over three for each family that there can be
SIZE, HAS_PRECEDENT = range(2)


class Precedents(NamedTuple):
    neighbours: Numbers  # [text, neighbour, count]
    families: Numbers  # [text, band]: how many there are, and how many have a precedent
    largest_family: Numbers  # [text]: its size, and that of the largest with a precedent


class _Scratch(NamedTuple):
    alike: Ints  # [end, rank]: the strings that share most of each end with the text
    kin: Ints
    keys: Hashes  # a hash table of the families, which is empty between two texts
    families: NDArray[np.int16]
    slots: Ints  # [neighbour, kin]: where each one's family is
    stems: Ints  # [end, rank]: what each of the alike shares at both ends, if it shares some of each
    passed_over: Ints  # one number: that of the text itself


@kernel
def precedents_of(orders: Orders, texts: Strings, numbers: Ints) -> Precedents:
    """`numbers` are those of the texts among the strings, or -1."""
    count = len(texts.starts) - 1
    found = Precedents(
        np.zeros((count, 2 * NEIGHBOURS + INNER_NEIGHBOURS, COUNTS), np.int32),
        np.zeros((count, BANDS, 2), np.int32),
        np.zeros((count, 2), np.int32),
    )
    scratch = _Scratch(
        np.empty((2, KIN, 2), np.int64),
        np.empty((KIN, 2), np.int64),
        np.zeros(SLOTS, np.uint64),
        np.zeros((SLOTS, 2), np.int16),
        np.empty((2 * NEIGHBOURS + INNER_NEIGHBOURS, KIN), np.int64),
        np.empty((2, KIN), np.int64),
        np.empty(1, np.int64),
    )
    for number in range(count):
        scratch.passed_over[0] = numbers[number]
        size = _count_neighbours(orders, string(texts, number), scratch, found.neighbours[number])
        neighbours = found.neighbours[number, :size]
        _count_families(scratch, neighbours, found.families[number], found.largest_family[number])
    return found


@step
def _count_neighbours(orders: Orders, text: Symbols, scratch: _Scratch, neighbours: Numbers) -> int:
    sizes = alike_to_text(orders, 0, text, 0, scratch.alike[0]), alike_to_text(orders, 1, text, 0, scratch.alike[1])
    own_hash = hash_of(text)
    size = 0
    for end in range(2):
        for rank in range(min(sizes[end], NEIGHBOURS)):
            source, stem = scratch.alike[end, rank, NUMBER], scratch.alike[end, rank, SHARED]
            if stem:
                counts = neighbours[size]
                counts[SOURCE], counts[END_SHARED], counts[STEM] = source, end, stem
                counts[START] = stem if end == BEGINNING else 0
                counts[REMOVED], counts[ADDED] = len(string(orders.strings, source)) - stem, len(text) - stem
                change = own_hash - orders.table.hashes[source]
                _count_kin(orders, text, change, scratch, counts, scratch.slots[size])
                _count_converse(
                    orders, scratch.passed_over[0], change, scratch.alike[1 - end, : sizes[1 - end]], counts
                )
                size += 1
    for _ in range(min(INNER_NEIGHBOURS, _find_inner(orders, text, scratch, sizes))):
        _take_inner(orders, text, scratch, neighbours[size])
        if neighbours[size, STEM]:
            _count_inner_kin(orders, text, scratch, neighbours[size], scratch.slots[size])
            size += 1
    return size


@step
def _find_inner(orders: Orders, text: Symbols, scratch: _Scratch, sizes: tuple[int, int]) -> int:
    count = 0
    for end in range(2):
        for rank in range(KIN):
            scratch.stems[end, rank] = 0
            if rank < sizes[end] and scratch.alike[end, rank, SHARED]:
                other, here = string(orders.strings, scratch.alike[end, rank, NUMBER]), scratch.alike[end, rank, SHARED]
                there = min(shared_at(1 - end, text, other), min(len(text), len(other)) - here)
                if there:
                    scratch.stems[end, rank] = here + there
                    count += 1
    return count


@step
def _take_inner(orders: Orders, text: Symbols, scratch: _Scratch, counts: Numbers) -> None:
    """The one that shares most, of those that are left. It may be listed at both ends."""
    for end in range(2):
        for rank in range(KIN):
            if scratch.stems[end, rank] > counts[STEM]:
                counts[SOURCE], counts[STEM] = scratch.alike[end, rank, NUMBER], scratch.stems[end, rank]
    for end in range(2):
        for rank in range(KIN):
            scratch.stems[end, rank] *= scratch.alike[end, rank, NUMBER] != counts[SOURCE]
    source = string(orders.strings, counts[SOURCE])
    counts[END_SHARED], counts[START] = BOTH_ENDS, shared_at(BEGINNING, text, source)
    counts[REMOVED], counts[ADDED] = len(source) - counts[STEM], len(text) - counts[STEM]


@step
def _count_inner_kin(orders: Orders, text: Symbols, scratch: _Scratch, counts: Numbers, slots: Ints) -> None:
    """They are an even sample of the strings that hold what the change removes, or for the converse what it adds."""
    hashes, source, start = orders.table.hashes, string(orders.strings, counts[SOURCE]), counts[START]
    change = hash_of(text) - hashes[counts[SOURCE]]
    removed, added = source[start : start + counts[REMOVED]], text[start : start + counts[ADDED]]
    for is_converse in (False, True):
        old, new = (added, removed) if is_converse else (removed, added)
        first, end = entries_for(orders.stretches, old) if len(old) else (0, 0)
        for entry in range(first, end, (end - first) // INNER_KIN + 1):
            other = int(np.int64(orders.stretches[entry] & NUMBER_MASK))
            own = string(orders.strings, other)
            place = place_of(old, own)
            if place < 0 or other in (np.int64(counts[SOURCE]), scratch.passed_over[0]):
                continue
            number = first_with(orders.table, hashes[other] - change if is_converse else hashes[other] + change)
            while number >= 0 and (
                number == scratch.passed_over[0] or place_of(new, string(orders.strings, number)) < 0
            ):
                number = next_with(orders.table, number)
            if is_converse:
                _tally(counts, CONVERSE, True, number >= 0)
                continue
            after = place + len(old)
            context = int(place > 0 and own[place - 1] == source[start - 1])
            context += after < len(own) and start + len(old) < len(source) and own[after] == source[start + len(old)]
            if number >= 0 and (context > counts[CONTEXT] or not counts[ALL + 1]):
                counts[CONTEXT], counts[EXAMPLE] = context, other
            _add_kin(scratch, counts, slots, hashes[other] - hashes[counts[SOURCE]], context, number >= 0)
            _tally(counts, AT_FAR_END, own[0] == text[0], number >= 0)


@step
def _add_kin(scratch: _Scratch, counts: Numbers, slots: Ints, family: np.uint64, context: int, undergoes: bool) -> None:
    slot = _slot(scratch, family)
    slots[counts[ALL]] = slot
    scratch.families[slot, SIZE] += 1
    scratch.families[slot, HAS_PRECEDENT] |= undergoes
    _tally(counts, ALL, True, undergoes)
    _tally(counts, NEXT_TO_CHANGE, context >= 1, undergoes)
    _tally(counts, TWO_FROM_CHANGE, context >= 2, undergoes)


@step
def _count_kin(
    orders: Orders, text: Symbols, change: np.uint64, scratch: _Scratch, counts: Numbers, slots: Ints
) -> None:
    """The kin come with the most alike first, so the first precedent is the best."""
    hashes, end = orders.table.hashes, counts[END_SHARED]
    outermost = orders.outermost[end, counts[SOURCE]]
    context_before = closer = 0
    for rank in range(alike_to_member(orders, 1 - end, counts[SOURCE], counts[REMOVED], scratch.kin)):
        other, context = scratch.kin[rank, NUMBER], scratch.kin[rank, SHARED] - counts[REMOVED]
        if other == scratch.passed_over[0]:
            continue
        undergoes = _is_attested(orders, hashes[other] + change, 1 - end, text, counts[ADDED], scratch.passed_over[0])
        if context != context_before:
            context_before, closer = context, counts[ALL]
        if undergoes and not counts[ALL + 1]:
            counts[CONTEXT], counts[CLOSER], counts[EXAMPLE] = context, closer, other
        _add_kin(scratch, counts, slots, hashes[other] - hashes[counts[SOURCE]], context, undergoes)
        # Those that share much of the stem are mostly the same word again, behind another prefix.
        _tally(counts, AT_FAR_END, context < 3 and orders.outermost[end, other] == outermost, undergoes)


@step
def _count_converse(orders: Orders, passed_over: int, change: np.uint64, alike: Ints, counts: Numbers) -> None:
    """Of the strings that the change could have made, how many have a source for it."""
    source = string(orders.strings, counts[SOURCE])
    for rank in range(len(alike)):
        if alike[rank, SHARED] < counts[ADDED]:
            break
        if alike[rank, NUMBER] != counts[SOURCE]:
            wanted = orders.table.hashes[alike[rank, NUMBER]] - change
            has_source = _is_attested(orders, wanted, 1 - counts[END_SHARED], source, counts[REMOVED], passed_over)
            _tally(counts, CONVERSE, True, has_source)


@step
def _is_attested(orders: Orders, wanted: np.uint64, end: int, model: Symbols, length: int, passed_over: int) -> bool:
    """Whether a string has this hash, and that much of the model's end."""
    number = first_with(orders.table, wanted)
    while number >= 0:
        if number != passed_over and shared_at(end, string(orders.strings, number), model) >= length:
            return True
        number = next_with(orders.table, number)
    return False


@step
def _tally(counts: Numbers, kind: int, is_of_kind: bool, undergoes: bool) -> None:
    counts[kind] += is_of_kind
    counts[kind + 1] += is_of_kind and undergoes


@step
def _slot(scratch: _Scratch, key: np.uint64) -> int:
    slot = int(key >> np.uint64(40)) % SLOTS
    while scratch.families[slot, SIZE] and scratch.keys[slot] != key:
        slot = (slot + 1) % SLOTS
    scratch.keys[slot] = key
    return slot


@step
def _count_families(scratch: _Scratch, neighbours: Numbers, bands: Numbers, largest: Numbers) -> None:
    for number in range(len(neighbours)):
        for slot in scratch.slots[number, : neighbours[number, ALL]]:
            size, has_precedent = scratch.families[slot, SIZE], scratch.families[slot, HAS_PRECEDENT]
            _tally(neighbours[number], IN_FAMILY, size > 1, has_precedent > 0)
            largest[0], largest[1] = max(largest[0], size), max(largest[1], size * has_precedent)
    for number in range(len(neighbours)):
        for slot in scratch.slots[number, : neighbours[number, ALL]]:
            if scratch.families[slot, SIZE]:
                band = (scratch.families[slot, SIZE] * BANDS - 1) // largest[0]
                bands[band, 0] += 1
                bands[band, 1] += scratch.families[slot, HAS_PRECEDENT]
                scratch.families[slot, SIZE] = scratch.families[slot, HAS_PRECEDENT] = 0
