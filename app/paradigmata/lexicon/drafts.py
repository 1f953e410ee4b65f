"""The forms that are proposed for one hole, with what speaks for each."""

import math
from typing import NamedTuple

from paradigmata.lexicon import voting

# The ways in which a form can be proposed. Only the first two are analogies by the definition.
EXACT, SECOND_SOLUTION, BY_AFFIXES, JOINED_OTHERWISE, IN_HARMONY, BY_LABELS, AS_A_NEAR_CELL = range(WAYS := 7)
STRENGTHS = 10


class Analogy(NamedTuple):
    """before : after :: source : the form."""

    before: str
    after: str
    source: str
    model: str  # the lemma that the first two are forms of
    label: str  # of the source's cell; empty if the source is the lemma
    models: int  # how many make the same change
    is_exact: bool  # or else the form follows the change loosely


class Draft:
    def __init__(self) -> None:
        self.weights = [0.0] * WAYS
        self.analogies: list[tuple[float, Analogy]] = []
        self._exact_models = self._best_share = self._best_weight = 0.0
        self._of_best = [0.0] * (STRENGTHS - 3)

    def add(self, way: int, weight: float, analogy: Analogy | None = None) -> None:
        self.weights[way] += weight
        if analogy:
            self.analogies.append((weight, analogy))

    def add_vote(self, way: int, weight: float, analogy: Analogy, strengths: list[float], degree: int) -> None:
        self.add(way, weight, analogy)
        self._exact_models += analogy.models * (way == EXACT)
        self._best_share = max(self._best_share, strengths[voting.SHARE])
        if weight > self._best_weight:
            self._best_weight = weight
            own = [strengths[column] for column in (voting.BEST, voting.ENDING, voting.PREDICTS, voting.AGREEMENT)]
            self._of_best = [*own, math.log(strengths[voting.MODEL_COUNT]), math.log(analogy.models), degree]

    @property
    def signals(self) -> list[float]:
        return [*self.weights, math.log1p(self._exact_models), self._best_share, self._best_weight, *self._of_best]
