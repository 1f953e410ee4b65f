"""Setting out a lemma's paradigm as a grammar would: person by tense, and case by number."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import batched, groupby
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from paradigmata.analogy.changes import Span
from paradigmata.analogy.words import words_of
from paradigmata.lexicon.labels import features_of, part_of_speech
from paradigmata.paradigm.cells import IMPOSSIBLE, Cell, Table
from paradigmata.parallel import even_spans

# In the order in which grammars give them. Glosses, UniMorph and Universal Dependencies spell them much alike.
_NUMBERS = words_of("sg sing singular du dual pl plur plural")
_PERSONS = words_of("1 1s 1sg 2 2s 2sg 3 3s 3sg 4 1du 2du 3du 1p 1pl 2p 2pl 3p 3pl")
_CASES = words_of(
    "nom nominative abs erg acc accusative gen genitive dat dative prt par ins inst instrumental loc locative ess "
    "abl ablative all com voc vocative trans tra term frml priv prp ine ela ill ade in on at"
)
_TENSES = words_of(
    "ind indicative prs pres present ipfv impf imperfect pst past preterite aorist pfv prf perfect pluperfect fut "
    "future cond cnd conditional sbjv sub subjunctive imp imperative"
)
_OTHERS = words_of("pos act indf def masc fem neut")
_ORDER = {name: place for place, name in enumerate([*_NUMBERS, *_PERSONS, *_CASES, *_OTHERS, *_TENSES])}
_AGREEING = re.compile(r"masc|fem|neut|incl|excl|form|infm")


class Block(NamedTuple):
    """Some columns that fit on a page, with the rows that they use."""

    rows: list[int]
    columns: list[int]


class Paradigm(Table):
    """A place that stands for no cell has no label, and holds an impossible one."""

    def __init__(self, lemma: str, cells: Mapping[str, Cell]) -> None:
        self.lemma = lemma
        self.cells = dict(cells)  # by their labels
        places = places_of(list(cells))
        self.row_labels = _ordered([row for row, _ in places.values()])
        self.column_labels = _ordered([column for _, column in places.values()])
        at = {place: label for label, place in places.items()}
        self.labels = [[at.get((row, column), "") for column in self.column_labels] for row in self.row_labels]
        self.rows = [[cells.get(label, IMPOSSIBLE) for label in row] for row in self.labels]
        self.stem = stem_of(lemma, [cell.text for cell in cells.values() if cell.text])

    def __repr__(self) -> str:
        return f"<Paradigm of {self.lemma!r}, with {len(self.cells):,} cells>"

    def blocks(self, width: int) -> Iterator[Block]:
        """Columns whose first rows are the same stand together, so that a block has few empty places."""
        columns = range(len(self.column_labels))
        used = [[row for row, labels in enumerate(self.labels) if labels[column]] for column in columns]
        for _, group in groupby(sorted(columns, key=lambda column: used[column][0]), lambda column: used[column][0]):
            alike = list(group)
            for part in even_spans(len(alike), width):
                yield Block(sorted({*used[column] for column in alike[part]}), alike[part])


def in_order(labels: Sequence[str]) -> list[str]:
    """Column by column, as a paradigm sets them out."""
    paradigm = Paradigm("", dict.fromkeys(labels, IMPOSSIBLE))
    return [label for column in zip(*paradigm.labels, strict=True) for label in column if label]


def places_of(labels: Sequence[str]) -> dict[str, tuple[str, str]]:
    """The row and the column of each label.

    >>> places_of(["V;PST;1;SG", "V;PRS;2;PL", "V;NFIN"])
    {'V;PST;1;SG': ('1 SG', 'PST'), 'V;PRS;2;PL': ('2 PL', 'PRS'), 'V;NFIN': ('NFIN', '')}
    """
    bundles = [features_of(label) for label in labels]
    everywhere = set(bundles[0]).intersection(*bundles) if len(bundles) > 1 else set()
    spare = {feature for feature in everywhere if part_of_speech(feature)}
    bundles = [tuple(feature for feature in bundle if feature not in spare) for bundle in bundles]
    chosen = list(map(_row_features, bundles))
    if 2 * sum(map(bool, chosen)) < len(chosen):  # the labels are the user's own, so the first word of each may do
        is_matrix = len({each[:1] for each in bundles}) * len({each[1:] for each in bundles}) <= 1.5 * len(bundles)
        chosen = [bundle[:1] * is_matrix for bundle in bundles]
    places = {}
    for label, bundle, own in zip(labels, bundles, chosen, strict=True):
        rest = " ".join(feature for feature in bundle if feature not in own)
        places[label] = (" ".join(own), rest) if own else (rest, "")
    is_distinct = len(set(places.values())) == len(places)
    return places if is_distinct else {label: (label, "") for label in labels}


def _name(feature: str) -> str:
    """Without what Universal Dependencies puts before it, or UniMorph after it."""
    return feature.rpartition("=")[2].partition("+")[0].casefold().rstrip(".")


def _row_features(bundle: Sequence[str]) -> tuple[str, ...]:
    persons = [each for each in bundle if _name(each) in _PERSONS]
    if persons:
        return *persons, *(each for each in bundle if _name(each) in _NUMBERS or _AGREEING.fullmatch(_name(each)))
    return tuple(each for each in bundle if _name(each) in _CASES)


def _ordered(labels: list[str]) -> list[str]:
    """Those that are not known stay in the order in which they came."""
    distinct = list(dict.fromkeys(labels))
    ranks = {label: sorted(_ORDER.get(_name(each), len(_ORDER)) for each in label.split()) for label in distinct}
    return sorted(distinct, key=lambda label: ranks[label] or [len(_ORDER)])


def stem_of(lemma: str, forms: Sequence[str]) -> str:
    """The longest stretch of the lemma that most of the forms have.

    >>> stem_of("singen", ["singt", "singst", "singe", "gesungen", "singend"])
    'sing'
    """
    parts = (
        lemma[start:end] for start in range(min(len(lemma), 20)) for end in range(start + 1, min(len(lemma), 60) + 1)
    )
    counts = Counter(forms)
    common = (
        part
        for part in sorted(parts, key=len, reverse=True)
        if 4 * sum(n for form, n in counts.items() if part in form) >= 3 * len(forms)
    )
    return next(common, "")


def affix_spans(form: str, stem: str) -> list[Span]:
    """What the form has beside the stem, changes within the stem included.

    >>> affix_spans("gesungen", "sing")
    [(0, 2), (3, 4), (6, 8)]
    """
    if (start := form.find(stem)) >= 0:
        kept = [(start, start + len(stem))]
    else:
        kept = [(j, j + size) for _, j, size in LCSseq.opcodes(stem, form).as_matching_blocks() if size]
    edges = [0, *[*span for span in kept], len(form)]
    return [(start, end) for start, end in batched(edges, 2, strict=True) if start < end] if stem else []
