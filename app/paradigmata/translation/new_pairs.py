"""New pairs of sentences, with both sides generated at once."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from paradigmata.analogy.solver import solve_all
from paradigmata.analogy.text import matching_form
from paradigmata.analogy.words import words_of
from paradigmata.arrays import Floats
from paradigmata.errors import InputError
from paradigmata.paradigm.cells import Cell
from paradigmata.paradigm.corpus import Corpus
from paradigmata.paradigm.generation import FROM_ONE_SENTENCE
from paradigmata.paradigm.grown import QUICK_EFFORT
from paradigmata.progress import Progress, silent
from paradigmata.scoring.calibration import chances
from paradigmata.translation import weights
from paradigmata.translation.codes import placeholders_of
from paradigmata.translation.leftovers import Leftovers
from paradigmata.translation.memory import checked_pairs
from paradigmata.translation.ranking import weighted
from paradigmata.translation.suggestions import DOUBTFUL, LIKELY_PAIR, Method, Pair, Step, Suggestion
from paradigmata.translation.swaps import Swap, swaps_in

LEAST_PAIRS, LEAST_SWAPS, FOR_EACH = 15_000, 20_000, 5  # that are drawn on and scored, or so many for each result
SHARE_OF_ONE_CHANGE, LEAST_QUOTA = 0.048, 3
SUREST = 0.99

Corpora = tuple[Corpus, Corpus]  # of the sources, and of the targets


class NewPair(NamedTuple):
    """Both have the chance that the whole pair is right."""

    source: Cell
    target: Suggestion

    @property
    def texts(self) -> Pair:
        return self.source.text, self.target.text


def generate_pairs(
    pairs: Iterable[Pair],
    limit: int = 1000,
    *,
    corpora: Corpora | None = None,
    is_wanted: Callable[[Pair], bool] = lambda _: True,
    progress: Progress = silent,
) -> list[NewPair]:
    """Pairs with a new source, most confident first.

    The `corpora` judge each side, and by default they are the pairs' own sentences.
    """
    if limit < 0:
        raise InputError("The limit cannot be below 0.")
    forms = list(dict.fromkeys((matching_form(x), matching_form(y)) for x, y in checked_pairs(pairs)))
    corpora = corpora or (Corpus(x for x, _ in forms), Corpus(y for _, y in forms))
    if corpora[0].whole is not corpora[0]:  # it has a filter
        forms = list(compress(forms, corpora[0].numbers([source for source, _ in forms]) >= 0))
    shortest = sorted(forms, key=lambda pair: (len(pair[0]), pair))[: max(LEAST_PAIRS, FOR_EACH * limit)]
    most = max(LEAST_SWAPS, FOR_EACH * limit)
    cubes = drafts_by_cubes(shortest, corpora[0], most // FOR_EACH, progress)
    found = _scored(cubes, weights.PAIRS_BY_CUBES, shortest, corpora)
    if any(corpus.scorer.advice for corpus in corpora):  # it is too small to align, or to support a judgement
        found = [
            _new_pair(draft, min(pair.target.confidence, DOUBTFUL)) for draft, pair in zip(cubes, found, strict=True)
        ]
    else:
        found += _scored(
            drafts_by_swaps(shortest, corpora[0], most, progress), weights.PAIRS_BY_SWAPS, shortest, corpora
        )
    wanted = (pair for pair in found if _keeps_codes(pair.texts) and is_wanted(pair.texts))
    ranked = sorted(wanted, key=lambda pair: -pair.target.confidence)
    quota = max(LEAST_QUOTA, int(SHARE_OF_ONE_CHANGE * limit))
    while True:  # the share must hold among the likely too, and a lower quota leaves fewer of those
        chosen = _varied(ranked, limit, quota)
        likely = sum(pair.target.likely for pair in chosen)
        if quota <= (allowed := max(LEAST_QUOTA, int(SHARE_OF_ONE_CHANGE * (likely or limit)))):
            return chosen
        quota = allowed


def _varied(ranked: list[NewPair], limit: int, quota: int) -> list[NewPair]:
    """The first for each source, within the quota for each change and for each pair that is changed."""
    chosen: dict[str, NewPair] = {}
    by_change, by_pair = Counter[frozenset[str]](), Counter[str]()
    for pair in ranked:
        if len(chosen) == limit:
            break
        text, changed = pair.source.text, pair.target.derivation.supports[0].source
        change = frozenset(Counter(words_of(text.lower())) ^ Counter(words_of(changed.lower())))
        if by_change[change] < quota and by_pair[changed] < FROM_ONE_SENTENCE and text not in chosen:
            chosen[text] = pair
            by_change[change] += 1
            by_pair[changed] += 1
    return list(chosen.values())


def _keeps_codes(pair: Pair) -> bool:
    digits = [sorted(map(unicodedata.decimal, filter(str.isdecimal, text))) for text in pair]
    return placeholders_of(pair[0]) == placeholders_of(pair[1]) and digits[0] == digits[1]


class Draft(NamedTuple):
    """A new pair that is not yet scored. Its step's first support is the stored pair that was changed."""

    step: Step
    equation: tuple[Step, ...]
    signals: dict[str, float]


def drafts_by_cubes(pairs: Sequence[Pair], sources: Corpus, most: int, progress: Progress) -> list[Draft]:
    """Generated sources whose equation can be solved among the translations of its terms too."""
    translations = dict(reversed(pairs))
    own = Corpus(translations, unit=sources.unit).scored_by(sources.scorer)
    cells = own.generate(most, without=set(sources.whole.forms), progress=progress)
    cubes = [tuple(Step(term, translations[term], "stored") for term in cell.support or ()) for cell in cells]
    solved = solve_all([[step.target for step in cube] for cube in cubes], effort=QUICK_EFFORT).by_equation()
    return [
        Draft(Step(cell.text, found[0], "cube", cube[::-1]), cube, {})
        for cell, cube, found in zip(cells, cubes, solved, strict=True)
        if any(found)
    ]


def drafts_by_swaps(pairs: Sequence[Pair], sources: Corpus, most: int, progress: Progress) -> list[Draft]:
    """Those that give a new source."""
    swaps = swaps_in(pairs, most, progress) if pairs else []
    new = compress(swaps, sources.whole.numbers([swap.result[0] for swap in swaps]) < 0)
    return [_described(swap, pairs) for swap in new]


def _described(swap: Swap, pairs: Sequence[Pair]) -> Draft:
    """As an analogy among stored pairs if it is one, and else as old fragment : new fragment :: pair : new pair."""
    source, target = swap.result
    changed = Step(*pairs[swap.place.pair], "stored")
    if swap.analogy:
        before, after = (Step(*pairs[number], "stored") for number in swap.analogy)
        step = Step(source, target, "cube", (changed, after, before))
    else:
        before, after = (Step(x.strip(), y.strip(), "fragment") for x, y in (swap.place.fragment, swap.donor.fragment))
        after = after._replace(supports=(Step(*pairs[swap.donor.pair], "stored"),))
        step = Step(source, target, "fragment", (changed, after))
    return Draft(step, (before, after, changed), swap.signals)


def pair_signals(drafts: Sequence[Draft], pairs: Sequence[Pair], corpora: Corpora) -> dict[str, Floats]:
    """The drafts must be made in one way."""
    signals = {name: np.array([draft.signals[name] for draft in drafts], np.float64) for name in drafts[0].signals}
    for side, name in enumerate(("source", "target")):
        corpus, leftovers = corpora[side], Leftovers(pair[side] for pair in pairs)
        changes = [(str(draft.step.supports[0][side]), str(draft.step[side])) for draft in drafts]
        texts = [text for _, text in changes]
        found = np.where(corpus.whole.numbers(texts) >= 0, SUREST, corpus.confidences(texts))
        signals[name] = -np.log(1 / found.clip(1 - SUREST, SUREST) - 1)
        signals[f"left behind in the {name}"] = np.array([leftovers.surprise(*change) for change in changes])
        signals[f"commonness in the {name}"] = np.array([leftovers.share(*change) for change in changes])
    return signals | {"weaker side": np.minimum(signals["source"], signals["target"]), "base": np.ones(len(drafts))}


def _scored(drafts: list[Draft], own: Mapping[str, float], pairs: Sequence[Pair], corpora: Corpora) -> list[NewPair]:
    found = chances(weighted(pair_signals(drafts, pairs, corpora), own)) if drafts else np.zeros(0)
    return [_new_pair(draft, confidence) for draft, confidence in zip(drafts, found.tolist(), strict=True)]


def _new_pair(draft: Draft, confidence: float) -> NewPair:
    step, equation, _ = draft
    a, b, c = (term.source for term in equation)
    confidence = round(min(confidence, SUREST), 3)
    method: Method = "cube" if step.kind == "cube" else "adapted"
    return NewPair(
        Cell(step.source, "generated", confidence, (), (a, b, c), LIKELY_PAIR),
        Suggestion(step.target, confidence, method, 0, step, (), LIKELY_PAIR),
    )
