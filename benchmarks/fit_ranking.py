"""Fit the weights in analogy/ranking.py, and print them. Needs SciPy.

python benchmarks/fit_ranking.py DATA

It learns from analogies found in Tatoeba, less any that is in DATA/equations, by maximising the likelihood
of the attested D among the solutions of least degree.
"""

import random
import sys
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from common import rows_of, sentences_of
from paradigmata import Corpus
from paradigmata.analogy.ranking import default_ranking
from paradigmata.analogy.solver import FULL_EFFORT, Terms, solve_all
from paradigmata.analogy.symbols import KINDS

SAMPLE_SIZES = {"en": 8000, "ja": 16000, "fr": 1500, "tur": 1500, "ko": 1000}


def sample(sentences, size, excluded):
    corpus, drawn = Corpus(sentences), []
    for seed in random.sample(sentences, len(sentences)):
        analogies = corpus.analogies(seed)
        drawn += [(seed, *rest) for rest in random.sample(analogies, min(3, len(analogies)))]
        if len(drawn) >= size:
            break
    return [analogy for analogy in drawn if frozenset(analogy) not in excluded]


def fit(analogies):
    solutions = solve_all([analogy[:3] for analogy in analogies], keep=60)
    listed = zip(analogies, solutions.by_equation(), solutions.degrees, strict=True)
    open_ones = [a for a, found, degree in listed if 1 < len(found) < 60 and a[3] in found and degree <= 5]
    terms = Terms([term for analogy in open_ones for term in analogy[:3]], "character")
    equations, attested = (np.arange(3 * len(open_ones)).reshape(-1, 3), np.array([a[3] for a in open_ones], object))

    def loss(weights):
        solved = terms.solve(
            equations, keep=60, effort=FULL_EFFORT, ranking=default_ranking()._replace(weights=weights)
        )
        right = np.array(solved.texts, object) == attested.repeat(solved.counts)
        totals = np.add.reduceat(np.exp(-solved.costs), solved.counts.cumsum() - solved.counts)
        return solved.costs[right].sum() + np.log(totals).sum() + 2 * weights @ weights

    start = default_ranking().weights
    return minimize(loss, start, method="L-BFGS-B", options={"maxiter": 40, "eps": 1e-3}).x


if __name__ == "__main__":
    random.seed(1)
    data = Path(sys.argv[1])
    excluded = {frozenset(row[:4]) for row in rows_of(data / "equations" / "sentences.tsv")}
    drawn = [a for name, size in SAMPLE_SIZES.items() for a in sample(sentences_of(data, name), size, excluded)]
    tenths = (fit(drawn) * 10).round().astype(int)
    tables = tenths[: 2 * KINDS**2].reshape(2, KINDS, KINDS).tolist()
    print(f"CUT_IN_ANY_TERM = {tables[0]}\nCUT_IN_SOLUTION = {tables[1]}")
    print(f"OTHER_WEIGHTS = {tenths[2 * KINDS**2 :].tolist()}")
