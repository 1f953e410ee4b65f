"""The new translations of one sentence: what each method proposes, ranked, with the input's codes put back."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from paradigmata.analogy.words import words_of
from paradigmata.arrays import Flags, Floats
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.translation import weights
from paradigmata.translation.alignment import chances_of
from paradigmata.translation.bitext import LEAST_TO_DIVIDE, Bitext
from paradigmata.translation.calibration import Calibration
from paradigmata.translation.codes import MARKER, OPENING, Masked, codes_in
from paradigmata.translation.cubes import CubeResult, translate_by_cubes, translate_by_recursion
from paradigmata.translation.fragments import Assembly, ParsedInput
from paradigmata.translation.memory import Memory
from paradigmata.translation.numbers import NumberStyle
from paradigmata.translation.ranking import Candidate, signals, weighted
from paradigmata.translation.restoring import restored
from paradigmata.translation.rules import FEATURES
from paradigmata.translation.segmenting import ENDING
from paradigmata.translation.suggestions import DOUBTFUL, Method, Step, Suggestion
from paradigmata.translation.typography import Typography

FROM_CUBES = 12
CALLED_FOR = 0.1  # the least chance of a number given a word
HANDICAP = 8  # a translation with a word unaccounted for loses to any whole one that is not far worse
PROVING_CUBES, PROVING_SHARE = 4, 0.3
FRAGMENT_WEIGHTS = np.array([weights.FRAGMENTS[name] for name in FEATURES], np.float64)


class Proposals(NamedTuple):
    candidates: list[Candidate]
    signals: dict[str, Floats]
    assembly: Assembly


@dataclass(frozen=True)
class Search:
    memory: Memory
    bitext: Bitext
    typography: Typography
    numbers: NumberStyle
    calibration: Calibration
    corpus: IndexedCorpus  # the patterns that may serve in cubes
    allowed: Flags  # the pairs that may serve as examples

    def read(self, source: Masked) -> tuple[ParsedInput, list[str]]:
        """The input as units, with its examples, and the stored patterns that are nearest to it."""
        allowed = self.allowed
        if len(source.codes) > 1 and self.memory.orders:  # their fragments could set a number in another's place
            allowed = allowed.copy()
            allowed[list(self.memory.orders)] = False
        parsed = ParsedInput(self.bitext, source, allowed)
        sources = list(dict.fromkeys(self.memory.masked[number][0] for number in parsed.examples[:100].tolist()))
        found = process.extract(source.form, sources, scorer=Indel.normalized_similarity, limit=9)
        return parsed, [pattern for pattern, likeness, _ in found if likeness < 1]

    def propose(self, parsed: ParsedInput, near: list[str], *, may_invert: bool = True) -> Proposals:
        """What each method makes of one sentence, and what speaks for each translation."""
        form = parsed.masked.form
        assembly = Assembly(self.bitext, parsed, FRAGMENT_WEIGHTS, may_invert=may_invert)
        pool: dict[str, Candidate] = {}
        for entry in assembly.entries:
            text = self.typography.capitalised(assembly.text(entry), form)
            if text and ENDING not in text:
                pool.setdefault(text, Candidate(text, entry))
        results = translate_by_cubes(form, self.corpus, self.memory).results
        for rank, (text, result) in enumerate(self._sound(results, parsed)):
            if rank < FROM_CUBES or text in pool:
                candidate = pool.setdefault(text, Candidate(text))
                candidate.cube = candidate.cube or result
        if not results and not parsed.unknown.any():
            results = translate_by_recursion(form, near, self.corpus, self.memory)[:FROM_CUBES]
            for text, result in self._sound(results, parsed):
                pool.setdefault(text, Candidate(text)).recursion = result
        candidates = list(pool.values())
        return Proposals(candidates, signals(candidates, parsed, assembly, self.bitext) if candidates else {}, assembly)

    def _sound(self, results: list[CubeResult], parsed: ParsedInput) -> Iterator[tuple[str, CubeResult]]:
        """Cubes work on letters, so they can make up words, and lose track of which number is which."""
        source, target = parsed.masked, self.bitext.target
        most_alike = max(Counter(code.marker for code in source.codes).values(), default=0)
        # A new word can be right only where the corpus cannot be expected to have every form.
        may_coin = target.stems or len(self.memory.pairs) < LEAST_TO_DIVIDE or parsed.unknown.any()
        own_words = set(words_of(source.form))
        for result in results[: 10 * FROM_CUBES]:
            text = self.typography.capitalised(result.step.target, source.form)
            if source.in_order(text) is None or (most_alike > 1 and not self._keeps_order(result.step, source)):
                continue
            words = [word for word in words_of(text) if word[0].isalpha() and word not in own_words]
            is_garbled = any(word[1:] != word[1:].lower() and word not in target.numbers for word in words)
            if not is_garbled and (may_coin or target.words.issuperset(map(target.casing.lower, words))):
                yield text, result

    def _keeps_order(self, cube: Step, source: Masked) -> bool:
        if any(term.kind != "stored" or self.memory.number_of(term) in self.memory.orders for term in cube.supports):
            return False
        return any(MARKER.findall(term.source) == MARKER.findall(source.form) for term in cube.supports)

    def ranked(self, parsed: ParsedInput, near: list[str], limit: int) -> list[Suggestion]:
        found = self._ranked(parsed, self.propose(parsed, near), limit)
        if not found and parsed.masked.codes:  # each would break a code, so try the words in the input's own order
            return self._ranked(parsed, self.propose(parsed, near, may_invert=False), limit)
        return found

    def _ranked(self, parsed: ParsedInput, proposals: Proposals, limit: int) -> list[Suggestion]:
        candidates, values, assembly = proposals
        if not candidates:
            return []
        pair_count = len(self.memory.pairs)
        # With few pairs the links are guesses, while a cube is as sound as ever.
        scores = weighted(values, weights.RANKING) + values["cube share"] * 2000 / (pair_count + 20)
        confidences = self.calibration.confidences(weighted(values, weights.CONFIDENCE))
        is_lacking = values["faults"] + values["surprising"] > 0
        # Many cubes that agree show that the corpus treats the difference as one of wording: tu and vous, say.
        cubes = np.array([candidate.cube.cubes if candidate.cube else 0 for candidate in candidates])
        is_unproven = (cubes < PROVING_CUBES) | (values["cube share"] < PROVING_SHARE)
        is_suspect = is_unproven & (is_lacking | (values["unchanged"] > 0))
        is_doubtful = is_suspect | (values["new words"] + values["unpaired marks"] > 0)
        found: list[Suggestion] = []
        for number in np.argsort(HANDICAP * is_lacking - scores, kind="stable").tolist():
            # None is surer than one that is ranked above it.
            ceilings = [*(each.confidence for each in found[-1:]), DOUBTFUL if is_doubtful[number] else 1]
            confidence = min(float(confidences[number]), *ceilings)
            if suggestion := self._suggestion(candidates[number], confidence, parsed, assembly):
                found.append(suggestion)
                if len(found) == limit:
                    break
        return found

    def _suggestion(
        self, candidate: Candidate, confidence: float, parsed: ParsedInput, assembly: Assembly
    ) -> Suggestion | None:
        source = parsed.masked
        result = candidate.cube or candidate.recursion
        if candidate.entry is not None:
            if OPENING in source.form and not result and not assembly.keeps_tags_in_place(candidate.entry):
                return None
            order = [parsed.marker_places.index(place) for place in assembly.order(candidate.entry)]
        else:
            order = source.in_order(candidate.text) or []
        text = self.written(candidate.text, order, source, self._numbers_called_for(candidate.text, parsed))
        if text is None:
            return None
        method: Method
        if result:
            step, method = self.shown(result.step, source), "cube" if candidate.cube else "recursion"
        else:
            step = assembly.derivation(candidate.entry or 0, self.memory.pairs)
            method = "adapted" if step.kind == "fragment" else "fragments"
        strange = (parsed.written[place].strip() for place in np.flatnonzero(parsed.unknown).tolist())
        own = set(map(str.lower, words_of(candidate.text)))
        unknown = tuple(dict.fromkeys(word for word in strange if word[0].isalpha() and word.lower() in own))
        if any(map(str.islower, unknown)):  # a name may stay as it is, but a plain word is not translated
            confidence = min(confidence, DOUBTFUL)
        step = step._replace(source="".join(parsed.shown).strip(), target=text)
        return Suggestion(text, round(confidence, 3), method, result.cubes if result else 0, step, unknown)

    def written(
        self, pattern: str, order: list[int], source: Masked, other_numbers: Collection[str] = ()
    ) -> str | None:
        return restored(self.typography.typeset(pattern), order, source, self.numbers, other_numbers)

    def _numbers_called_for(self, text: str, parsed: ParsedInput) -> set[str]:
        """A word may be translated by a number, as March is in Japanese."""
        target = self.bitext.target
        found = set()
        for code in codes_in(MARKER.sub(" ", text), joined=False):
            if code.text in target.numbers:
                keys = (parsed.words.astype(np.int64) << 32) | target.numbers[code.text]
                if chances_of(self.bitext.lexicon, keys)[0].max() > CALLED_FOR:
                    found |= {code.key, code.text}
        return found

    def shown(self, step: Step, source: Masked) -> Step:
        """A derivation with stored pairs in place of their patterns."""
        if step.kind == "stored":
            return Step(*self.memory.pairs[self.memory.number_of(step)], "stored")
        codes = {code.marker: code.text for code in reversed(source.codes)}
        own, translated = (MARKER.sub(lambda match: codes.get(match[0], "…"), side) for side in step[:2])
        return Step(own, translated, step.kind, tuple(self.shown(support, source) for support in step.supports))
