"""Aligned fragments that can take each other's place in both languages at once.

Two fragments are swapped if they occur between the same words, in the source and in the target. If two whole pairs
differ in nothing but those fragments, the swap is an analogy that holds in both languages.
"""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, pairwise
from operator import itemgetter
from typing import NamedTuple

from paradigmata.analogy.words import words_of
from paradigmata.progress import Progress
from paradigmata.translation.alignment import Links, align
from paradigmata.translation.bitext import Bitext
from paradigmata.translation.casing import Casing
from paradigmata.translation.segmenting import ENDING
from paradigmata.translation.suggestions import Pair

LONGEST = 3, 4  # units in a fragment's source, and in its target
COMPARED, DONORS = 40, 8  # for each place
OF_ONE_SWAP = 150  # places at most, or pronouns would crowd out all else
WIDEST = 4  # units of context that are compared on each side
WHOLE = 0
FUNCTION_WORD = 0.001  # of all places, the share from which a fragment is likely to govern others

Units = list[str]  # each with the space before it


class Place(NamedTuple):
    """Of a fragment in a pair."""

    pair: int
    fragment: Pair
    before: tuple[Units, Units]  # in each language, the nearest first
    after: tuple[Units, Units]
    tightness: float  # the share of the pair's units that are linked
    contexts: tuple[int, int, int]  # hashes of all the rest of the pair, of one unit on each side, and of two

    def filled(self, fragment: Pair) -> Pair:
        source, target = ("".join([*self.before[n][::-1], fragment[n], *self.after[n]]).strip() for n in range(2))
        return source, target


class Swap(NamedTuple):
    place: Place
    donor: Place  # where the new fragment comes from
    analogy: tuple[int, int] | None  # two pairs that differ in just the same way
    signals: dict[str, float]
    result: Pair


def swaps_in(pairs: Sequence[Pair], most: int, progress: Progress) -> list[Swap]:
    """The best supported, up to `most`. The pairs are matching forms."""
    places = list(_places(pairs, progress))
    progress("Swapping fragments")
    usage = _Usage(places)
    found = [(usage.support(place, donor), place, donor) for place in places for donor in usage.donors(place)]
    swaps: list[Swap] = []
    counts = Counter[tuple[Pair, Pair]]()
    for _, place, donor in sorted(found, key=itemgetter(0), reverse=True):
        counts[place.fragment, donor.fragment] += 1
        is_stored = place.contexts[WHOLE] in usage.frames[donor.fragment]
        if len(swaps) < most and counts[place.fragment, donor.fragment] <= OF_ONE_SWAP and not is_stored:
            swaps.append(usage.swap(place, donor))
    return swaps


class _Usage:
    """Where each fragment occurs."""

    def __init__(self, places: list[Place]) -> None:
        self.counts = Counter(place.fragment for place in places)
        self._size = len(places)
        self.totals = [Counter(place.fragment[side] for place in places) for side in range(2)]
        self.fillers: dict[int, defaultdict[int, dict[Pair, Place]]] = {width: defaultdict(dict) for width in (1, 2)}
        self.contexts: defaultdict[Pair, set[int]] = defaultdict(set)
        self.frames: defaultdict[Pair, dict[int, int]] = defaultdict(dict)
        for place in sorted(places, key=lambda place: -self.counts[place.fragment]):  # so that the commonest donate
            for width, fillers in self.fillers.items():
                fillers[place.contexts[width]].setdefault(place.fragment, place)
            self.contexts[place.fragment].add(place.contexts[1])
            self.frames[place.fragment][place.contexts[WHOLE]] = place.pair
        self.shared_contexts = cache(lambda old, new: len(self.contexts[old] & self.contexts[new]))
        self._faithfulness = cache(self._log_share)

    def donors(self, place: Place) -> list[Place]:
        """Other fragments between the same neighbours. Those come first that are found in most of the same contexts."""
        found: dict[Pair, Place] = {}
        for width in (2, 1):
            for fragment, donor in islice(self.fillers[width][place.contexts[width]].items(), COMPARED):
                if fragment[0] != place.fragment[0]:
                    found.setdefault(fragment, donor)
        best = heapq.nlargest(DONORS, found, key=lambda fragment: self.shared_contexts(place.fragment, fragment))
        return [found[fragment] for fragment in best]

    def support(self, place: Place, donor: Place) -> float:
        """A rough measure, by which to choose what is worth scoring."""
        shared = self.shared_contexts(place.fragment, donor.fragment)
        return sum(map(min, _likeness(place, donor))) + math.log(shared) + self._faithfulness(donor.fragment, 1)

    def swap(self, place: Place, donor: Place) -> Swap:
        old, new = place.fragment, donor.fragment
        frames = sorted(self.frames[old].keys() & self.frames[new].keys(), key=self.frames[old].__getitem__)
        shared = self.shared_contexts(old, new)
        before, after = _likeness(place, donor)
        signals = {
            "context before": math.log(min(before)),
            "context after": math.log(min(after)),
            "context in the target": math.log(min(before[1], after[1])),
            "analogies": math.log1p(len(frames)),
            "shared contexts": math.log(shared),
            "share of contexts": math.log(shared / (len(self.contexts[old]) + len(self.contexts[new]) - shared)),
            "rivals": math.log(len(self.fillers[1][place.contexts[1]])),
            "tightness": place.tightness,
            "donor's tightness": donor.tightness,
        }
        for name, fragment in (("old", old), ("new", new)):
            signals[f"{name} count"] = math.log(self.counts[fragment])
            signals[f"{name} target given source"] = self._faithfulness(fragment, 0)
            signals[f"{name} source given target"] = self._faithfulness(fragment, 1)
            signals[f"{name} length"] = math.log(len(fragment[0]))
        others = {unit.strip().lower() for unit in place.before[0] + place.after[0]}
        signals["repeats a word"] = not others.isdisjoint(words_of(new[0].lower()))
        signals["comes first"] = not place.before[0]
        signals["difference in words"] = abs(len(old[0].split()) - len(new[0].split()))
        signals["commoner count"] = math.log(max(self.counts[old], self.counts[new]))
        signals["length"] = math.log(len(place.before[0]) + len(place.after[0]))
        signals["is a function word"] = max(0, math.log(self.counts[old] / self._size / FUNCTION_WORD))
        analogy = (self.frames[old][frames[0]], self.frames[new][frames[0]]) if frames else None
        return Swap(place, donor, analogy, signals, place.filled(new))

    def _log_share(self, fragment: Pair, side: int) -> float:
        return math.log(self.counts[fragment] / (self.totals[side][fragment[side]] + 1))


def _likeness(place: Place, donor: Place) -> tuple[list[int], list[int]]:
    """How many units they share before the fragment in each language, and after it. To share all counts as the most."""
    before = [_shared(place.before[side], donor.before[side]) for side in range(2)]
    return before, [_shared(place.after[side], donor.after[side]) for side in range(2)]


def _shared(one: Units, other: Units) -> int:
    for count in range(WIDEST):
        if one[count : count + 1] != other[count : count + 1]:
            return count
    return WIDEST


def _places(pairs: Sequence[Pair], progress: Progress) -> Iterator[Place]:
    bitext = Bitext.learnt(pairs, Casing(), progress)
    _, sources, source_units = bitext.source.split([source for source, _ in pairs])
    _, targets, target_units = bitext.target.split([target for _, target in pairs])
    source_links, target_links = align(sources, targets, bitext.lexicon)
    sides = (
        _sentences(sources.starts.tolist(), source_units, source_links),
        _sentences(targets.starts.tolist(), target_units, target_links),
    )
    for number, ((source, forth), (target, back)) in enumerate(zip(*sides, strict=True)):
        tightness = sum(last >= 0 for _, last in forth + back) / len(forth + back)
        for i, j, k, m in _aligned_spans(forth, back):
            fragment = "".join(source[i:j]), "".join(target[k:m])
            if 2 * (j - i) <= len(source) and all(any(map(str.isalnum, text)) for text in fragment):
                before, after = (source[:i][::-1], target[:k][::-1]), (source[j:], target[m:])
                whole, one, two = (
                    hash(tuple("".join(units[:width]) for units in before + after)) for width in (None, 1, 2)
                )
                yield Place(number, fragment, before, after, tightness, (whole, one, two))


def _sentences(starts: list[int], units: Units, links: Links) -> Iterator[tuple[Units, list[list[int]]]]:
    reach = links.reach.tolist()
    for start, end in pairwise(starts):
        yield [unit.replace(ENDING, "") for unit in units[start : end - 1]], reach[start : end - 1]


def _aligned_spans(forth: list[list[int]], back: list[list[int]]) -> Iterator[tuple[int, int, int, int]]:
    """Spans of the source and of the target that begin and end with a link, and have no link to anything outside."""
    for start in range(len(forth)):
        for end in range(start + 1, min(start + LONGEST[0], len(forth)) + 1):
            if forth[start][1] >= 0 and forth[end - 1][1] >= 0:
                first, last = min(link[0] for link in forth[start:end]), max(link[1] for link in forth[start:end])
                is_closed = all(start <= low and high < end for low, high in back[first : last + 1])
                if is_closed and last - first < LONGEST[1]:
                    yield start, end, first, last + 1
