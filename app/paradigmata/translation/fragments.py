"""Translation below the sentence: near examples, adapted with fragments of others where they differ."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from paradigmata.analogy.symbols import END, Symbols
from paradigmata.arrays import Flags, Floats, Ints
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
from paradigmata.translation.codes import CLOSING, MARKER, MARKERS, OPENING, Masked
from paradigmata.translation.examples import find_examples
from paradigmata.translation.rules import (
    BACKWARD,
    COLUMNS,
    DROPPED,
    EDGE_GAPS,
    EXAMPLE,
    FIRST_GAP,
    FLUENCY,
    FORWARD,
    GAPS,
    INNER,
    INVERTED,
    LENGTH,
    LONE,
    MISFIT,
    RULE,
    SECOND_GAP,
    START,
    STOP,
    STRAIGHT,
    TARGET,
    TARGET_STOP,
    WIDTH,
    Rules,
    cut_rules,
    scored,
)
from paradigmata.translation.segmenting import ENDING, FIRST_MARKER
from paradigmata.translation.suggestions import Pair, Step

# What stands in a rule's EXAMPLE column when it comes from no example.
JOINED_RULE, WORD_RULE, COPIED_RULE, DROPPED_RULE = -1, -2, -3, -4
_KINDS: dict[int, Literal["joined", "word", "copied", "dropped"]] = {
    JOINED_RULE: "joined",
    WORD_RULE: "word",
    COPIED_RULE: "copied",
    DROPPED_RULE: "dropped",
}


class _Fallback(NamedTuple):
    """A rule that comes from no example."""

    place: int  # of its unit in the input
    kind: int
    target: list[int]
    features: dict[int, float]


class ParsedInput:
    """An input as units, with a known relative in place of each unknown word that has one, and its examples."""

    def __init__(self, bitext: Bitext, masked: Masked, allowed: Flags) -> None:
        _, strings, written = bitext.source.split([masked.form])
        self.masked = masked
        self.words = words = strings.symbols[:-1]
        self.written = written[:-1]
        codes = iter(masked.codes)
        self.shown = [MARKER.sub(lambda _: next(codes).text, piece) for piece in self.written]
        self.marker_places = [place for place, word in enumerate(words.tolist()) if _is_marker(word)]
        self.unknown = words >= len(bitext.source.units)
        for place in np.flatnonzero(self.unknown).tolist():
            word = written[place].strip()
            is_title = word.istitle() and (len(words) < 3 if place == 0 else masked.form.istitle())  # as in a menu
            may_be_name = not word.isalpha() or (word != word.lower() and not is_title)
            relative = None if may_be_name and place else bitext.relative(word.lower())
            if may_be_name and relative is not None and not word.lower().startswith(bitext.source.units[relative]):
                relative = None  # a first word has a capital anyway, but only a known word with an ending is safe
            if relative is not None:
                words[place] = relative
        self.examples, self.likeness = find_examples(bitext.example_index, strings.symbols, allowed)
        is_word = np.array([text.strip()[0].isalpha() for text in self.written])
        self.is_foreign = not (is_word & (words < len(bitext.source.units))).any()


class Assembly:
    """The best translations of one input, from its examples' fragments."""

    def __init__(self, bitext: Bitext, parsed: ParsedInput, weights: Floats, *, may_invert: bool = True) -> None:
        self._bitext, self._parsed = bitext, parsed
        words = parsed.words
        rules = cut_rules(bitext.aligned, words, parsed.examples, parsed.likeness)
        self._rules = _faithful(_with_fallbacks(scored(rules), bitext, parsed), words, may_invert)
        scores = self._rules.features @ weights
        scores[-1] -= 0 if may_invert else 1000
        scorer = Scorer(bitext.model, weights, scores, bitext.growth)
        self._chart = fill_chart(self._rules, len(words), scorer)
        first = int(self._chart.firsts[0, len(words)])
        count = int(self._chart.counts[0, len(words)])
        self.entries = range(first, first + count)

    def score(self, entry: int) -> float:
        return float(self._chart.scores[entry, TOTAL])

    def text(self, entry: int) -> str:
        symbols = self._chart.symbols[entry, : self._chart.steps[entry, SIZE]]
        return self._bitext.target.join(symbols.tolist(), self._parsed.written)

    def features(self, entry: int) -> Floats:
        """What the entry's score is the weighted sum of."""
        used_rules = self._chart.steps[list(self._parts(entry)), USED_RULE]
        total: Floats = self._rules.features[used_rules].sum(axis=0)
        total[FLUENCY] = self._chart.scores[entry, LOG_PROBABILITY]
        total[MISFIT] = self._chart.scores[entry, MISFITTING]
        return total

    def is_from_one_example(self, entry: int) -> bool:
        """Whether one fragment spans the whole input, with or without gaps."""
        return bool(self._rules.shapes[self._chart.steps[entry, USED_RULE], EXAMPLE] >= 0)

    def keeps_tags_in_place(self, entry: int) -> bool:
        """Whether no rule moves a tag away from its partner, which would set other words between them."""

        def depth_change(part: int) -> int:
            start, stop = self._chart.steps[part, [SPAN_START, SPAN_STOP]].tolist()
            text = "".join(self._parsed.written[start:stop])
            return text.count(OPENING) - text.count(CLOSING)

        for part in self._parts(entry):
            is_straight = self._rules.features[self._chart.steps[part, USED_RULE], STRAIGHT]
            if not is_straight and any(map(depth_change, self._fillers(part))):
                return False
        return True

    def order(self, entry: int) -> list[int]:
        """The places in the input of the entry's markers, in the order in which it has them."""
        rule, start, stop = self._chart.steps[entry, [USED_RULE, SPAN_START, SPAN_STOP]].tolist()
        fillers = self._fillers(entry)
        inner = [self.order(filler) for filler in fillers]
        words = self._parsed.words.tolist()
        own = [n for n in range(start, stop) if _is_marker(words[n]) and all(n not in places for places in inner)]
        order = []
        for symbol in self._rules.symbols[slice(*self._rules.shapes[rule, [TARGET, TARGET_STOP]])].tolist():
            if symbol <= SECOND_GAP:
                order += inner[symbol]
            elif _is_marker(symbol):
                order.append(own.pop([words[place] for place in own].index(symbol)))
        return order

    def _fillers(self, entry: int) -> list[int]:
        return [filler for filler in self._chart.steps[entry, FILLERS : FILLERS + 2].tolist() if filler >= 0]

    def _parts(self, entry: int) -> Iterator[int]:
        yield entry
        for filler in self._fillers(entry):
            yield from self._parts(filler)

    def derivation(self, entry: int, pairs: Sequence[Pair]) -> Step:
        rule, start, stop = self._chart.steps[entry, [USED_RULE, SPAN_START, SPAN_STOP]].tolist()
        source = "".join(self._parsed.shown[start:stop]).strip()
        codes = (self._parsed.shown[place].strip() for place in self.order(entry))
        text = MARKER.sub(lambda _: next(codes), self.text(entry)).replace(ENDING, "-")
        example = int(self._rules.shapes[rule, EXAMPLE])
        fillers = [self.derivation(filler, pairs) for filler in self._fillers(entry)]
        if example >= 0:
            return Step(source, text, "fragment", (Step(*pairs[example], "stored"), *fillers))
        supports: list[Step] = []
        for filler in fillers:
            supports += filler.supports if filler.kind == "joined" else [filler]
        return Step(source, text, _KINDS[example], tuple(supports))


def _fallbacks(bitext: Bitext, parsed: ParsedInput) -> Iterator[_Fallback]:
    """A way to translate each unit alone, so that every input has a translation, then the two ways to join."""
    lexicon, target = bitext.lexicon, bitext.target
    for place, (word, written) in enumerate(zip(parsed.words.tolist(), parsed.written, strict=True)):
        text = written.strip()
        key_range = [(word << 32) | (END + 1), (word + 1) << 32]  # the word with any target but END
        first, last = np.searchsorted(lexicon.keys, key_range)
        if _is_marker(word) or first == last:
            copy = target.numbers.get(text, len(target.units) + place)
            yield _Fallback(place, COPIED_RULE, [copy], {LENGTH: 1, RULE: 1})
            continue
        forth, back = np.log(lexicon.chances[:, first:last] + FLOOR)
        units = lexicon.keys[first:last] & 0xFFFFFFFF
        usable = [best for best in np.argsort(-forth - back)[:10].tolist() if not _is_marker(units[best])]
        if not usable:
            yield _Fallback(place, COPIED_RULE, [len(target.units) + place], {LENGTH: 1, RULE: 1})
        for best in usable[:2]:
            unit = int(units[best])
            yield _Fallback(place, WORD_RULE, [unit], {LONE: 1, LENGTH: 1, FORWARD: forth[best], BACKWARD: back[best]})
        if text.isupper() and len(text) > 1:  # such as a keyword, which may well stay as it is
            yield _Fallback(
                place,
                COPIED_RULE,
                [target.numbers.get(text, len(target.units) + place)],
                {LONE: 1, LENGTH: 1, BACKWARD: -4},
            )
        if text == text.lower() or place == 0:
            yield _Fallback(place, DROPPED_RULE, [], {DROPPED: 1, BACKWARD: -3 * np.exp(forth.max())})
    yield _Fallback(0, JOINED_RULE, [FIRST_GAP, SECOND_GAP], {STRAIGHT: 1})
    yield _Fallback(0, JOINED_RULE, [SECOND_GAP, FIRST_GAP], {INVERTED: 1})


def _with_fallbacks(rules: Rules, bitext: Bitext, parsed: ParsedInput) -> Rules:
    fallbacks = list(_fallbacks(bitext, parsed))
    shapes = np.zeros((len(fallbacks), COLUMNS), np.int64)
    features = np.zeros((len(fallbacks), WIDTH))
    symbols: list[int] = []
    for row, fallback in enumerate(fallbacks):
        shapes[row, START] = fallback.place
        shapes[row, STOP] = fallback.place + 1
        shapes[row, EXAMPLE] = fallback.kind
        shapes[row, TARGET] = len(rules.symbols) + len(symbols)
        symbols += fallback.target
        shapes[row, TARGET_STOP] = len(rules.symbols) + len(symbols)
        for column, value in fallback.features.items():
            features[row, column] = value
    targets = np.append(rules.symbols, np.array(symbols, np.uint32))
    return Rules(np.vstack([rules.shapes, shapes]), np.vstack([rules.features, features]), targets)


def _is_marker(symbol: int) -> bool:
    return FIRST_MARKER <= symbol < FIRST_MARKER + len(MARKERS)


def _faithful(rules: Rules, words: Symbols, may_invert: bool) -> Rules:
    """The rules that have just the markers of the units that they translate. So every translation has them all."""

    def running_counts(symbols: Symbols) -> Ints:
        """One number holds the count of each kind, in seven bits."""
        kinds = symbols.astype(np.int64) - FIRST_MARKER
        bits = np.where((kinds >= 0) & (kinds < len(MARKERS)), 1 << 7 * kinds.clip(0, len(MARKERS) - 1), 0)
        return np.concatenate([[0], bits.cumsum()])

    in_input, in_rules, shapes = running_counts(words), running_counts(rules.symbols), rules.shapes
    own = in_input[shapes[:, STOP]] - in_input[shapes[:, START]]
    for gap in (INNER, INNER + 2):
        own -= in_input[shapes[:, gap + 1]] - in_input[shapes[:, gap]]
    kept = own == in_rules[shapes[:, TARGET_STOP]] - in_rules[shapes[:, TARGET]]
    if not may_invert:
        has_gaps = rules.features[:, GAPS] + rules.features[:, EDGE_GAPS] > 0
        kept &= ~has_gaps
    kept[-2:] = True  # the two ways to join
    return rules if kept.all() else Rules(shapes[kept], rules.features[kept], rules.symbols)
