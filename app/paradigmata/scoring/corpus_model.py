"""What a corpus says of a new text, before any verdict is heard."""

import copy
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from paradigmata.analogy.symbols import Strings, pack, unpack
from paradigmata.analogy.text import matching_form
from paradigmata.arrays import Flags, Floats
from paradigmata.corpus.hashing import hash_table, hashes_of, places_in
from paradigmata.parallel import parallel_map, spans
from paradigmata.scoring.evidence import Evidence, evidence_for
from paradigmata.scoring.forms import FormSignals, fitted_network, pooled, traits
from paradigmata.scoring.language_model import LanguageModel
from paradigmata.scoring.lessons import Marks, joined, marks_of
from paradigmata.scoring.paradigm_model import ParadigmModel
from paradigmata.scoring.precedents import ALL, CONVERSE, STEM
from paradigmata.scoring.sentences import sentence_odds, sentence_signals
from paradigmata.scoring.trial import Trial, tried

MOST_SYMBOLS = 4_000_000  # precedents are looked for in the shortest sentences, up to so much text
MOST_AMENDED = 30_000  # entries. A larger list is too slow to sort again after each verdict.
UNSUPPORTED = -0.5  # the most log odds of a form that has no precedent
UNRELATED = -4.0  # the log odds of a text that begins and ends like nothing in the corpus
AT_ONCE = 128  # texts, whose signals then stay in the processor's cache


class Reading(NamedTuple):
    """Of some texts."""

    log_odds: Floats
    in_reference: Flags
    marks: Marks


def joined_readings(parts: Sequence[Reading]) -> Reading:
    log_odds, in_reference, marks = zip(*parts, strict=True)
    return Reading(np.concatenate(log_odds), np.concatenate(in_reference), joined(marks))


class CorpusModel:
    def __init__(self, sentences: Sequence[str], reference: Sequence[str] = ()) -> None:
        """No two of the sentences and the reference's may have the same matching form."""
        every = [*sentences, *reference]
        self.size = len(every)
        self._remembered: dict[str, Reading] = {}
        self._reference = pack(reference)
        self._reference_table = hash_table(hashes_of(self._reference))

        def learn_paradigms() -> None:
            self.paradigms = ParadigmModel(_within_limit(sentences, reference))
            self.trial: Trial = tried(self.paradigms)

        def learn_words() -> None:
            self.language_model = LanguageModel(every)

        parallel_map(lambda learn: learn(), [learn_words, learn_paradigms])

    @property
    def nbytes(self) -> int:
        return self.language_model.nbytes + self.paradigms.nbytes + self._reference.symbols.nbytes

    def amended(self, added: Collection[str], removed: Collection[str]) -> Self:
        """With these matching forms among the precedents or not, if it is a short list of forms.

        There each form is a precedent that the others need. The word statistics and the trial stay as they are.
        """
        if not self.trial.is_paradigmatic or self.size > MOST_AMENDED:
            return self
        other = copy.copy(self)
        other._remembered = {}
        forms = dict.fromkeys([*unpack(self.paradigms.orders.strings.symbols), *added])
        other.paradigms = ParadigmModel([form for form in forms if form not in removed])
        return other

    def read(self, texts: Sequence[str], seed: str | None = None) -> Reading:
        """A `seed` is a sentence that the corpus lacks and the user vouches for."""
        model = self.knowing(seed)
        parts = parallel_map(lambda part: model._read(texts[part], seed), spans(len(texts), AT_ONCE) or [slice(0)])
        return parts[0] if len(parts) == 1 else joined_readings(parts)

    def knowing(self, seed: str | None) -> Self:
        return self if seed is None else self.amended([matching_form(seed)], ())

    def _read(self, texts: Sequence[str], seed: str | None) -> Reading:
        strings = pack(texts)
        found, signals = self.paradigms.read(strings)
        log_odds = self.weighed(signals, self.of_words(strings, seed))
        if self.trial.is_paradigmatic:
            has_precedent = found.neighbours[:, :, [ALL + 1, CONVERSE + 1]].any(axis=(1, 2))
            log_odds = np.where(has_precedent, log_odds, np.minimum(log_odds, UNSUPPORTED))
        log_odds[~found.neighbours[:, :, STEM].any(axis=1)] = UNRELATED
        in_reference = places_in(self._reference, self._reference_table, strings) >= 0
        return Reading(log_odds, in_reference, marks_of(strings, found.neighbours, self.paradigms.orders.table.hashes))

    def read_remembering(self, texts: Sequence[str]) -> Reading:
        """The same, but quick if most of the texts were in the last such call, as those that are judged will be."""
        known = self._remembered
        new = [text for text in texts if text not in known]
        log_odds, in_reference, (counts, slots, strengths) = self.read(new)
        ends = counts.cumsum().tolist()
        fresh = {}
        for number, (start, end) in enumerate(pairwise([0, *ends])):
            own = slice(number, number + 1)
            marks = Marks(counts[own], slots[start:end], strengths[start:end])
            fresh[new[number]] = Reading(log_odds[own], in_reference[own], marks)
        self._remembered = readings = {text: known.get(text) or fresh[text] for text in texts}
        return joined_readings([readings[text] for text in texts])

    def of_words(self, texts: Strings, seed: str | None = None) -> Evidence:
        return {} if self.trial.is_paradigmatic else evidence_for(self.language_model, texts, seed)

    def weighed(self, signals: FormSignals, of_words: Evidence) -> Floats:
        """The log odds that the evidence gives."""
        together = pooled(fitted_network("form"), signals)
        as_forms = self.trial.calibration.log_odds(traits(fitted_network("form"), together).astype(np.float64))
        if self.trial.is_paradigmatic:
            return as_forms
        every_signal = sentence_signals(together, as_forms, of_words, self.size, self.trial.density)
        return sentence_odds(fitted_network("sentence"), every_signal).astype(np.float64)


def _within_limit(sentences: Sequence[str], reference: Sequence[str]) -> Sequence[str]:
    """The corpus's own sentences come before those of the reference."""
    every = [*sentences, *reference]
    lengths = np.fromiter(map(len, every), np.int64, len(every)) + 1
    if lengths.sum() <= MOST_SYMBOLS:
        return every
    order = np.lexsort((lengths, np.arange(len(every)) >= len(sentences)))
    return [every[number] for number in order[lengths[order].cumsum() <= MOST_SYMBOLS].tolist()]
