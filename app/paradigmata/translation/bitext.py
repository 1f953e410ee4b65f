"""What is learnt from a bicorpus: its units, their links, and the order of the target language."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Prefix

from paradigmata.analogy.symbols import END, Strings, Symbols, concatenate
from paradigmata.corpus.ngrams import Floats, Ngrams, count_ngrams
from paradigmata.translation.alignment import Lexicon, Links, align, chances_of, train
from paradigmata.translation.examples import Concordance, concordance
from paradigmata.translation.rules import Aligned
from paradigmata.translation.segmenting import Segmenter, learn
from paradigmata.translation.suggestions import Pair

LAYOUT = 1  # rises with any change to what `arrays` gives, so that stored ones are made again
ORDER = 5
STEM = 4  # letters


@dataclass(frozen=True)
class Bitext:
    """All that is learnt from some pairs of matching forms. It is slow to make, so it can be stored as arrays."""

    source: Segmenter
    target: Segmenter
    lexicon: Lexicon
    aligned: Aligned

    @classmethod
    def learnt(cls, pairs: Sequence[Pair], progress: Callable[[str], None] = lambda _: None) -> "Bitext":
        progress("Finding words")
        (source, sources), (target, targets) = (
            learn([pair[side] for pair in pairs], keeps_case=side == 1) for side in range(2)
        )
        lexicon, *links = train(sources, targets, progress)
        return cls(source, target, lexicon, Aligned(sources, targets, *links))

    def extended(self, pairs: Sequence[Pair]) -> "Bitext":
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
        vars(larger)["model"] = self.model
        return larger

    def arrays(self) -> list[NDArray[Any]]:
        texts = [
            np.frombuffer("\t".join(side.units[END + 1 :]).encode(), np.uint8) for side in (self.source, self.target)
        ]
        sides = [array for side in (self.source, self.target) for array in (side.counts, side.clings, side.merges)]
        return [*texts, *sides, *self.lexicon, *(array for part in self.aligned for array in part)]

    @classmethod
    def from_arrays(cls, arrays: Sequence[NDArray[Any]]) -> "Bitext":
        units = [[*map(chr, range(END + 1)), *text.tobytes().decode().split("\t")] for text in arrays[:2]]
        source, target = (
            Segmenter(units[n], arrays[2 + 3 * n], arrays[3 + 3 * n], arrays[4 + 3 * n], n == 1) for n in range(2)
        )
        aligned = Aligned(
            Strings(*arrays[11:13]), Strings(*arrays[13:15]), Links(*arrays[15:17]), Links(*arrays[17:19])
        )
        return cls(source, target, Lexicon(*arrays[8:11]), aligned)

    @cached_property
    def model(self) -> Ngrams:
        return count_ngrams(self.aligned.targets, ORDER)

    @cached_property
    def concordance(self) -> Concordance:
        return concordance(self.aligned.sources)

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
