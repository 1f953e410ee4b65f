"""How many new pairs 10,000 random ones give, and how many of those are right.

python benchmarks/pairs.py DATA test    the likely pairs, and how many of a model-labelled sample of them are right
python benchmarks/pairs.py DATA fit     weights for translation/weights.py, from the training labels; it needs SciPy

A drawn pair that has no label is printed, so that it can be given one.
"""

import random
import sys
import zlib
from collections import Counter, defaultdict

import numpy as np

from common import pairs_of, rows_of
from paradigmata import Corpus, generate_pairs
from paradigmata.paradigm.atlas import change_name
from paradigmata.progress import silent
from paradigmata.translation.new_pairs import FOR_EACH, LEAST_SWAPS, drafts_by_cubes, drafts_by_swaps, pair_signals
from small_corpora import LABELS


def random_pairs(data, language, name):
    return random.Random(name).sample(sorted(set(filter(all, pairs_of(data, language)))), 10_000)


def drafts_with_signals(data, language, name):
    """By the name of their weights."""
    pairs = sorted(random_pairs(data, language, name), key=lambda pair: (len(pair[0]), pair))
    corpora = Corpus(x for x, _ in pairs), Corpus(y for _, y in pairs)
    kinds = {
        "PAIRS_BY_CUBES": drafts_by_cubes(pairs, corpora[0], LEAST_SWAPS // FOR_EACH, silent),
        "PAIRS_BY_SWAPS": drafts_by_swaps(pairs, corpora[0], LEAST_SWAPS, silent),
    }
    return {kind: (drafts, pair_signals(drafts, pairs, corpora)) for kind, drafts in kinds.items() if drafts}


def fit(data):
    labels, examples, names = defaultdict(dict), defaultdict(dict), {}
    for label, language, name, source, target in rows_of(LABELS / "pairs-training.tsv"):
        labels[language, name][source, target] = 1 if label == "right" else -1
    for (language, name), own in labels.items():
        for kind, (drafts, signals) in drafts_with_signals(data, language, name).items():
            names[kind] = list(signals)
            for draft, *values in zip(drafts, *signals.values(), strict=True):
                if draft.step[:2] in own:
                    examples[kind].setdefault(draft.step[:2], [own[draft.step[:2]], *values])
    for kind, rows in examples.items():
        print(kind, "=", dict(zip(names[kind], fitted(np.array(list(rows.values()))), strict=True)))


def fitted(rows):
    from scipy.optimize import minimize

    def loss(weights):
        return np.logaddexp(0, -rows[:, 0] * (rows[:, 1:] @ weights)).sum() + 2 * weights[:-1] @ weights[:-1]

    return minimize(loss, np.zeros(rows.shape[1] - 1)).x.round(2).tolist()


def test(data):
    labels = {(source, target): label == "right" for label, source, target in rows_of(LABELS / "pairs-test.tsv")}
    likely = [pair for pair in generate_pairs(random_pairs(data, "fr", "fresh"), 5000) if pair.source.likely]
    commonest = Counter(change_name(*pair.source.support[:2]) for pair in likely).most_common(1)
    texts = sorted(((x.text, y.text) for x, y in likely), key=lambda pair: zlib.crc32(pair[0].encode()))[:300]
    print(*(f"unlabelled\t{x}\t{y}\n" for x, y in texts if (x, y) not in labels), sep="", end="")
    print(f"{len(likely)} likely; {sum(labels.get(pair, 0) for pair in texts)} of {len(texts)} right; {commonest}")


if __name__ == "__main__":
    {"test": test, "fit": fit}[sys.argv[2]](sys.argv[1])
