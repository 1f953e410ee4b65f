"""The one scorer: the chance that a generated sentence is right, from what the corpus and its reviewers say."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from paradigmata.analogy.text import matching_form
from paradigmata.arrays import Floats, Singles
from paradigmata.scoring.calibration import chances
from paradigmata.scoring.corpus_model import CorpusModel, Reading
from paradigmata.scoring.language_model import LanguageModel
from paradigmata.scoring.lessons import SLOTS, learnt, shifts
from paradigmata.scoring.trial import LIKELY_FORM, LIKELY_SENTENCE

VOUCHED_FOR, VOUCHED_FOR_AMONG_FEW, FEW_LINES = 0.99, 0.9, 20
MOST_VERDICTS = 2000  # the latest
DOUBTED_ENTRIES = 6  # every corpus is supposed to have these, so that a few lines can never give certainty


class Scorer:
    def __init__(self, model: CorpusModel, verdicts: Mapping[str, bool] = frozendict()) -> None:
        """The verdicts say whether some matching forms are right, the oldest first."""
        self._unamended = model
        self.verdicts = verdicts

    def taught(self, verdicts: Mapping[str, bool]) -> Scorer:
        earlier = {form: is_right for form, is_right in self.verdicts.items() if form not in verdicts}
        return Scorer(self._unamended, earlier | dict(verdicts)) if verdicts else self

    @cached_property
    def model(self) -> CorpusModel:
        accepted = [form for form, is_right in self.verdicts.items() if is_right]
        return self._unamended.amended(accepted, self.verdicts.keys() - accepted) if self.verdicts else self._unamended

    @property
    def language_model(self) -> LanguageModel:
        return self._unamended.language_model

    @property
    def is_paradigmatic(self) -> bool:
        return self._unamended.trial.is_paradigmatic

    @property
    def threshold(self) -> float:
        """The confidence from which a sentence is likely."""
        return LIKELY_FORM if self.is_paradigmatic else LIKELY_SENTENCE

    @cached_property
    def ceiling(self) -> float:
        """The most confidence that this corpus can support."""
        size, trial = self._unamended.size + len(self.verdicts), self._unamended.trial
        recovered = trial.recovered + sum(self.verdicts.values())
        return min(size / (size + DOUBTED_ENTRIES), (recovered + 1) / (recovered + 3) if trial.is_paradigmatic else 1)

    @property
    def advice(self) -> str:
        """What would help, if nothing can be likely."""
        if self.ceiling >= self.threshold:
            return ""
        if self.is_paradigmatic:
            cause, more = "Too few of its forms can be worked out from the others", "more forms of the same words"
        else:
            cause, more = "It has too few sentences", "more sentences"
        return (
            f"Nothing is marked as likely in this corpus. {cause} to support a judgement. "
            f"It would help to add {more}, to choose a reference corpus, or to judge some of what is generated."
        )

    def confidences(self, texts: Sequence[str], seed: str | None = None) -> list[float]:
        """See `CorpusModel.read` for the seed."""
        found = self.weigh(self.model.read(texts, seed))
        for number, text in enumerate(texts if self.verdicts or seed else ()):
            if (is_right := self.verdicts.get(matching_form(text), text == seed or None)) is not None:
                found[number] = self._vouched_for if is_right else round(1 - VOUCHED_FOR, 4)
        listed: list[float] = found.tolist()
        return listed

    def weigh(self, reading: Reading) -> Floats:
        """The confidences of what this scorer's model has read."""
        found = chances(reading.log_odds + self.lessons(reading))
        found = np.minimum(found, self.ceiling * (0.95 + 0.05 * found))  # the surest keep their order
        found[reading.in_reference] = np.maximum(found[reading.in_reference], self._vouched_for)
        return np.round(found, 4)

    @property
    def _vouched_for(self) -> float:
        """The confidence of what a reference has, or a reviewer has accepted."""
        return VOUCHED_FOR if self._unamended.size >= FEW_LINES else VOUCHED_FOR_AMONG_FEW

    def lessons(self, reading: Reading) -> Floats:
        """What the verdicts add to the log odds."""
        return shifts(self._weights, reading.marks) if self.verdicts else np.zeros(len(reading.log_odds))

    def closest_verdict(self, reading: Reading, *, is_right: bool) -> str | None:
        """Of the forms that were judged so, the one that shares most with the one text that was read."""
        forms, judged = self._judged
        own = np.zeros(SLOTS, np.float32)
        own[reading.marks.slots] = reading.marks.strengths
        likeness = shifts(own, judged.marks) * [self.verdicts[form] == is_right for form in forms]
        return forms[likeness.argmax()] if likeness.any() else None

    @cached_property
    def _judged(self) -> tuple[list[str], Reading]:
        forms = list(self.verdicts)[-MOST_VERDICTS:]
        return forms, self.model.read_remembering(forms)

    @cached_property
    def _weights(self) -> Singles:
        forms, judged = self._judged
        return learnt(judged.marks, judged.log_odds, np.array([self.verdicts[form] for form in forms]))
