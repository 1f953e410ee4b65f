"""The known forms of a lexicon, as arrays that kernels can read."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Prefix

from paradigmata.analogy.symbols import Strings, pack
from paradigmata.arrays import Flags, Hashes, Ints
from paradigmata.corpus.hashing import hashes_of
from paradigmata.jit import step
from paradigmata.lexicon.sounds import vowels_in

LEMMA = 0  # the number of the cell that holds the lemma itself

Forms = Mapping[str, Sequence[str]]  # of one lemma, by the labels of their cells


class Entries(NamedTuple):
    """An entry is one form in one cell. A paradigm's stand together, in the order of their cells."""

    strings: Strings
    hashes: Hashes
    cells: Ints
    paradigms: Ints
    starts: Ints  # of each paradigm's entries


class Index(NamedTuple):
    entries: Entries
    members: Ints  # the entries of each cell in turn, in the order of their paradigms
    member_starts: Ints
    is_vowel: Flags


class Known:
    """Paradigms are numbered in the order of their lemmas' endings, so that those that rhyme stand together."""

    def __init__(self, paradigms: Mapping[str, Forms], numbers: Mapping[str, int]) -> None:
        """`numbers` has that of each label's cell. One more, with no member, stands for any other label."""
        self.numbers = numbers
        self._backwards = sorted(lemma[::-1] for lemma, forms in paradigms.items() if forms)
        self.lemmas = [lemma[::-1] for lemma in self._backwards]
        self.texts, entries = entries_of([(lemma, paradigms[lemma]) for lemma in self.lemmas], numbers)
        members = np.argsort(entries.cells, kind="stable")
        member_starts = np.searchsorted(entries.cells[members], np.arange(len(numbers) + 3))
        self.sizes: list[int] = np.diff(member_starts).tolist()
        distinct_stems = pack(self.lemmas + self.texts[:: len(self.texts) // (3 * len(self.lemmas) + 1) + 1])
        self.index = Index(entries, members, member_starts, vowels_in(distinct_stems))

    def cell(self, label: str) -> int:
        return self.numbers.get(label, len(self.numbers) + 1)

    def example(self, label: str) -> tuple[str, str] | None:
        start, end = self.index.member_starts[self.cell(label) :][:2]
        entry = self.index.members[(start + end) // 2] if start < end else None
        return None if entry is None else (self.lemmas[self.index.entries.paradigms[entry]], self.texts[entry])

    @cached_property
    def changes(self) -> Hashes:
        """For each entry, a hash of how it differs from its lemma."""
        entries = self.index.entries
        return entries.hashes - entries.hashes[entries.starts[entries.paradigms]]

    @cached_property
    def lone_forms(self) -> list[tuple[str, str]]:
        """The lemma and the label of each form that differs from its lemma as no other in its cell does."""
        entries, labels = self.index.entries, ["", *self.numbers]
        changes = self.changes + entries.cells.astype(np.uint64)
        # Two letters that have changed places leave the hash as it was, so the new ending is compared too.
        lemmas = (self.lemmas[own] for own in entries.paradigms.tolist())
        endings = [hash(text[Prefix.similarity(lemma, text) :]) for lemma, text in zip(lemmas, self.texts, strict=True)]
        same_change = _copies(changes)
        same_ending = _copies(changes + np.array(endings, np.int64).view(np.uint64))
        _, group = np.unique(changes, return_inverse=True)
        has_usual_ending = np.bincount(group, 2 * same_ending > same_change)[group] > 0
        lone = np.flatnonzero((same_ending == 1) & has_usual_ending & (entries.cells != LEMMA))
        return [
            (self.lemmas[own], labels[cell])
            for own, cell in zip(entries.paradigms[lone].tolist(), entries.cells[lone].tolist(), strict=True)
        ]

    def place_of(self, lemma: str) -> tuple[int, bool]:
        """Where its paradigm would stand, and whether it does."""
        place = bisect_left(self._backwards, lemma[::-1])
        return place, self.lemmas[place : place + 1] == [lemma]


def _copies(keys: Hashes) -> Ints:
    """How many times each one occurs."""
    _, which, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[which]


def entries_of(paradigms: Sequence[tuple[str, Forms]], numbers: Mapping[str, int]) -> tuple[list[str], Entries]:
    """Forms whose labels have no number are left out."""
    texts, cells, starts = [], [], [0]
    for lemma, forms in paradigms:
        texts.append(lemma)
        cells.append(LEMMA)
        for label in sorted(filter(numbers.__contains__, forms), key=numbers.__getitem__):
            texts += forms[label]
            cells += [numbers[label]] * len(forms[label])
        starts.append(len(texts))
    strings = pack(texts)
    owners = np.arange(len(paradigms)).repeat(np.diff(starts))
    return texts, Entries(strings, hashes_of(strings), np.array(cells, np.int64), owners, np.array(starts))


@step
def entry_at(entries: Entries, paradigm: int, cell: int) -> int:
    """The paradigm's first entry in that cell, or -1."""
    low, end = entries.starts[paradigm], entries.starts[paradigm + 1]
    high = end
    while low < high:
        middle = (low + high) >> 1
        if entries.cells[middle] < cell:
            low = middle + 1
        else:
            high = middle
    return int(low) if low < end and entries.cells[low] == cell else -1
