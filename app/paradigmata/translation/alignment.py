"""Which units of a sentence translate which of its partner's.

Two hidden Markov models (Vogel, Ney and Tillmann 1996), one in each direction, are trained to agree (Liang,
Taskar and Klein 2006). A cell is one source unit against one target unit of a pair.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paradigmata.analogy.symbols import END, Strings, string
from paradigmata.arrays import Floats, Ints, Singles
from paradigmata.corpus.hashing import mix
from paradigmata.jit import kernel, step
from paradigmata.parallel import parallel_map
from paradigmata.progress import Progress

LONGEST = 150  # units; a longer pair is left unaligned
JUMP = 12
UNALIGNED = 0.15
FLAT_ROUNDS, ROUNDS = 3, 6  # the first rounds ignore word order
LINK = 0.5
FLOOR = 1e-4

FIRST_LINK, LAST_LINK = range(2)  # the columns of `Links.reach`


class Lexicon(NamedTuple):
    """Translation probabilities. END stands for no unit at all."""

    keys: Ints  # source << 32 | target, sorted
    chances: Singles  # [0]: of the target given the source; [1]: the converse
    jumps: Floats  # for each direction, by distance


class Links(NamedTuple):
    """For each unit of one side."""

    reach: NDArray[np.int16]  # the first and last place that it is linked to, or LONGEST and -1
    weights: Singles  # its log probability given those


class Cells(NamedTuple):
    """Each pair has a block with a row for each source symbol and a column for each target symbol, END included."""

    starts: Ints
    entries: NDArray[np.int32]  # each cell's place in `keys`
    keys: Ints


def train(
    sources: Strings, targets: Strings, stems: tuple[Ints, Ints], progress: Progress
) -> tuple[Lexicon, Links, Links]:
    """`stems` numbers each side's units so that those that start alike share what is learnt of their links."""
    cells = _cells(sources, targets)
    units = (cells.keys >> 32, cells.keys & 0xFFFFFFFF)  # each key's source, and its target
    pooled, pool_of = np.unique((stems[0][units[0]] << 32) | stems[1][units[1]], return_inverse=True)
    lexicon = Lexicon(cells.keys, chances=np.ones((2, len(cells.keys)), np.float32), jumps=np.ones((2, 2 * JUMP + 1)))
    for turn in range(ROUNDS):
        progress(f"Aligning words, round {turn + 1} of {ROUNDS}")
        (forth, back), jumps = _both_ways(sources, targets, cells, lexicon, ordered=turn >= FLAT_ROUNDS)
        counts = _agreed_counts(sources, targets, cells, forth, back, turn > 0)
        lexicon.chances[:] = _chances((pooled >> 32, pooled & 0xFFFFFFFF), np.bincount(pool_of, counts))[:, pool_of]
        for side in range(2) if turn >= FLAT_ROUNDS else ():
            lexicon.jumps[side] = jumps[side] + jumps[side].sum() / 500 + 1e-9
    (forth, back), _ = _both_ways(sources, targets, cells, lexicon, ordered=True)
    lexicon.chances[:] = _chances(units, _agreed_counts(sources, targets, cells, forth, back, True))
    source_links, target_links = _links(sources, targets, cells, lexicon, forth, back)
    kept = np.flatnonzero(lexicon.chances.max(axis=0, initial=0) > 10 * FLOOR)
    kept = kept[np.argsort(cells.keys[kept])]
    pruned = Lexicon(cells.keys[kept], np.ascontiguousarray(lexicon.chances[:, kept]), lexicon.jumps)
    return pruned, source_links, target_links


def _chances(units: tuple[Ints, Ints], counts: Floats) -> Singles:
    """Of each key's target given its source, and the converse."""
    chances = np.empty((2, len(counts)), np.float32)
    for side in range(2):
        given, produced = units[side], units[1 - side]
        own = np.where(produced == END, 0, counts)
        # The constant keeps a rare word from soaking up its whole sentence.
        chances[side] = (own + 1e-6) / (np.bincount(given, own)[given] + 0.3)
    return chances


def align(sources: Strings, targets: Strings, lexicon: Lexicon) -> tuple[Links, Links]:
    """Link further pairs with a lexicon that is trained already."""
    cells = _cells(sources, targets)
    own = Lexicon(cells.keys, chances_of(lexicon, cells.keys), lexicon.jumps)
    (forth, back), _ = _both_ways(sources, targets, cells, own, ordered=True)
    return _links(sources, targets, cells, own, forth, back)


def chances_of(lexicon: Lexicon, keys: Ints) -> Singles:
    places = np.searchsorted(lexicon.keys, keys)
    found = places < len(lexicon.keys)
    found[found] = lexicon.keys[places[found]] == keys[found]
    chances = np.full((2, *keys.shape), FLOOR, np.float32)
    chances[:, found] += lexicon.chances[:, places[found]]
    return chances


def _both_ways(
    sources: Strings, targets: Strings, cells: Cells, lexicon: Lexicon, ordered: bool
) -> tuple[tuple[Singles, Singles], tuple[Floats, Floats]]:
    """The posteriors of each direction, and the expected jumps of each."""

    def expect(side: int) -> tuple[Singles, Floats]:
        return _expect(sources, targets, cells, lexicon, side, ordered)

    (forth, forth_jumps), (back, back_jumps) = parallel_map(expect, [0, 1])
    return (forth, back), (forth_jumps, back_jumps)


@kernel
def _cells(sources: Strings, targets: Strings) -> Cells:
    heights, widths = np.diff(sources.starts), np.diff(targets.starts)
    starts = np.zeros(len(heights) + 1, np.int64)
    fits = np.maximum(heights, widths) <= LONGEST
    starts[1:] = np.cumsum(heights * widths * fits)
    entries = np.empty(starts[-1], np.int32)
    keys = np.empty(1 << 16, np.int64)
    slots = np.full(1 << 17, -1, np.int32)
    pair = used = 0
    while True:
        pair, used = _number_cells(sources, targets, Cells(starts, entries, keys), slots, pair, used)
        if pair == len(heights):
            return Cells(starts, entries, keys[:used].copy())
        keys = np.concatenate((keys, keys))
        slots = np.full(2 * len(keys), -1, np.int32)
        for entry in range(used):
            slots[_slot(slots, keys, keys[entry])] = entry


@step
def _slot(slots: NDArray[np.int32], keys: Ints, key: int) -> np.uint64:
    last = np.uint64(len(slots) - 1)
    slot = mix(np.uint64(key)) & last
    while slots[slot] >= 0 and keys[slots[slot]] != key:
        slot = (slot + np.uint64(1)) & last
    return slot


@step
def _number_cells(
    sources: Strings, targets: Strings, cells: Cells, slots: NDArray[np.int32], done: int, used: int
) -> tuple[int, int]:
    """Go on from pair `done` until the keys may run out of room."""
    for pair in range(done, len(cells.starts) - 1):
        cell, end = cells.starts[pair], cells.starts[pair + 1]
        if used + end - cell > len(cells.keys):
            return pair, used
        if end == cell:  # the pair is too long to align
            continue
        for source in sources.symbols[sources.starts[pair] : sources.starts[pair + 1]]:
            for target in targets.symbols[targets.starts[pair] : targets.starts[pair + 1]]:
                key = int(np.int64(source) << 32 | np.int64(target))
                slot = _slot(slots, cells.keys, key)
                if slots[slot] < 0:
                    slots[slot] = used
                    cells.keys[used] = key
                    used += 1
                cells.entries[cell] = slots[slot]
                cell += 1
    return len(cells.starts) - 1, used


@kernel
def _expect(
    sources: Strings, targets: Strings, cells: Cells, lexicon: Lexicon, side: int, ordered: bool
) -> tuple[Singles, Floats]:
    """Each cell's chance of being a link when this side gives rise to the other, and the expected jumps."""
    posteriors = np.zeros(len(cells.entries), np.float32)
    jumps = np.zeros(2 * LONGEST + 1)
    moves = np.full(2 * LONGEST + 1, 1.0)
    for distance in range(-LONGEST, LONGEST + 1):
        # A longer jump than JUMP has a falling share of that one's weight.
        clipped = min(max(distance, -JUMP), JUMP)
        divisor = max(1, abs(distance) - JUMP + 1)
        moves[LONGEST + distance] = lexicon.jumps[side, JUMP + clipped] / divisor
    tables = np.empty((4, LONGEST + 1, LONGEST + 1))
    chances = lexicon.chances[side]
    for pair in range(len(cells.starts) - 1):
        first = cells.starts[pair]
        height, width = len(string(sources, pair)), len(string(targets, pair))
        if cells.starts[pair + 1] > first and height and width:
            states, steps = (width, height) if side else (height, width)
            by_state, by_step = (1, width + 1) if side else (width + 1, 1)
            for j in range(steps):
                for i in range(states + 1):
                    tables[0, j, i] = chances[cells.entries[first + i * by_state + j * by_step]]
            if ordered:
                _forward_backward(tables, states, steps, moves, jumps)
            for j in range(steps):
                scale = 1.0 if ordered else 1 / tables[0, j, : states + 1].sum()
                for i in range(states):
                    posteriors[first + i * by_state + j * by_step] = tables[int(ordered), j, i] * scale
    near = jumps[LONGEST - JUMP : LONGEST + JUMP + 1].copy()
    return posteriors, near


@step
def _forward_backward(tables: Floats, states: int, steps: int, moves: Floats, jumps: Floats) -> None:
    """From emissions in tables[0], with the unaligned one last in each row, to posteriors in tables[1].

    `resting[j, i]` is the chance that i was the last state linked before step j.
    """
    emits, linked, resting, rows = tables[0], tables[1], tables[2], tables[3]
    leaving, scales, after, arriving = rows[0], rows[1], rows[2], rows[3]
    for i in range(states):
        total = 0.0
        for k in range(states):
            total += moves[LONGEST + k - i]
        leaving[i] = (1 - UNALIGNED) / total
        after[i] = 1.0
        resting[0, i] = 0.9 * (i == 0) + 0.1 / states
    for j in range(steps):
        scale = 0.0
        idle = UNALIGNED * emits[j, states]
        for k in range(states):
            total = 0.0
            for i in range(states):
                total += resting[j, i] * leaving[i] * moves[LONGEST + k - i + (j == 0)]
            linked[j, k] = total * emits[j, k]
            scale += linked[j, k] + idle * resting[j, k]
        scales[j] = 1 / scale
        for k in range(states):
            linked[j, k] *= scales[j]
            resting[j + 1, k] = linked[j, k] + idle * resting[j, k] * scales[j]
    for j in range(steps - 1, -1, -1):
        for k in range(states):
            linked[j, k] *= after[k]
            arriving[k] = emits[j, k] * after[k] * scales[j]
        if j == 0:
            break
        for i in range(states):
            total = 0.0
            for k in range(states):
                flow = leaving[i] * moves[LONGEST + k - i] * arriving[k]
                jumps[LONGEST + k - i] += resting[j, i] * flow
                total += flow
            after[i] = total + UNALIGNED * emits[j, states] * after[i] * scales[j]


@kernel
def _agreed_counts(
    sources: Strings, targets: Strings, cells: Cells, forth: Singles, back: Singles, agree: bool
) -> Floats:
    """Each key's expected count. What the links leave of a unit counts for its cell against END."""
    counts = np.zeros(len(cells.keys))
    target_rest = np.empty(LONGEST)
    for pair in range(len(cells.starts) - 1):
        cell = cells.starts[pair]
        height, width = len(string(sources, pair)), len(string(targets, pair))
        if cells.starts[pair + 1] > cell:
            target_rest[:width] = 1.0
            for _ in range(height):
                source_rest = 1.0
                for j in range(width):
                    one_way, other_way = forth[cell + j], back[cell + j]
                    weight = np.sqrt(one_way * other_way) if agree else (one_way + other_way) / 2
                    counts[cells.entries[cell + j]] += weight
                    source_rest -= weight
                    target_rest[j] -= weight
                counts[cells.entries[cell + width]] += max(source_rest, 0.0)
                cell += width + 1
            for j in range(width):
                counts[cells.entries[cell + j]] += max(target_rest[j], 0.0)
    return counts


@kernel
def _links(
    sources: Strings, targets: Strings, cells: Cells, lexicon: Lexicon, forth: Singles, back: Singles
) -> tuple[Links, Links]:
    left, right = _unlinked(len(sources.symbols)), _unlinked(len(targets.symbols))
    for pair in range(len(cells.starts) - 1):
        first = cells.starts[pair]
        if cells.starts[pair + 1] == first:
            continue
        height, width = len(string(sources, pair)), len(string(targets, pair))
        for i in range(height):
            for j in range(width):
                cell = first + i * (width + 1) + j
                is_link = (forth[cell] + back[cell]) / 2 > LINK
                target_alone = first + height * (width + 1) + j  # the cells against END
                source_alone = cell - j + width
                from_source = lexicon.chances[0, cells.entries[cell if is_link else target_alone]]
                from_target = lexicon.chances[1, cells.entries[cell if is_link else source_alone]]
                _note(left, sources.starts[pair] + i, j, is_link, from_target)
                _note(right, targets.starts[pair] + j, i, is_link, from_source)
    return Links(left.reach, np.log(left.weights)), Links(right.reach, np.log(right.weights))


@kernel
def _unlinked(size: int) -> Links:
    reach = np.full((size, 2), -1, np.int16)
    reach[:, FIRST_LINK] = LONGEST
    return Links(reach, np.full(size, FLOOR, np.float32))


@step
def _note(links: Links, unit: int, place: int, is_link: bool, chance: float) -> None:
    links.weights[unit] = max(links.weights[unit], chance)
    if is_link:
        links.reach[unit, FIRST_LINK] = min(links.reach[unit, FIRST_LINK], place)
        links.reach[unit, LAST_LINK] = place
