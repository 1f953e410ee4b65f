"""What weighs most for and against a generated text. Each reason is weighed by scoring the text without it."""

from collections.abc import Iterator
from string.templatelib import Template
from typing import NamedTuple

import numpy as np

from paradigmata.analogy.symbols import pack
from paradigmata.analogy.text import matching_form
from paradigmata.arrays import Flags
from paradigmata.scoring import precedents as column
from paradigmata.scoring.confidence import Scorer
from paradigmata.scoring.corpus_model import CorpusModel
from paradigmata.scoring.forms import FormSignals
from paradigmata.scoring.orders import BEGINNING

MOST = 3
NOTICEABLE, NEARLY_FULL, OVERRIDING = 0.15, 1.0, 10.0  # in log odds
RIVAL = 3  # the most symbols that a rival has in place of a part of the text, or the reverse
FLAWS = ("unseen", "surprise", "shortfall")  # the signals of words that are 0 when nothing is amiss
FEW = 0.1  # a change is seldom made if under this share of the kin undergo it


class Reason(NamedTuple):
    weight: float  # in log odds; below 0, it speaks against the text
    parts: tuple[str, ...]  # English prose and quotations from the corpus, in turn

    @classmethod
    def of(cls, weight: float, template: Template) -> Reason:
        """The texts in the template are quotations, and its numbers are prose."""
        parts = [""]
        for part in template:
            if isinstance(part, str):
                parts[-1] += part
            elif isinstance(part.value, str):
                parts += [part.value, ""]
            else:
                parts[-1] += f"{part.value:,}"
        return cls(round(float(weight), 2), tuple(parts))

    def __str__(self) -> str:
        return "".join(f"“{part}”" if number % 2 else part for number, part in enumerate(self.parts))


def reasons_for(scorer: Scorer, text: str, seed: str | None = None) -> list[Reason]:
    """See `CorpusModel.read` for the seed."""
    form = matching_form(text)
    found = [*_from_outside(scorer, form), *_from_corpus(scorer.model.knowing(seed), form, seed)]
    return sorted(found, key=lambda each: -abs(each.weight))[:MOST]


def _from_outside(scorer: Scorer, form: str) -> Iterator[Reason]:
    reading, fullness = scorer.model.read([form]), scorer.model.trial.calibration.fullness
    if scorer.advice and not reading.in_reference[0]:
        yield Reason.of(-OVERRIDING, t"The corpus is too small or too sparse to support a judgement.")
    elif scorer.is_paradigmatic and fullness > NEARLY_FULL and not scorer.model.paradigms.holds(pack([form]))[0]:
        yield Reason.of(-fullness, t"The corpus lacks it, although its paradigms are nearly full.")
    if reading.in_reference[0]:
        yield Reason.of(OVERRIDING, t"The reference corpus has it.")
    shift = scorer.lessons(reading)[0]
    if form in scorer.verdicts:
        is_right = scorer.verdicts[form]
        yield (
            Reason.of(OVERRIDING, t"Reviewers accepted it.")
            if is_right
            else Reason.of(-OVERRIDING, t"Reviewers found it wrong.")
        )
    elif abs(shift) >= NOTICEABLE and (closest := scorer.closest_verdict(reading, is_right=bool(shift > 0))):
        if shift > 0:
            yield Reason.of(shift, t"It is like what reviewers accepted, such as {closest}.")
        else:
            yield Reason.of(shift, t"It is like what reviewers rejected, such as {closest}.")


def _from_corpus(model: CorpusModel, form: str, seed: str | None) -> Iterator[Reason]:
    strings = pack([form])
    found, signals = model.paradigms.read(strings)
    of_words = model.of_words(strings, seed)
    [whole] = model.weighed(signals, of_words)
    neighbours = found.neighbours[0]
    kin, precedents = neighbours[:, column.ALL], neighbours[:, column.ALL + 1]
    stems, added = neighbours[:, column.STEM], neighbours[:, column.ADDED]
    is_near = np.minimum(stems, RIVAL) >= np.maximum(added, neighbours[:, column.REMOVED])

    def weight_of(group: Flags) -> float:
        rest = FormSignals(signals.neighbours * ~group[None, :, None], signals.texts)
        return float(whole - model.weighed(rest, of_words)[0])

    is_source = (precedents > 0) & (precedents >= FEW * kin)
    if is_source.any():
        counts = neighbours[np.argmax(is_source * stems * np.log1p(precedents))].tolist()
        source, example = model.paradigms[counts[column.SOURCE]], model.paradigms[counts[column.EXAMPLE]]
        made = _changed(example, source, form, counts)
        kinds = column.ALL, column.NEXT_TO_CHANGE, column.TWO_FROM_CHANGE
        total, some = max((counts[kind : kind + 2] for kind in kinds), key=lambda pair: pair[1] / (pair[0] + 3))
        yield Reason.of(
            max(weight_of(is_source), NOTICEABLE),
            t"It comes from {source} as {made} does from {example} "
            t"by a change that is attested in {some} of the {total} closest cases.",
        )
    elif not precedents.any():
        yield Reason.of(-1, t"No change that leads to it is attested elsewhere.")

    is_rival = is_near & (kin >= 3) & (2 * precedents < FEW * kin)
    if is_rival.any() and (weight := weight_of(is_rival)) <= -NOTICEABLE:
        counts = neighbours[np.argmax(is_rival * stems * np.log1p(kin) / (1 + added))].tolist()
        rival, some, total = model.paradigms[counts[column.SOURCE]], counts[column.ALL + 1], counts[column.ALL]
        yield Reason.of(
            weight, t"{rival} may fill this slot already. Of the {total} closest cases, {some} have both forms."
        )

    if of_words:
        flawless = of_words | {name: np.zeros(1) for name in of_words if name.startswith(FLAWS)}
        weight = whole - model.weighed(signals, flawless)[0]
        if span := model.language_model.unseen_stretch(form):
            yield Reason.of(min(weight, 0), t"The corpus never has {form[span[0] : span[1]]}.")
        else:
            yield Reason.of(NOTICEABLE, t"The corpus has every short run of its words.")


def _changed(example: str, source: str, form: str, counts: list[int]) -> str:
    """The example after the change that turns the source into the form."""
    start = counts[column.START]
    old, new = source[start : start + counts[column.REMOVED]], form[start : start + counts[column.ADDED]]
    if counts[column.END_SHARED] == BEGINNING:
        return example.removesuffix(old) + new
    return example.replace(old, new, 1)
