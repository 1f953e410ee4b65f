"""What is learnt from a bicorpus: its units, their links, and the order of the target language."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from rapidfuzz.distance import Prefix

from paradigmata.analogy.symbols import END, Strings, Symbols, concatenate
from paradigmata.arrays import Floats
from paradigmata.progress import Progress
from paradigmata.scoring.ngrams import Ngrams, count_ngrams
from paradigmata.translation.alignment import Lexicon, Links, align, chances_of, train
from paradigmata.translation.examples import ExampleIndex, example_index
from paradigmata.translation.rules import Aligned
from paradigmata.translation.segmenting import Segmenter, learn
from paradigmata.translation.suggestions import Pair

ORDER = 5
STEM = 4  # letters


@dataclass(frozen=True)
class Bitext:
    """All that is learnt from some pairs of matching forms."""

    source: Segmenter
    target: Segmenter
    lexicon: Lexicon
    aligned: Aligned

    @classmethod
    def learnt(cls, pairs: Sequence[Pair], progress: Progress) -> Bitext:
        progress("Finding words")
        (source, sources), (target, targets) = (
            learn([pair[side] for pair in pairs], keeps_case=side == 1) for side in range(2)
        )
        lexicon, *links = train(sources, targets, progress)
        return cls(source, target, lexicon, Aligned(sources, targets, *links))

    def extended(self, pairs: Sequence[Pair]) -> Bitext:
        """With more pairs, aligned by what was learnt from the first."""
        source, sources, _ = self.source.split([pair[0] for pair in pairs])
        target, targets, _ = self.target.split([pair[1] for pair in pairs])
        old, new = self.aligned, Aligned(sources, targets, *align(sources, targets, self.lexicon))
        links = (
            Links(np.concatenate([x.reach, y.reach]), np.append(x.weights, y.weights))
            for x, y in zip(old[2:], new[2:], strict=True)
        )
        aligned = Aligned(concatenate(old.sources, sources), concatenate(old.targets, targets), *links)
        larger = replace(self, source=source, target=target, aligned=aligned)
        examples = example_index(aligned.sources, self.example_index)
        vars(larger).update(model=self.model, ambiguity=self.ambiguity, example_index=examples)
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
        sources, targets = (len(side.symbols) - side.size + 1 for side in self.aligned[:2])
        return float(targets / sources)

    @cached_property
    def ambiguity(self) -> float:
        """How little a linked source unit says of its target unit, in nats: high for small or loose corpora."""
        return -float(self.aligned.target_links.weights[self.aligned.targets.symbols != END].mean())

    def relative(self, word: str) -> int | None:
        """The known unit that shares most of an unknown word's beginning, if that is most of both."""
        place = bisect_left(self._sorted_units, word)
        near = self._sorted_units[max(0, place - 3) : place + 3]
        shared, _, unit = max((Prefix.similarity(word, unit), -len(unit), unit) for unit in near)
        return self.source.numbers[unit] if shared >= max(STEM, 0.65 * max(len(word), len(unit))) else None

    def adequacy(self, words: Symbols, targets: Strings) -> Floats:
        """For each target, the mean log chance of its units given the best source unit, and the converse."""
        keys = np.append(words, END).astype(np.int64)[:, None] << 32 | targets.symbols
        forth, back = np.log(chances_of(self.lexicon, keys))
        given_source = np.add.reduceat(forth.max(axis=0) * (targets.symbols != END), targets.starts[:-1])
        given_target = np.maximum.reduceat(back[:-1], targets.starts[:-1], axis=1).mean(axis=0)
        return np.column_stack([given_source / np.diff(targets.starts), given_target])
