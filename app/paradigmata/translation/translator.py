"""Translation by analogy from a bicorpus."""

import copy
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import chain, compress, pairwise
from typing import NamedTuple, Self

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from paradigmata.analogy.text import matching_form
from paradigmata.arrays import Flags, Floats
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.errors import InputError
from paradigmata.parallel import parallel_map
from paradigmata.progress import Progress, silent
from paradigmata.translation import weights
from paradigmata.translation.bitext import Bitext
from paradigmata.translation.cubes import Cubes, translate_by_cubes, translate_by_recursion
from paradigmata.translation.fragments import Assembly, ParsedInput
from paradigmata.translation.inflection import Inflections, are_inflections
from paradigmata.translation.memory import Memory
from paradigmata.translation.ranking import Candidate, signals, weighted
from paradigmata.translation.rules import FEATURES
from paradigmata.translation.suggestions import Method, Pair, Step, Suggestion
from paradigmata.translation.typography import Typography

LONGEST = 60  # units in a piece that is translated whole
NEAR = 0.8  # the likeness from which one example is worth more than translating sentence by sentence
FROM_CUBES = 12
RECASED = 0.9  # the confidence in a stored pair whose source differs only in the case of its first letter

_SENTENCE_END = re.compile(r"(?<=[。？！])(?![。？！」』”])|(?<=[?!؟।]) (?![?!»])|(?<=\w{4}\.) ")


class Proposals(NamedTuple):
    candidates: list[Candidate]
    signals: dict[str, Floats]
    assembly: Assembly


class Translator:
    """Translates with nothing but its pairs.

    >>> pairs = {"I like tea.": "J'aime le thé.", "I like wine.": "J'aime le vin.", "I want tea.": "Je veux le thé."}
    >>> Translator(pairs.items()).translate("I want wine.")[0].text
    'Je veux le vin.'
    """

    def __init__(self, pairs: Iterable[Pair], *, progress: Progress = silent) -> None:
        self.memory = Memory(pairs)
        self._bitext = Bitext.learnt(self.memory.forms, progress)
        self._typography = Typography([target for _, target in self.memory.pairs])
        self._weights = np.array([weights.FRAGMENTS[name] for name in FEATURES], np.float64)
        self._filters: tuple[str, ...] = ()
        self._corpus: IndexedCorpus = self.memory.sources  # those that pass the filters
        self._allowed: Flags = np.ones(len(self.memory.pairs), np.bool_)  # which pairs may serve as examples
        parallel_map(lambda name: getattr(self._bitext, name), ["model", "example_index", "ambiguity"])

    @property
    def nbytes(self) -> int:
        """About how much memory it takes."""
        return 2 * self._corpus.nbytes + 500 * len(self.memory.pairs) + int(self._bitext.model.slots.nbytes)

    def extended(self, pairs: Iterable[Pair]) -> Self:
        """A translator with these pairs too. It is quick to make, since it learns nothing anew."""
        larger = self._with(self.memory.extended(pairs), self._filters)
        if added := larger.memory.forms[len(self.memory.forms) :]:
            larger._bitext = self._bitext.extended(added)
        return larger

    def corrected(self, wrong: Iterable[Pair], right: Iterable[Pair] = ()) -> Self:
        """A translator that no longer uses the wrong ones of its pairs, and puts the right ones first.

        What it has learnt of single words stays as it was.
        """
        changed = self._with(self.memory.corrected(wrong, right), self._filters)
        if not changed._allowed.any():
            raise InputError("There is no pair left to translate with: all of them have been rejected.")
        return changed

    def filtered(self, pattern: str) -> Self:
        """A translator whose cubes and examples are only pairs with a source that passes the filter."""
        if not pattern:
            return self
        part = self._with(self.memory, (*self._filters, pattern))
        if not part._allowed.any():
            raise InputError(f"No stored sentence passes the filter “{pattern}”.")
        return part

    def _with(self, memory: Memory, filters: tuple[str, ...]) -> Self:
        other = copy.copy(self)
        vars(other).pop("_inflections", None)
        other.memory, other._filters = memory, filters
        other._corpus = memory.sources
        other._allowed = np.ones(len(memory.pairs), np.bool_)
        for pattern in filters:
            other._corpus = other._corpus.subset(other._corpus.matching(pattern))
        if filters:
            passing = set(other._corpus.forms)
            other._allowed = np.array([source in passing for source, _ in memory.forms])
        other._allowed[list(memory.withdrawn)] = False
        return other

    def translate(self, sentence: str, limit: int = 5) -> list[Suggestion]:
        """Up to `limit` suggestions, best first. There is always one."""
        form = matching_form(sentence)
        if not form:
            raise InputError("There is nothing to translate: the text is empty.")
        stored = [Suggestion(step.target, 1.0, "stored", 0, step) for step, _ in self.memory.translations(form)]
        if len(stored) >= limit:
            return stored[:limit]
        new = self._new_suggestions(form, limit)
        if stored:  # beside a stored translation, another way of putting it is a guess
            new = [replace(each, confidence=round(each.confidence * 0.7, 3)) for each in new]
        distinct: dict[str, Suggestion] = {}
        for suggestion in stored + new:
            distinct.setdefault(matching_form(suggestion.text), suggestion)
        return list(distinct.values())[:limit]

    def cubes(self, sentence: str) -> Cubes:
        """The sentence's analogies, what their cubes give, and the cubes that give nothing."""
        return translate_by_cubes(sentence, self._corpus, self.memory)

    def _new_suggestions(self, form: str, limit: int) -> list[Suggestion]:
        self._corpus.pack([form])  # refuses a text past the limit
        if self._inflections and " " not in form and (votes := self._inflections.inflect(form)):
            return [self._suggestion(step, share, "word analogy") for step, share in votes]
        if recased := self._recased(form):
            return recased
        parsed, near = self.read(form)
        pieces = self._pieces(form, parsed, near)
        found = self._piecewise(form, pieces) if len(pieces) > 1 else self._ranked(form, parsed, near, limit)
        if found and found[0].likely:
            return found
        nearest = self._nearest(form, near, found[-1].confidence if found else 1)
        is_lost = parsed.is_foreign and not any(suggestion.cubes for suggestion in found)
        return [nearest] if is_lost else [*found[: max(1, limit - 1)], nearest]

    def _recased(self, form: str) -> list[Suggestion]:
        """The stored translations of the input with its first letter in the other case."""
        found = []
        for stored, _ in self.memory.translations(form[0].swapcase() + form[1:]):
            text = self._typography.capitalised(stored.target, form)
            found.append(Suggestion(text, RECASED, "adapted", 0, Step(form, text, "fragment", (stored,))))
        return found

    @cached_property
    def _inflections(self) -> Inflections | None:
        pairs = self.memory.forms
        return Inflections(list(compress(pairs, self._allowed))) if are_inflections(pairs) else None

    def read(self, form: str) -> tuple[ParsedInput, list[str]]:
        """The input as units, with its examples, and the stored sources that are nearest to it."""
        parsed = ParsedInput(self._bitext, form, self._allowed)
        sources = list(dict.fromkeys(self.memory.forms[number][0] for number in parsed.examples[:100].tolist()))
        found = process.extract(form, sources, scorer=Indel.normalized_similarity, limit=9)
        return parsed, [source for source, likeness, _ in found if likeness < 1]

    def _pieces(self, form: str, parsed: ParsedInput, near: list[str]) -> list[str]:
        """The input whole, or else its sentences, or else two halves that meet at a mark if there is one."""
        size = len(parsed.words)
        longest = min(LONGEST, int(150 / self._bitext.growth) + 1)
        sentences = list(filter(None, _SENTENCE_END.split(form)))
        has_near = bool(near) and Indel.normalized_similarity(form, near[0]) > NEAR
        if size <= longest and has_near and not all(map(self.memory.translations, sentences)):
            return [form]
        if len(sentences) > 1 or size <= longest:
            return sentences

        def cost(cut: int) -> float:
            is_at_mark = parsed.written[cut - 1] in ",;:、，"
            return abs(cut - size / 2) + (0 if is_at_mark else size / 3)

        cut = min(range(1, size), key=cost)
        return ["".join(parsed.written[i:j]).strip() for i, j in pairwise([0, cut, size])]

    def _piecewise(self, form: str, pieces: list[str]) -> list[Suggestion]:
        parts = [self.translate(piece, 1)[0] for piece in pieces]
        text = self._bitext.target.separator.join(part.text for part in parts)
        confidence = np.average([part.confidence for part in parts], weights=list(map(len, pieces)))
        step = Step(form, text, "joined", tuple(part.derivation for part in parts))
        return [Suggestion(text, round(float(confidence), 3), "fragments", 0, step)]

    def propose(self, form: str, parsed: ParsedInput, near: list[str]) -> Proposals:
        """What each method makes of one sentence, and what speaks for each translation."""
        assembly = Assembly(self._bitext, parsed, self._weights)
        pool: dict[str, Candidate] = {}
        for entry in assembly.entries:
            text = self._typography.capitalised(assembly.text(entry), form)
            pool.setdefault(text, Candidate(text, entry))
        results = self.cubes(form).results
        for result in results[:FROM_CUBES]:
            pool.setdefault(result.step.target, Candidate(result.step.target))
        for result in results:
            if result.step.target in pool:
                pool[result.step.target].cube = result
        if not results and not parsed.unknown.any():
            for result in translate_by_recursion(form, near, self._corpus, self.memory)[:FROM_CUBES]:
                pool.setdefault(result.step.target, Candidate(result.step.target)).recursion = result
        candidates = [candidate for text, candidate in pool.items() if text]
        return Proposals(
            candidates, signals(candidates, parsed, assembly, self._bitext) if candidates else {}, assembly
        )

    def _ranked(self, form: str, parsed: ParsedInput, near: list[str], limit: int) -> list[Suggestion]:
        candidates, values, assembly = self.propose(form, parsed, near)
        if not candidates:
            return []
        scores = weighted(values, weights.RANKING)
        # With few pairs the links are guesses, while a cube is as sound as ever.
        scores += values["cube share"] * 2000 / (len(self.memory.pairs) + 20)
        order = np.argsort(-scores, kind="stable")[:limit]
        pair_count = len(self.memory.pairs)
        trust = np.where(values["from a cube"], 1, pair_count / (pair_count + 50))
        chances = trust / (1 + np.exp(-weighted(values, weights.CONFIDENCE)))
        confidences = np.minimum.accumulate(chances[order])  # so that none is surer than one that is ranked above it
        found = []
        for number, confidence in zip(order.tolist(), confidences.tolist(), strict=True):
            candidate = candidates[number]
            if result := candidate.cube or candidate.recursion:
                found.append(
                    self._suggestion(result.step, confidence, "cube" if candidate.cube else "recursion", result.cubes)
                )
            elif candidate.entry is not None:
                step = assembly.derivation(candidate.entry, self.memory.pairs)._replace(target=candidate.text)
                found.append(self._suggestion(step, confidence, "adapted" if step.kind == "fragment" else "fragments"))
        return found

    def _suggestion(self, step: Step, confidence: float, method: Method, cubes: int = 0) -> Suggestion:
        text = self._typography.typeset(step.target)
        return Suggestion(text, round(confidence, 3), method, cubes, step._replace(target=text))

    def _nearest(self, form: str, near: list[str], ceiling: float) -> Suggestion:
        others = near or self._corpus.nearest(form, 1 + len(self.memory.bare_sources))
        source = next(filter(self.memory.translations, chain(others, self._corpus.sentences)))
        stored = self.memory.translations(source)[0][0]
        confidence = min(ceiling, 0.6 * Indel.normalized_similarity(form, matching_form(source)) ** 2)
        return Suggestion(
            stored.target, round(confidence, 3), "nearest", 0, Step(form, stored.target, "nearest", (stored,))
        )
