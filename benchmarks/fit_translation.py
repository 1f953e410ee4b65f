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
    ("database",): 500,
    ("web",): 700,
}
SHARES = (
    "relative length",
    "relative length, if short",
    "shares what others say",
    "says what others share",
    "like near examples",
)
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
    found = [(case[2], *proposal) for case, proposal in zip(cases, proposals, strict=True) if proposal[0]]
    return ranking_weights([(references, [each.text for each in some], signals) for references, some, signals in found])


def ranking_weights(lists):
    """`lists` holds each sentence's references, its candidates' texts and their signals."""
    names = list(lists[0][2])
    own = names.index("base")
    tables = [np.column_stack(list(signals.values())) for *_, signals in lists]
    # Shares differ little between candidates, so their weights must be free to grow.
    scales = np.array([8 if name in SHARES else 1 for name in names[:own]])
    gains = [gains_of(texts, references) for references, texts, _ in lists]
    scaled = [(table[:, :own] * scales, gain) for table, gain in zip(tables, gains, strict=True)]
    ranking = best_weights(scaled, np.zeros(own), 0.03) * scales
    # Confidence is about the best few, and most of all about the first.
    tops = [np.argsort(-table[:, :own] @ ranking)[[0, 0, 0, 1 % len(table), 4 % len(table)]] for table in tables]
    values = np.concatenate([table[top] for table, top in zip(tables, tops, strict=True)])
    goals = np.array(
        [quality(texts[n], references) for (references, texts, _), top in zip(lists, tops, strict=True) for n in top]
    )
    print(f"ranked: mean chrF {goals[::5].mean():.4f}", file=sys.stderr)
    # Sentences are ordered by how near and how likely to be exact they are, and that order is scaled to their chrF.
    ordering = logistic(values, (goals + (goals > 0.999)) / 2)
    slope, base = logistic(np.column_stack([values @ ordering, np.ones(len(goals))]), goals)
    confidence = slope * ordering + base * (np.array(names) == "base")
    exactness = logistic(np.column_stack([values @ confidence, np.ones(len(goals))]), goals > 0.999)
    named = (dict(zip(names, weights.round(2).tolist(), strict=False)) for weights in (ranking, confidence))
    return *named, tuple(exactness.round(2).tolist())


def logistic(values, goals):
    def loss(weights):
        scores = values @ weights
        slope = (1 / (1 + np.exp(-scores)) - goals) @ values
        return (np.logaddexp(0, scores) - goals * scores).sum() + weights @ weights, slope + 2 * weights

    return minimize(loss, np.zeros(values.shape[1]), jac=True).x


if __name__ == "__main__":
    tuning = [case for name, size in SIZES.items() for case in cases_of(sys.argv[1], name, size)]
    print("FRAGMENTS =", fit_fragments(tuning))
    print("RANKING = {}\nCONFIDENCE = {}\nEXACTNESS = {}".format(*fit_ranking(tuning)))
