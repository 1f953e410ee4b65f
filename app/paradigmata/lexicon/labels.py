"""The labels of cells, such as N;DAT;PL or "1sg past": their features, their word classes, and analogies among them."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise

# UniMorph's and Universal Dependencies'. A participle or the like, as in V.PTCP, belongs to its verb.
PARTS_OF_SPEECH = re.compile("N|PROPN|ADJ|PRO|CLF|ART|DET|V|ADV|AUX|ADP|COMP|CONJ|NUM|PART|INTJ|NOUN|VERB|PRON")
NEAREST, TRIPLES = 8, 10

Features = frozenset[str]


@lru_cache(maxsize=1 << 14)
def features_of(label: str) -> tuple[str, ...]:
    """
    >>> features_of("N;DAT;PL"), features_of("Past, 1sg")
    (('N', 'DAT', 'PL'), ('Past', '1sg'))
    """
    return tuple(feature for feature in re.split(r"[;|,\s]+", label) if feature)


def part_of_speech(label: str) -> str:
    stems = (feature.partition(".")[0] for feature in features_of(label))
    return next((stem for stem in stems if PARTS_OF_SPEECH.fullmatch(stem)), "")


def connected[Member: Hashable](groups: Iterable[Collection[Member]]) -> dict[Member, Member]:
    """For each member, one that stands for all those that a chain of groups ties it to."""
    leaders: dict[Member, Member] = {}

    def leader(member: Member) -> Member:
        while leaders.setdefault(member, member) != member:
            leaders[member] = leaders[leaders[member]]
            member = leaders[member]
        return member

    for group in groups:
        for one, other in pairwise({leader(member) for member in group}):
            leaders[one] = other
    return {member: leader(member) for member in list(leaders)}


def word_classes(labels: Sequence[str], paradigms: Iterable[Collection[str]]) -> dict[str, str]:
    """A name for each label's class: its part of speech or, with none, a label that it shares paradigms with."""
    unnamed = {label for label in labels if not part_of_speech(label)}
    leaders = connected({frozenset(unnamed.intersection(each)) for each in paradigms}) if unnamed else {}
    return {label: part_of_speech(label) or leaders.get(label, label) for label in labels}


class LabelSpace:
    """The labels that have forms, by their features. It finds those from which another's forms can be worked out."""

    def __init__(self, sizes: dict[str, int]) -> None:
        """`sizes` says how many forms each label has."""
        self._sizes = sizes
        self._labels = {_folded(label): label for label in sorted(sizes, key=sizes.__getitem__)}
        self._having: defaultdict[str, list[Features]] = defaultdict(list)
        for features in self._labels:
            for feature in features:
                self._having[feature].append(features)
        self.nearest = cache(self._nearest)
        self._triples = cache(self._all_triples)

    def same_as(self, label: str) -> str | None:
        """The one that has just these features, in any order and any case."""
        return self._labels.get(_folded(label))

    def _nearest(self, label: str) -> list[tuple[str, int]]:
        """Those that share a feature with it, each with the number that differ."""
        own = _folded(label)
        others = {features for feature in own for features in self._having.get(feature, ())} - {own}
        ranked = sorted((len(each ^ own), -self._sizes[self._labels[each]], self._labels[each]) for each in others)
        return [(other, distance) for distance, _, other in ranked[:NEAREST]]

    def triples(self, label: str, known: Collection[str]) -> list[tuple[str, str, str]]:
        """Labels with a : b :: c : label. Those come first of which most are among the lemma's known ones."""
        every = self._triples(label)
        if len(known) > 2:
            every = sorted(every, key=lambda triple: -sum(each in known for each in triple))
        return every[:TRIPLES]

    def _all_triples(self, label: str) -> list[tuple[str, str, str]]:
        own, found = _folded(label), []
        for c, distance in self.nearest(label):
            gone, come = _folded(c) - own, own - _folded(c)
            for b in self._having.get(min(come), ()) if come else self._labels:
                if b != own and come <= b and not gone & b and (a := self._labels.get(b - come | gone)):
                    triple = a, self._labels[b], c
                    found.append((len(b ^ own) + 2 * distance, -min(map(self._sizes.__getitem__, triple)), triple))
        return [triple for _, _, triple in sorted(found)]


def _folded(label: str) -> Features:
    return frozenset(features_of(label.casefold()))
