"""What the forms of a lexicon look like: how each cell's forms begin and end, how stems give way to endings, and which
vowels follow which. Most of it holds across cells, so it tells of a cell what the cell's few models cannot.
"""

from typing import NamedTuple

import numpy as np

from paradigmata.analogy.symbols import END, PLANE, Strings, Symbols, shared_prefix, string
from paradigmata.arrays import Flags, Floats, Hashes, Ints, Numbers
from paradigmata.corpus.hashing import mix
from paradigmata.jit import kernel, step
from paradigmata.lexicon.known import LEMMA, Entries

ENDINGS, BEGINNINGS, SEAMS, WHOLE = 5, 3, 4, 3  # how many lengths of each are counted
CONTEXTS = ENDINGS + BEGINNINGS + 2 * SEAMS + WHOLE + 4
SIGNALS = 2 * CONTEXTS + 4
ANY = np.uint64(0)  # the outcome under which a context's total is counted


class Shapes(NamedTuple):
    counts: Numbers  # by a hash of a context and an outcome; those that collide share a count
    is_vowel: Flags


@kernel
def shapes_of(entries: Entries, is_vowel: Flags) -> Shapes:
    size = 1 << 12
    while size < min(200 * len(entries.cells), 1 << 24):
        size *= 2
    shapes, events = Shapes(np.zeros(size, np.int32), is_vowel), np.empty((CONTEXTS, 2), np.uint64)
    for entry in range(len(entries.cells)):
        if entries.cells[entry] != LEMMA:
            lemma, form = (
                string(entries.strings, entries.starts[entries.paradigms[entry]]),
                string(entries.strings, entry),
            )
            _find_events(lemma, form, entries.cells[entry], is_vowel, events)
            for context, outcome in events:
                _count(shapes, context, outcome)
            before = np.uint64(0)
            for place in range(len(form)):
                if is_vowel[min(form[place], PLANE)]:
                    if place >= shared_prefix(lemma, form):
                        _count(shapes, mix(before), np.uint64(form[place]))
                        _count(shapes, np.uint64(1), np.uint64(form[place]))
                    before = np.uint64(form[place])
    return shapes


@kernel
def shape_signals(shapes: Shapes, texts: Strings, lemmas: Strings, owners: Ints, cells: Ints) -> Floats:
    """For each text, taken as a form of its owner among the lemmas, in its cell."""
    signals, events = np.zeros((len(cells), SIGNALS)), np.empty((CONTEXTS, 2), np.uint64)
    for number in range(len(cells)):
        lemma, form, row = string(lemmas, owners[number]), string(texts, number), signals[number]
        _find_events(lemma, form, cells[number], shapes.is_vowel, events)
        for kind in range(CONTEXTS):
            count, total = _counted(shapes, events[kind, 0], events[kind, 1]), _counted(shapes, events[kind, 0], ANY)
            row[2 * kind], row[2 * kind + 1] = np.log((min(count, total) + 0.2) / (total + 1)), np.log1p(count)
        before, kept = np.uint64(0), shared_prefix(lemma, form)
        for place in range(len(form)):
            if shapes.is_vowel[min(form[place], PLANE)]:
                if place >= kept:
                    fit = np.log(harmony(shapes, before, np.uint64(form[place])))
                    row[-4], row[-3] = min(row[-4], fit), row[-3] + fit
                before = np.uint64(form[place])
        row[-2], row[-1] = np.log1p(len(lemma) - kept), kept < 2
    return signals


@step
def harmony(shapes: Shapes, before: np.uint64, vowel: np.uint64) -> float:
    """How much more often than by chance the vowel of an ending follows that vowel."""
    share = (_counted(shapes, np.uint64(1), vowel) + 0.5) / (_counted(shapes, np.uint64(1), ANY) + 1)
    return (_counted(shapes, mix(before), vowel) + 0.5) / (_counted(shapes, mix(before), ANY) * share + 0.5)


@step
def _count(shapes: Shapes, context: np.uint64, outcome: np.uint64) -> None:
    last = np.uint64(len(shapes.counts) - 1)
    shapes.counts[mix(context + ANY) & last] += 1
    shapes.counts[mix(context + outcome) & last] += 1


@step
def _counted(shapes: Shapes, context: np.uint64, outcome: np.uint64) -> int:
    return int(shapes.counts[mix(context + outcome) & np.uint64(len(shapes.counts) - 1)])


@step
def _hash(word: Symbols, start: int, end: int, salt: int) -> np.uint64:
    """Of a stretch, which may reach past either edge of the word."""
    key = mix(np.uint64(salt))
    for place in range(start, end):
        key = mix(key + np.uint64(word[place] if 0 <= place < len(word) else END))
    return key


@step
def _find_events(lemma: Symbols, form: Symbols, cell: int, is_vowel: Flags, events: Hashes) -> None:
    """Write a context and an outcome for each thing that is counted."""
    size, kept, own = len(form), shared_prefix(lemma, form), mix(np.uint64(cell))
    row = 0
    for length in range(1, ENDINGS + 1):
        events[row, 0], events[row, 1] = own + np.uint64(row << 40), _hash(form, size - length, size, 0)
        row += 1
    for length in range(1, BEGINNINGS + 1):
        events[row, 0], events[row, 1] = own + np.uint64(row << 40), _hash(form, 0, length, 0)
        row += 1
    # In any cell: how much a lemma that ends so loses, and what comes first in its place.
    for length in range(1, SEAMS + 1):
        for following in (1, 2):
            events[row, 0] = _hash(lemma, len(lemma) - length, len(lemma), row)
            events[row, 1] = _hash(form, kept, kept + following, len(lemma) - kept)
            row += 1
    # In any cell: the whole of the new ending.
    for length in range(WHOLE):
        events[row, 0] = _hash(lemma, len(lemma) - length, len(lemma), row)
        events[row, 1] = _hash(form, kept, size, len(lemma) - kept)
        row += 1
    # In this cell: how the form begins, given how the lemma does, and its last vowel, given the lemma's.
    events[row, 0], events[row, 1] = own + _hash(lemma, 0, 1, row), _hash(form, 0, 2, 0)
    events[row + 1, 0], events[row + 1, 1] = _hash(lemma, 0, 2, row + 1), _hash(form, 0, 3, 0)
    events[row + 2, 0], events[row + 2, 1] = own + _last_vowel(lemma, is_vowel), _last_vowel(form, is_vowel)
    events[row + 3, 0], events[row + 3, 1] = own + np.uint64(row << 40), mix(np.uint64(size - len(lemma) + 1000))


@step
def _last_vowel(word: Symbols, is_vowel: Flags) -> np.uint64:
    for place in range(len(word) - 1, -1, -1):
        if is_vowel[min(word[place], PLANE)]:
            return mix(np.uint64(word[place]))
    return np.uint64(2)


@kernel
def harmony_of(shapes: Shapes, before: int, vowel: int) -> float:
    return harmony(shapes, np.uint64(before), np.uint64(vowel))
