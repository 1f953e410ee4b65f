"""Inflection classes: lemmas whose known forms differ from them in the same ways."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from paradigmata.arrays import Hashes, Ints
from paradigmata.lexicon.known import LEMMA, Known

MOST_CLASSES = 300  # of one word class. A lemma that fits none of them is left unclassed.
TOLERATED = 10  # one form in so many may break its class
PRINCIPAL_PARTS = 3


class InflectionClass(NamedTuple):
    lemmas: list[str]  # the best known first
    principal_parts: list[str]  # the labels whose forms, beside the lemma, tell it from the other classes


def inflection_classes(known: Known, labels: Sequence[str]) -> list[InflectionClass]:
    """Of the lemmas that have forms under these labels, the largest first."""
    table = np.zeros((MOST_CLASSES, len(labels)), np.uint64)  # the change of each class under each label, or 0
    members: list[list[str]] = []
    for pattern, lemmas in sorted(_patterns(known, labels).items(), key=lambda each: (-len(each[0]), -len(each[1]))):
        columns = np.array([column for column, _ in pattern])
        own = np.array([change for _, change in pattern], np.uint64)
        theirs = table[: len(members), columns]
        same = (theirs == own).sum(axis=1)
        other = (theirs != 0).sum(axis=1) - same
        fits = np.flatnonzero((same > 0) & (other * TOLERATED <= same + other))
        if len(fits):
            number = min(fits.tolist(), key=lambda each: (other[each], -same[each], -len(members[each])))
        elif (number := len(members)) < MOST_CLASSES:
            members.append([])
        else:
            continue
        members[number] += lemmas
        table[number, columns] = np.where(table[number, columns] == 0, own, table[number, columns])
    table, sizes = table[: len(members)], np.array(list(map(len, members)))
    found = [
        InflectionClass(own, [labels[column] for column in _telling_columns(table, sizes, number)])
        for number, own in enumerate(members)
    ]
    return sorted(found, key=lambda each: -len(each.lemmas))


def _patterns(known: Known, labels: Sequence[str]) -> dict[tuple[tuple[int, int], ...], list[str]]:
    """The lemmas, by the place of each of their labels and a hash of the change that it makes, which is never 0."""
    entries = known.index.entries
    columns = np.full(len(known.sizes), -1)
    columns[[known.cell(label) for label in labels]] = np.arange(len(labels))
    is_first = np.diff(entries.cells, prepend=LEMMA) != 0  # of two right forms
    kept = np.flatnonzero((columns[entries.cells] >= 0) & is_first)
    changes = known.changes[kept] | np.uint64(1)
    rows = defaultdict(list)
    for paradigm, column, change in zip(
        entries.paradigms[kept].tolist(), columns[entries.cells[kept]].tolist(), changes.tolist(), strict=True
    ):
        rows[paradigm].append((column, change))
    patterns = defaultdict(list)
    for paradigm, row in rows.items():
        patterns[tuple(row)].append(known.lemmas[paradigm])
    return patterns


def _telling_columns(table: Hashes, sizes: Ints, own: int) -> list[int]:
    """Greedily, those that set a class apart from the most lemmas of other classes."""
    differs = (table != table[own]) & (table != 0) & (table[own] != 0)
    left = sizes.copy()
    chosen: list[int] = []
    while len(chosen) < PRINCIPAL_PARTS and (gains := left @ differs).any():
        chosen.append(int(gains.argmax()))
        left[differs[:, chosen[-1]]] = 0
    return sorted(chosen)
