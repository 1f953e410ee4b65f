"""Fitting the odds of forms to the corpus at hand, with no labels.

Forms are proposed from the corpus, and each is judged as if the corpus did not have it. A right form turns out to be in
the corpus with odds that are the same for all, its *fullness*, and a wrong one never does (Elkan and Noto 2008). So
which proposals are attested shows both the fullness and where the fitted network is wrong about this language.
"""

from typing import NamedTuple

import numpy as np

from paradigmata.arrays import Flags, Floats

# How firmly each part holds to the network as it was fitted, on lists of which half was given.
FIRMNESS_OF_BASE, FIRMNESS_OF_TRAITS = 4.0, 10.0
# Few hits may mean a sparse corpus or wrong proposals. It is safer to believe the second.
FIRMNESS_IF_SPARSER, FIRMNESS_IF_FULLER = 40.0, 1.0
FIRMNESS_OF_SHIFT = 2.0
ROUNDS = 10


class Calibration(NamedTuple):
    weights: Floats  # of the network's traits
    base: float
    fullness: float  # the log odds that the corpus has a right form

    def log_odds(self, traits: Floats) -> Floats:
        """That a form which the corpus lacks is right."""
        return np.asarray(traits @ self.weights + self.base)


def chances(log_odds: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))


def calibrated(prior: Calibration, traits: Floats, is_attested: Flags) -> Calibration:
    """By Fisher scoring. The odds that a proposal is attested are its fullness times the chance that it is right."""
    start = prior.log_odds(traits)
    centre = traits[start > 0].sum(axis=0) / max(1, int((start > 0).sum()))
    inputs = np.column_stack([np.ones(len(traits)), traits - centre])
    shifts, fullness = np.zeros(inputs.shape[1]), 0.0
    for _ in range(ROUNDS):
        is_fuller = fullness > 0  # the fuller a corpus is, the more a form's absence counts against it
        right = chances(start + inputs @ shifts - is_fuller * fullness).clip(1e-6)
        attested = chances(fullness + np.log(right))
        slopes = np.column_stack([inputs * (1 - right)[:, None], 1 - is_fuller * (1 - right)])
        firmness = np.full(slopes.shape[1], FIRMNESS_OF_TRAITS)
        firmness[[0, -1]] = FIRMNESS_OF_BASE, FIRMNESS_IF_FULLER if is_fuller else FIRMNESS_IF_SPARSER
        information = (slopes.T * (attested * (1 - attested))) @ slopes + np.diag(firmness)
        change = np.linalg.solve(information, slopes.T @ (is_attested - attested) - firmness * [*shifts, fullness])
        change /= max(1, np.abs(change).max())  # a longer step could overshoot
        shifts, fullness = shifts + change[:-1], fullness + float(change[-1])
    base = prior.base + shifts[0] - centre @ shifts[1:] - max(fullness, 0)
    return Calibration(prior.weights + shifts[1:], float(base), fullness)


def best_shift(log_odds: Floats, outcomes: Floats) -> float:
    """The one that fits known outcomes best, by Newton's method. The surer count more, as users rely on those."""
    shift, importance = 0.0, chances(log_odds) ** 2
    for _ in range(ROUNDS):
        found = chances(log_odds + shift)
        slope = importance @ (outcomes - found) - FIRMNESS_OF_SHIFT * shift
        shift += float(np.clip(slope / (importance @ (found * (1 - found)) + FIRMNESS_OF_SHIFT), -1, 1))
    return shift
