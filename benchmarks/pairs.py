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
from paradigmata.translation.new_pairs import LEAST_SWAPS, new_swaps, pair_signals
from small_corpora import LABELS


def random_pairs(data, language, name):
    return random.Random(name).sample(sorted(set(filter(all, pairs_of(data, language)))), 10_000)


def swaps_with_signals(data, language, name):
    pairs = random_pairs(data, language, name)
    corpora = Corpus(x for x, _ in pairs), Corpus(y for _, y in pairs)
    swaps = new_swaps(pairs, corpora[0], LEAST_SWAPS, silent)
    return swaps, pair_signals(swaps, corpora)


def fit(data):
    from scipy.optimize import minimize

    labels, rows, signs = defaultdict(dict), [], []
    for label, language, name, source, target in rows_of(LABELS / "pairs-training.tsv"):
        labels[language, name][source, target] = 1 if label == "right" else -1
    for (language, name), own in labels.items():
        swaps, signals = swaps_with_signals(data, language, name)
        for number, swap in enumerate(swaps):
            if swap.result in own:
                signs.append(own.pop(swap.result))
                rows.append([values[number] for values in signals.values()])

    def loss(weights):
        return np.logaddexp(0, -np.array(signs) * (rows @ weights)).sum() + 2 * weights[:-1] @ weights[:-1]

    found = minimize(loss, np.zeros(len(signals))).x
    print("NEW_PAIRS =", dict(zip(signals, found.round(2).tolist(), strict=True)))


def test(data):
    labels = {(source, target): label == "right" for label, source, target in rows_of(LABELS / "pairs-test.tsv")}
    likely = [pair for pair in generate_pairs(random_pairs(data, "fr", "test"), 5000) if pair.source.likely]
    commonest = Counter(change_name(*pair.source.support[:2]) for pair in likely).most_common(1)
    texts = sorted(((x.text, y.text) for x, y in likely), key=lambda pair: zlib.crc32(pair[0].encode()))[:300]
    print(*(f"unlabelled\t{x}\t{y}\n" for x, y in texts if (x, y) not in labels), sep="", end="")
    print(f"{len(likely)} likely; {sum(labels.get(pair, 0) for pair in texts)} of {len(texts)} right; {commonest}")


if __name__ == "__main__":
    {"test": test, "fit": fit}[sys.argv[2]](sys.argv[1])
