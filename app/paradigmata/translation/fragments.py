"""Translation below the sentence: near examples, adapted with fragments of others where they differ."""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np

from paradigmata.analogy.symbols import END
from paradigmata.arrays import Flags, Floats
from paradigmata.translation import rules as r
from paradigmata.translation.alignment import FLOOR
from paradigmata.translation.bitext import Bitext
from paradigmata.translation.chart import (
    FILLERS,
    LOG_PROBABILITY,
    MISFITTING,
    SIZE,
    SPAN_START,
    SPAN_STOP,
    TOTAL,
    USED_RULE,
    Scorer,
    fill_chart,
)
from paradigmata.translation.examples import find_examples
from paradigmata.translation.rules import Rules, cut_rules, scored
from paradigmata.translation.suggestions import Pair, Step

# What stands in a rule's EXAMPLE column when it comes from no example.
JOINED, WORD, COPIED, DROPPED = -1, -2, -3, -4
_KINDS: dict[int, Literal["joined", "word", "copied", "dropped"]] = {
    JOINED: "joined",
    WORD: "word",
    COPIED: "copied",
    DROPPED: "dropped",
}


class ParsedInput:
    """An input as units, with a known relative in place of each unknown word that has one, and its examples."""

    def __init__(self, bitext: Bitext, form: str, allowed: Flags) -> None:
        _, strings, written = bitext.source.split([form])
        self.words = words = strings.symbols[:-1]
        self.written = written[:-1]
        self.unknown = words >= len(bitext.source.units)
        for place in np.flatnonzero(self.unknown).tolist():
            word = written[place].strip()
            may_be_name = not word.isalpha() or word != word.lower()
            if not may_be_name and (relative := bitext.relative(word)) is not None:
                words[place] = relative
        self.examples, self.likeness = find_examples(bitext.example_index, strings.symbols, allowed)
        known = (
            word < len(bitext.source.units) and text.strip()[0].isalpha()
            for word, text in zip(words, written, strict=False)
        )
        self.is_foreign = not any(known) and form[1:] == form[1:].lower() and not any(map(str.isdigit, form))


class Assembly:
    """The best translations of one input, from its examples' fragments."""

    def __init__(self, bitext: Bitext, parsed: ParsedInput, weights: Floats) -> None:
        self._bitext, self._parsed = bitext, parsed
        words = parsed.words
        self._rules = _with_fallbacks(
            scored(cut_rules(bitext.aligned, words, parsed.examples, parsed.likeness)), bitext, parsed
        )
        scorer = Scorer(bitext.model, weights, self._rules.features @ weights, bitext.growth)
        self._chart = fill_chart(self._rules, len(words), scorer)
        first = int(self._chart.firsts[0, len(words)])
        self.entries = range(first, first + int(self._chart.counts[0, len(words)]))

    def score(self, entry: int) -> float:
        return float(self._chart.scores[entry, TOTAL])

    def text(self, entry: int) -> str:
        symbols = self._chart.symbols[entry, : self._chart.steps[entry, SIZE]]
        return self._bitext.target.join(symbols.tolist(), self._parsed.written)

    def features(self, entry: int) -> Floats:
        """What the entry's score is the weighted sum of."""
        total: Floats = self._rules.features[self._chart.steps[list(self._parts(entry)), USED_RULE]].sum(axis=0)
        total[[r.FLUENCY, r.MISFIT]] = self._chart.scores[entry, [LOG_PROBABILITY, MISFITTING]]
        return total

    def _fillers(self, entry: int) -> list[int]:
        return [filler for filler in self._chart.steps[entry, FILLERS : FILLERS + 2].tolist() if filler >= 0]

    def _parts(self, entry: int) -> Iterator[int]:
        yield entry
        for filler in self._fillers(entry):
            yield from self._parts(filler)

    def derivation(self, entry: int, pairs: Sequence[Pair]) -> Step:
        rule, start, stop = self._chart.steps[entry, [USED_RULE, SPAN_START, SPAN_STOP]].tolist()
        source, example = "".join(self._parsed.written[start:stop]).strip(), int(self._rules.shapes[rule, r.EXAMPLE])
        fillers = [self.derivation(filler, pairs) for filler in self._fillers(entry)]
        if example >= 0:
            return Step(source, self.text(entry), "fragment", (Step(*pairs[example], "stored"), *fillers))
        flat = (part for filler in fillers for part in (filler.supports if filler.kind == "joined" else [filler]))
        return Step(source, self.text(entry), _KINDS[example], tuple(flat))


def _with_fallbacks(rules: Rules, bitext: Bitext, parsed: ParsedInput) -> Rules:
    """Add a way to translate each unit alone, so that every input has a translation, and the two ways to join."""
    extra: list[tuple[int, int, list[int], dict[int, float]]] = []
    lexicon, target = bitext.lexicon, bitext.target
    for place, (word, written) in enumerate(zip(parsed.words.tolist(), parsed.written, strict=True)):
        first, last = np.searchsorted(lexicon.keys, [word << 32 | END + 1, word + 1 << 32])
        forth, back = np.log(lexicon.chances[:, first:last] + FLOOR)
        is_number = any(map(str.isdigit, written))
        if is_number or first == last:
            copy = target.numbers.get(written.strip(), len(target.units) + place)
            extra.append((place, COPIED, [copy], {r.LENGTH: 1, r.RULE: 1}))
            continue
        for best in np.argsort(-forth - back)[:2].tolist():
            values = {r.LONE: 1, r.LENGTH: 1, r.FORWARD: forth[best], r.BACKWARD: back[best]}
            extra.append((place, WORD, [int(lexicon.keys[first + best]) & 0xFFFFFFFF], values))
        if written.strip() == written.strip().lower() or place == 0:
            extra.append((place, DROPPED, [], {r.DROPPED: 1, r.BACKWARD: -3 * np.exp(forth.max())}))
    extra += [
        (0, JOINED, [r.FIRST_GAP, r.SECOND_GAP], {r.STRAIGHT: 1}),
        (0, JOINED, [r.SECOND_GAP, r.FIRST_GAP], {r.INVERTED: 1}),
    ]
    shapes, features = np.zeros((len(extra), r.COLUMNS), np.int64), np.zeros((len(extra), r.WIDTH))
    symbols: list[int] = []
    for row, (place, kind, own, values) in enumerate(extra):
        start = len(rules.symbols) + len(symbols)
        shapes[row, [r.START, r.STOP, r.EXAMPLE, r.TARGET, r.TARGET_STOP]] = (
            place,
            place + 1,
            kind,
            start,
            start + len(own),
        )
        features[row, list(values)] = list(values.values())
        symbols += own
    targets = np.append(rules.symbols, np.array(symbols, np.uint32))
    return Rules(np.vstack([rules.shapes, shapes]), np.vstack([rules.features, features]), targets)
