"""Translation by analogy from a bicorpus."""

import copy
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain, compress, pairwise, product
from typing import Self

import numpy as np
from rapidfuzz.distance import Indel

from paradigmata.analogy.text import MAX_SYMBOLS, matching_form
from paradigmata.corpus.filters import matching_lines
from paradigmata.errors import InputError, LimitError
from paradigmata.parallel import parallel_map
from paradigmata.progress import Progress, silent
from paradigmata.translation.bitext import Bitext
from paradigmata.translation.calibration import Calibration, Trial, rightness, split_for_trial
from paradigmata.translation.casing import Casing
from paradigmata.translation.codes import MARKER, NAME, Masked, codes_in, masked, placeholders_of
from paradigmata.translation.cubes import Cubes, translate_by_cubes
from paradigmata.translation.fragments import ParsedInput
from paradigmata.translation.inflection import Inflections, are_inflections
from paradigmata.translation.layout import edges_of, layout_of
from paradigmata.translation.memory import Memory, checked_pairs
from paradigmata.translation.numbers import NumberStyle
from paradigmata.translation.search import Search
from paradigmata.translation.suggestions import DOUBTFUL, Pair, Step, Suggestion
from paradigmata.translation.typography import Typography

LONGEST = 60  # units in a piece that is translated whole
NEAR = 0.8  # the likeness from which one example is worth more than translating sentence by sentence
ALIKE = 0.9  # the confidence in a stored pair that differs only in its codes or the case of its first letter
RELEARNT = 20_000  # pairs; a smaller memory is learnt again after its trial, since it can spare none

_LABEL_ENDINGS = ("", ":", "…", "...")
_SENTENCE_END = re.compile(r"(?<=[。？！])(?![。？！」』”])|(?<=[?!؟।]) (?![?!»])|(?<=\w{4}\.) ")


class Translator:
    """Translates with nothing but its pairs. The tags of their languages are optional hints.

    >>> pairs = {"I like tea.": "J'aime le thé.", "I like wine.": "J'aime le vin.", "I want tea.": "Je veux le thé."}
    >>> Translator(pairs.items()).translate("I want wine.")[0].text
    'Je veux le vin.'
    """

    _search: Search

    def __init__(
        self,
        pairs: Iterable[Pair],
        source: str | None = None,
        target: str | None = None,
        *,
        progress: Progress = silent,
    ) -> None:
        self.source, self.target = source, target
        self._filters: tuple[str, ...] = ()
        every = checked_pairs(pairs)
        kept, held_out = split_for_trial(every)
        self._learn(kept, progress)
        progress("Trying it on some of its own pairs")
        calibration = self._tried_on(held_out)
        if len(every) >= RELEARNT:
            self._search = self._extended(held_out, 1)._search
        elif held_out:
            self._learn(every, progress)
        self._search = replace(self._search, calibration=calibration)
        vars(self).pop("_inflections", None)

    def _learn(self, pairs: Sequence[Pair], progress: Progress) -> None:
        memory = Memory(pairs)
        casing = Casing.of([target for _, target in memory.forms], self.target)
        bitext = Bitext.learnt(memory.masked, casing, progress)
        parallel_map(
            lambda name: getattr(bitext, name), ["model", "example_index", "ambiguity", "ties", "expectations"]
        )
        typography, numbers = Typography(memory.pairs, memory.masked, casing), NumberStyle(memory.numbers_written)
        everything = np.ones(len(memory.pairs), np.bool_)
        self._search = Search(memory, bitext, typography, numbers, Calibration(), memory.sources, everything)

    def _tried_on(self, pairs: Sequence[Pair]) -> Calibration:
        references: dict[str, list[str]] = {}
        for source, target in pairs:
            references.setdefault(matching_form(source), []).append(target)
        answers = parallel_map(lambda source: self.translate(source, 1)[0], list(references))
        trials = [
            Trial(math.log(answer.confidence / (1 - answer.confidence)), rightness(answer.text, own))
            for answer, own in zip(answers, references.values(), strict=True)
            if answer.confidence not in (0, DOUBTFUL, ALIKE, 1)  # those were set by a rule, and not by the weights
        ]
        return Calibration.fitted(trials, len(references), is_consistent=self.memory.is_consistent)

    @property
    def memory(self) -> Memory:
        return self._search.memory

    @property
    def nbytes(self) -> int:
        """About how much memory it takes."""
        return (
            2 * self._search.corpus.nbytes + 500 * len(self.memory.pairs) + int(self._search.bitext.model.slots.nbytes)
        )

    def extended(self, pairs: Iterable[Pair]) -> Self:
        """A translator with these pairs too. It is quick to make, since it learns nothing anew."""
        return self._extended(pairs, 1.5)  # what a reviewer chose counts a little more than what was read once

    def _extended(self, pairs: Iterable[Pair], weight: float) -> Self:
        larger = self._with(self.memory.extended(checked_pairs(pairs), weight), self._filters)
        if added := larger.memory.masked[len(self.memory.masked) :]:
            larger._search = replace(larger._search, bitext=self._search.bitext.extended(added))
        return larger

    def corrected(self, wrong: Iterable[Pair], right: Iterable[Pair] = ()) -> Self:
        """A translator that no longer uses the wrong ones of its pairs, and puts the right ones first.

        What it has learnt of single words stays as it was.
        """
        changed = self._with(self.memory.corrected(wrong, right), self._filters)
        if not changed._search.allowed.any():
            raise InputError("There is no pair left to translate with: all of them have been rejected.")
        return changed

    def filtered(self, pattern: str) -> Self:
        """A translator whose cubes and examples are only pairs with a source that passes the filter."""
        if not pattern:
            return self
        part = self._with(self.memory, (*self._filters, pattern))
        if not part._search.allowed.any():
            raise InputError(f"No stored sentence passes the filter “{pattern}”.")
        return part

    def _with(self, memory: Memory, filters: tuple[str, ...]) -> Self:
        corpus, allowed = memory.sources, np.ones(len(memory.pairs), np.bool_)
        if filters:
            lines = "".join(source + "\n" for source, _ in memory.forms).encode(errors="surrogatepass")
            for pattern in filters:
                allowed &= np.isin(np.arange(len(allowed)), matching_lines(pattern, lines))
            passing = {source for source, _ in compress(memory.masked, allowed)}
            corpus = corpus.subset(np.flatnonzero([form in passing for form in corpus.forms]))
        allowed[list(memory.withdrawn)] = False
        other = copy.copy(self)
        vars(other).pop("_inflections", None)
        other._search, other._filters = replace(self._search, memory=memory, corpus=corpus, allowed=allowed), filters
        return other

    def translate(self, sentence: str, limit: int = 5) -> list[Suggestion]:
        """Up to `limit` suggestions, best first. There is always one, though it may be the input, untranslated."""
        form = matching_form(sentence)
        if not form:
            raise InputError("There is nothing to translate: the text is empty.")
        if len(form) > MAX_SYMBOLS:
            raise LimitError(f"“{form[:30]}…” has {len(form):,} symbols, and the limit is {MAX_SYMBOLS:,}.")
        before, after = edges_of(sentence)
        stored = [replace(each, text=before + each.text + after) for each in self._stored(form)]
        if len(stored) >= limit:
            return stored[:limit]
        layout = layout_of(sentence)
        if len(layout.parts) == 1:
            inner = matching_form(layout.parts[0]) or form
            within = [
                replace(each, confidence=ALIKE, method="adapted") for each in self._stored(inner) if inner != form
            ]
            found = within or self._new_suggestions(inner, limit)
            new = [replace(each, text=layout.filled([each.text])) for each in found]
        else:
            parts = [self._best(part) for part in layout.parts]
            new = [_joined(form, layout.filled([part.text for part in parts]), parts)]
        if stored:  # beside a stored translation, another way of putting it is a guess
            new = [replace(each, confidence=round(each.confidence * DOUBTFUL, 3)) for each in new if each.confidence]
        distinct: dict[str, Suggestion] = {}
        for suggestion in stored + new:
            distinct.setdefault(matching_form(suggestion.text), suggestion)
        return list(distinct.values())[:limit]

    def cubes(self, sentence: str) -> Cubes:
        """The sentence's analogies, what their cubes give, and the cubes that give nothing."""
        source, search = masked(matching_form(sentence)), self._search
        results, failed, analogies = translate_by_cubes(source.form, search.corpus, self.memory)

        @cache
        def stored(pattern: str) -> str:
            return self.memory.pairs[self.memory.alike(pattern)[0][0]][0]

        shown = cache(lambda step: search.shown(step, source))
        return Cubes(
            [replace(result, step=shown(result.step)) for result in results],
            [tuple(map(shown, terms)) for terms in failed],
            [(stored(b), stored(c), stored(d)) for b, c, d in analogies],
        )

    def _stored(self, form: str) -> list[Suggestion]:
        """Without any that would leave a program short of a placeholder."""
        steps = (step for step, _ in self.memory.translations(form))
        sound = (step for step in steps if placeholders_of(step.target) == placeholders_of(form))
        return [Suggestion(step.target, 1.0, "stored", 0, step) for step in sound]

    def _best(self, text: str) -> Suggestion:
        form = matching_form(text)
        return (self._stored(form) or self._new_suggestions(form, 1))[0] if form else _copied(text)

    def _new_suggestions(self, form: str, limit: int) -> list[Suggestion]:
        source, search = masked(form), self._search
        if self._inflections and " " not in form and not source.codes and (votes := self._inflections.inflect(form)):
            ceiling = search.calibration.ceiling
            return [
                Suggestion(step.target, round(min(share, ceiling), 3), "word analogy", 0, step) for step, share in votes
            ]
        if not any(map(str.isalpha, source.form)):
            text = search.written(source.form, list(range(len(source.codes))), source) or form
            # Alone, a name such as file_name may well be meant for translation.
            confidence = (
                DOUBTFUL if any(code.marker == NAME and code.text[0].isalpha() for code in source.codes) else ALIKE
            )
            return [replace(_copied(form), text=text, confidence=min(confidence, search.calibration.ceiling))]
        if (source.form != form or not self.memory.translations(form)) and (alike := self._alike(form, source)):
            return alike
        parsed, near = search.read(source)
        pieces = self._pieces(parsed, near)
        if len(pieces) > 1:
            parts = list(map(self._best, pieces))
            found = [_joined(form, search.bitext.target.separator.join(part.text for part in parts), parts)]
        else:
            found = search.ranked(parsed, near, limit)
        if not found or (parsed.is_foreign and not any(suggestion.cubes for suggestion in found)):
            return [_untranslated(form, parsed)]
        if found[0].likely or limit == 1:
            return found
        nearest = self._nearest(form, source, near, found[-1].confidence)
        return [*found[: limit - len(nearest)], *nearest]

    def _alike(self, form: str, source: Masked) -> list[Suggestion]:
        """Stored pairs that differ from the input only in their codes, their capitals, or a label's colon or dots."""
        own = source.form
        spellings = dict.fromkeys([own, own[0].swapcase() + own[1:], own.capitalize(), own.title(), own.lower()])
        found: list[Suggestion] = []
        for ending, spelling in product(_LABEL_ENDINGS if own[-1].isalpha() else [""], spellings):
            for number, share in () if found else self.memory.alike(spelling + ending):
                if suggestion := self._reused(number, form, source, trims=bool(ending)):
                    # Where the stored pairs disagree, the rarer ways are less sure.
                    found.append(replace(suggestion, confidence=ALIKE if not found else round(ALIKE * share, 3)))
        return found

    def _reused(self, number: int, form: str, source: Masked, *, trims: bool = False) -> Suggestion | None:
        """A stored translation, with the input's codes in place of its own."""
        own, target = self.memory.masked[number]
        target = (target.rstrip(" :：.…") or target) if trims else target
        order = source.in_order(target)
        if order is None or MARKER.findall(own) != MARKER.findall(source.form):
            return None
        if own[:1].isupper() != source.form[:1].isupper():
            target = self._search.typography.capitalised(target, source.form)
        # What its translator added belongs to it, unless it could be a number of the source in other words.
        added = {key for code in codes_in(MARKER.sub(" ", target), joined=False) for key in (code.key, code.text)}
        added -= set(placeholders_of(target))
        text = self._search.written(
            target, self.memory.orders.get(number, order), source, () if source.codes else added
        )
        step = Step(form, text or "", "fragment", (Step(*self.memory.pairs[number], "stored"),))
        return None if text is None else Suggestion(text, ALIKE, "adapted", 0, step)

    @cached_property
    def _inflections(self) -> Inflections | None:
        pairs = self.memory.forms
        return Inflections(list(compress(pairs, self._search.allowed))) if are_inflections(pairs) else None

    def _pieces(self, parsed: ParsedInput, near: list[str]) -> list[str]:
        """The input whole, or else its sentences, or else two halves that meet at a mark if there is one."""
        form, size = parsed.masked.form, len(parsed.words)
        longest = min(LONGEST, int(150 / self._search.bitext.growth) + 1)
        codes = iter(parsed.masked.codes)
        sentences = [MARKER.sub(lambda _: next(codes).text, each) for each in _SENTENCE_END.split(form) if each]
        has_near = bool(near) and Indel.normalized_similarity(form, near[0]) > NEAR
        if size <= longest and (
            parsed.masked.access_key or (has_near and not all(map(self.memory.translations, sentences)))
        ):
            return [form]
        if len(sentences) > 1 or size <= longest:
            return sentences

        def cost(cut: int) -> float:
            is_at_mark = parsed.written[cut - 1] in ",;:、，"
            is_at_space = parsed.written[cut].startswith(" ")
            return abs(cut - size / 2) + (0 if is_at_mark else size / 3) + (0 if is_at_space else size / 10)

        cut = min(range(1, size), key=cost)
        return ["".join(parsed.shown[i:j]).strip() for i, j in pairwise([0, cut, size])]

    def _nearest(self, form: str, source: Masked, near: list[str], ceiling: float) -> list[Suggestion]:
        """The translation of the nearest stored sentence, if the input's codes fit into it."""
        for pattern in near[:1]:
            for number, _ in self.memory.alike(pattern)[:1]:
                if reused := self._reused(number, form, source):
                    confidence = min(ceiling, 0.6 * Indel.normalized_similarity(source.form, pattern) ** 2)
                    step = reused.derivation._replace(kind="nearest")
                    return [Suggestion(reused.text, round(confidence, 3), "nearest", 0, step)]
        return []


def _copied(form: str) -> Suggestion:
    return Suggestion(form, ALIKE, "copied", 0, Step(form, form, "copied"))


def _untranslated(form: str, parsed: ParsedInput) -> Suggestion:
    unknown = (word.strip() for word in compress(parsed.written, parsed.unknown))
    words = tuple(dict.fromkeys(word for word in unknown if word[0].isalpha()))
    return Suggestion(form, 0.0, "untranslated", 0, Step(form, form, "copied"), words)


def _joined(form: str, text: str, parts: list[Suggestion]) -> Suggestion:
    """It is likely only if each of its parts is."""
    worded = [part for part in parts if part.method != "copied"]
    unknown = tuple(dict.fromkeys(chain.from_iterable(part.unknown for part in parts)))
    step = Step(form, text, "joined", tuple(part.derivation for part in parts))
    if not worded:
        return replace(_copied(form), text=text)
    if all(part.method == "untranslated" for part in worded):
        return Suggestion(text, 0.0, "untranslated", 0, step, unknown)
    mean = np.average([part.confidence for part in worded], weights=[len(part.text) for part in worded])
    confidence = min(float(mean), ALIKE if all(part.likely for part in worded) else DOUBTFUL)
    return Suggestion(text, round(confidence, 3), "fragments", 0, step, unknown)
