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
        source, sources = learn([pair[0] for pair in pairs], keeps_case=False)
        target, targets = learn([pair[1] for pair in pairs], keeps_case=True)
        lexicon, source_links, target_links = train(sources, targets, progress)
        return cls(source, target, lexicon, Aligned(sources, targets, source_links, target_links))

    def extended(self, pairs: Sequence[Pair]) -> Bitext:
        """With more pairs, aligned by what was learnt from the first."""
        source, sources, _ = self.source.split([pair[0] for pair in pairs])
        target, targets, _ = self.target.split([pair[1] for pair in pairs])
        source_links, target_links = align(sources, targets, self.lexicon)
        aligned = Aligned(
            concatenate(self.aligned.sources, sources),
            concatenate(self.aligned.targets, targets),
            _concatenate_links(self.aligned.source_links, source_links),
            _concatenate_links(self.aligned.target_links, target_links),
        )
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

    def relative(self, word: str) -> int | None:
        """The known unit that shares most of an unknown word's beginning, if that is most of both."""
        place = bisect_left(self._sorted_units, word)
        near = self._sorted_units[max(0, place - 3) : place + 3]
        shared, _, unit = max((Prefix.similarity(word, unit), -len(unit), unit) for unit in near)
        enough = max(STEM, 0.65 * max(len(word), len(unit)))
        return self.source.numbers[unit] if shared >= enough else None

    def adequacy(self, words: Symbols, targets: Strings) -> Floats:
        """For each target, the mean log chance of its units given the best source unit, and the converse."""
        sources = np.append(words, END).astype(np.int64)
        keys = (sources[:, None] << 32) | targets.symbols
        forth, back = np.log(chances_of(self.lexicon, keys))  # [source unit, target unit]
        starts = targets.starts[:-1]
        best_forth = forth.max(axis=0) * (targets.symbols != END)
        given_source = np.add.reduceat(best_forth, starts) / np.diff(targets.starts)
        best_back = np.maximum.reduceat(back[:-1], starts, axis=1)  # [source unit, target]
        given_target = best_back.mean(axis=0)
        return np.column_stack([given_source, given_target])


def _concatenate_links(first: Links, second: Links) -> Links:
    return Links(np.concatenate([first.reach, second.reach]), np.concatenate([first.weights, second.weights]))
