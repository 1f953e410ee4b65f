"""Fit the weights of translation/weights.py on tuning sentences, and print that file's tables.

python benchmarks/fit_translation.py DATA

One set of weights serves every language. It maximises the expected chrF over lists of candidates. Needs SciPy
and sacrebleu.
"""

import sys
from functools import cache

import numpy as np
from sacrebleu.metrics import CHRF
from scipy.optimize import minimize

from common import split_messages, split_pairs
from paradigmata import Translator, matching_form
from paradigmata.parallel import parallel_map
from paradigmata.translation import search
from paradigmata.translation.codes import masked_pair
from paradigmata.translation.fragments import Assembly
from paradigmata.translation.rules import FEATURES
from paradigmata.translation.segmenting import ENDING

SIZES = {
    ("en", "fr"): 700,
    ("en", "ja"): 700,
    ("fr", "en"): 500,
    ("ja", "en"): 500,
    ("en", "tur"): 500,
    ("en", "ko"): 300,
    ("database",): 400,
    ("web",): 400,
}
ROUNDS = 3
METRIC = CHRF()


@cache
def ngrams_of(references):
    return METRIC._extract_reference_info(references)


@cache
def quality(text, references):
    return METRIC._compute_f_score(METRIC._compute_segment_statistics(text, ngrams_of(references))) / 100


def best_weights(lists, start, pull):
    """`lists` holds each sentence's candidates' features and gains."""
    values, gains = (np.concatenate(part) for part in zip(*lists, strict=True))
    sizes = np.array([len(each) for _, each in lists])
    starts = sizes.cumsum() - sizes

    def loss(weights):
        scores = values @ weights
        chances = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes))
        chances /= np.add.reduceat(chances, starts).repeat(sizes)
        expected = np.add.reduceat(chances * gains, starts)
        slope = (chances * (gains - expected.repeat(sizes))) @ values
        return pull * (weights - start) @ (weights - start) - expected.sum(), 2 * pull * (weights - start) - slope

    return minimize(loss, start, jac=True, method="L-BFGS-B").x


def gains_of(texts, references):
    # Long sentences weigh more in a corpus's chrF, though not in proportion, since short ones matter to users.
    return np.array([quality(text, references) for text in texts]) * (len(references[0]) / 25) ** 0.5


def cases_of(data, name, size):
    """Each has a translator's search, an input with its near patterns, and the masked references."""
    pairs, held_out = split_pairs(data, *name, "tuning") if len(name) == 2 else split_messages(data, *name, "tuning")
    own = Translator(pairs)._search
    for text in list(held_out)[:size]:
        sides = [masked_pair(matching_form(text), matching_form(reference)) for reference in held_out[text]]
        source = sides[0][0]
        if len(text) < 150 and not own.memory.alike(source.form) and not (read := own.read(source))[0].is_foreign:
            yield own, read, tuple(target.form for _, target, _ in sides)


def fit_fragments(cases):
    weights, lists = search.FRAGMENT_WEIGHTS, [{} for _ in cases]
    for turn in range(ROUNDS + 1):
        firsts = []
        for (own, (parsed, _), references), seen in zip(cases, lists, strict=True):
            assembly = Assembly(own.bitext, parsed, weights)
            texts = [own.typography.capitalised(assembly.text(n), parsed.masked.form) for n in assembly.entries]
            texts = [text.replace(ENDING, "") for text in texts]
            firsts.append(quality(texts[0], references))
            seen |= zip(texts, map(assembly.features, assembly.entries), strict=True)
        print(f"round {turn}: mean chrF {np.mean(firsts):.4f}", file=sys.stderr)
        if turn < ROUNDS:
            scored = [(list(seen.values()), gains_of(seen, case[2])) for case, seen in zip(cases, lists, strict=True)]
            fitted = best_weights(scored, weights, 1.0)
            weights[:] = (fitted * np.abs(weights).sum() / np.abs(fitted).sum()).round(2)
    return dict(zip(FEATURES, weights.tolist(), strict=True))


def fit_ranking(cases):
    proposals = parallel_map(lambda case: case[0].propose(*case[1])[:2], cases)
    cases = [case for case, (candidates, _) in zip(cases, proposals, strict=True) if candidates]
    proposals = [search.Proposals(*each, None) for each in proposals if each[0]]
    names = list(proposals[0].signals)
    tables = [np.column_stack(list(each.signals.values())) for each in proposals]
    texts = [[candidate.text for candidate in each.candidates] for each in proposals]
    own = names.index("base")
    lists = [(table[:, :own], gains_of(some, case[2])) for table, some, case in zip(tables, texts, cases, strict=True)]
    ranking = best_weights(lists, np.zeros(own), 0.03)
    # Confidence is a logistic estimate of the chrF of the best few, and most of all of the first.
    tops = [np.argsort(-values @ ranking)[[0, 0, 0, 1 % len(values), 4 % len(values)]] for values, _ in lists]
    values = np.concatenate([table[top] for table, top in zip(tables, tops, strict=True)])
    goals = np.array(
        [quality(some[n], case[2]) for some, top, case in zip(texts, tops, cases, strict=True) for n in top]
    )
    print(f"ranked: mean chrF {goals[::5].mean():.4f}", file=sys.stderr)
    found = minimize(lambda w: (np.logaddexp(0, values @ w) - goals * (values @ w)).sum() + w @ w, np.zeros(len(names)))
    return (dict(zip(names, weights.round(2).tolist(), strict=False)) for weights in (ranking, found.x))


if __name__ == "__main__":
    tuning = [case for name, size in SIZES.items() for case in cases_of(sys.argv[1], name, size)]
    print("FRAGMENTS =", fit_fragments(tuning))
    print("RANKING = {}\nCONFIDENCE = {}".format(*fit_ranking(tuning)))
