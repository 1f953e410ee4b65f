"""What is learnt from a bicorpus: its units, their links, and the order of the target language."""

import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from rapidfuzz.distance import Prefix

from paradigmata.analogy.symbols import END, Strings, concatenate
from paradigmata.analogy.words import words_of
from paradigmata.arrays import Floats, Ints, appended
from paradigmata.progress import Progress
from paradigmata.scoring.ngrams import Ngrams, count_ngrams
from paradigmata.translation.alignment import LAST_LINK, Lexicon, Links, align, train
from paradigmata.translation.casing import Casing
from paradigmata.translation.examples import ExampleIndex, example_index
from paradigmata.translation.expectations import Expectations
from paradigmata.translation.rules import Aligned
from paradigmata.translation.segmenting import Segmenter, learn
from paradigmata.translation.suggestions import Pair

ORDER = 5
STEM = 4  # letters
# Words are divided if the target has this many times the source's share of new ones, and they are not rare.
RICHER, RARE, LEAST_TO_DIVIDE = 2, 0.03, 200


@dataclass(frozen=True)
class Bitext:
    """All that is learnt from some pairs of matching forms."""

    source: Segmenter
    target: Segmenter
    lexicon: Lexicon
    aligned: Aligned

    @classmethod
    def learnt(cls, pairs: Sequence[Pair], casing: Casing, progress: Progress) -> Bitext:
        progress("Finding words")
        source, sources = learn([pair[0] for pair in pairs], keeps_case=False, casing=Casing())
        target, targets = learn([pair[1] for pair in pairs], keeps_case=True, casing=casing)
        own, other = _novelty(target), _novelty(source)
        if len(pairs) >= LEAST_TO_DIVIDE and own > max(RARE, RICHER * other):
            target, targets = learn([pair[1] for pair in pairs], keeps_case=True, casing=casing, divides=True)
        lexicon, source_links, target_links = train(sources, targets, (_stems(source), _stems(target)), progress)
        return cls(source, target, lexicon, Aligned(sources, targets, source_links, target_links))

    def extended(self, pairs: Sequence[Pair]) -> Bitext:
        """With more pairs, aligned by what was learnt from the first."""
        source, sources, _ = self.source.split([pair[0] for pair in pairs])
        target, targets, _ = self.target.split([pair[1] for pair in pairs])
        words = (word for _, form in pairs for word in words_of(target.casing.lower(form)))
        if new_words := set(words) - target.words:
            target = replace(target, words=target.words | new_words)
        source_links, target_links = align(sources, targets, self.lexicon)
        aligned = Aligned(
            concatenate(self.aligned.sources, sources),
            concatenate(self.aligned.targets, targets),
            _concatenate_links(self.aligned.source_links, source_links),
            _concatenate_links(self.aligned.target_links, target_links),
        )
        larger = replace(self, source=source, target=target, aligned=aligned)
        examples = example_index(aligned.sources, self.example_index)
        vars(larger).update(
            model=self.model,
            ambiguity=self.ambiguity,
            ties=self.ties,
            expectations=self.expectations,
            example_index=examples,
        )
        return larger

    @cached_property
    def model(self) -> Ngrams:
        return count_ngrams(self.aligned.targets, ORDER)

    @cached_property
    def example_index(self) -> ExampleIndex:
        return example_index(self.aligned.sources)

    @cached_property
    def _sorted_units(self) -> list[str]:
        return sorted(self.source.units)

    @property
    def growth(self) -> float:
        """Target units for each source unit, on average."""
        sources, targets = self.aligned.sources, self.aligned.targets
        source_units = len(sources.symbols) - sources.size
        target_units = len(targets.symbols) - targets.size
        return float((target_units + 1) / (source_units + 1))

    @cached_property
    def ambiguity(self) -> float:
        """How little a linked source unit says of its target unit, in nats: high for small or loose corpora."""
        is_unit = self.aligned.targets.symbols != END
        return -float(self.aligned.target_links.weights[is_unit].mean())

    @cached_property
    def ties(self) -> tuple[Floats, Floats]:
        """For each unit of each side, how surely it has a partner on the other."""
        aligned = self.aligned
        return _ties(aligned.sources, aligned.source_links, self.source), _ties(
            aligned.targets, aligned.target_links, self.target
        )

    @cached_property
    def expectations(self) -> Expectations:
        return Expectations.learnt(self.aligned, self.source, self.target)

    def relative(self, word: str) -> int | None:
        """The known unit that shares most of an unknown word's beginning, if that is most of both."""
        place = bisect_left(self._sorted_units, word)
        near = self._sorted_units[max(0, place - 3) : place + 3]
        shared, _, unit = max((Prefix.similarity(word, unit), -len(unit), unit) for unit in near)
        enough = max(STEM, 0.65 * max(len(word), len(unit)))
        return self.source.numbers[unit] if shared >= enough else None


def _novelty(segmenter: Segmenter) -> float:
    """About the chance that the next word is new."""
    return float((segmenter.counts == 1).sum() / segmenter.counts[END + 1 :].sum())


def _stems(segmenter: Segmenter) -> Ints:
    """The same number for words that start alike. The parts of a Korean syllable count as letters."""
    numbers: dict[str, int] = {}
    starts = (
        unicodedata.normalize("NFD", unit.lower())[:STEM]
        if (unit[0].isalpha() and unit[0] < "\u3000") or unit[0] >= "가"
        else unit
        for unit in segmenter.units
    )
    return np.array([numbers.setdefault(start, len(numbers)) for start in starts])


def _ties(strings: Strings, links: Links, segmenter: Segmenter) -> Floats:
    size = len(segmenter.units)
    linked = np.bincount(strings.symbols, links.reach[:, LAST_LINK] >= 0, size)
    return linked / (np.bincount(strings.symbols, minlength=size) + 2)


def _concatenate_links(first: Links, second: Links) -> Links:
    return Links(appended(first.reach, second.reach), appended(first.weights, second.weights))
