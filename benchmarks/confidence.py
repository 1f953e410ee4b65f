"""How far confidence can be trusted.

python benchmarks/confidence.py DATA test      precision and coverage of "likely" on the test labels
python benchmarks/confidence.py DATA fresh     the same on an English sample that had no part in any choice
python benchmarks/confidence.py DATA fit       weights for scoring/confidence.py, from the training labels
python benchmarks/confidence.py DATA generate  how many of the best 10,000 sentences of `generate` are right
python benchmarks/confidence.py DATA hidden    how many sentences of a hidden fifth of the corpus come back

The labels in benchmarks/labels are model-labelled, without sight of scores. A drawn sentence that has no label
is printed, so that it can be given one. Fitting needs SciPy.
"""

import random
import sys
import zlib
from collections import Counter
from pathlib import Path

import numpy as np

from common import rich_seeds, rows_of, sentences_of
from paradigmata import Corpus
from paradigmata.paradigm.atlas import change_name
from paradigmata.scoring.evidence import evidence_for

LABELS = Path(__file__).with_name("labels")
# A language, whether seeds have ten analogies or more, the view, and how many tables and sentences to draw.
TRAINING = [
    ("en", True, "grown", 400, 1500),
    ("en", False, "grown", 200, 400),
    ("en", True, "compact", 150, 300),
    ("fr", True, "grown", 100, 400),
    ("ja", True, "grown", 150, 400),
]
TEST = [("en", True, "grown", 200, 600), ("fr", True, "grown", 60, 150), ("ja", True, "grown", 100, 150)]


def draw(data, is_test, language, rich, view, tables, size):
    """Generated cells, each with its signals."""
    corpus = Corpus(sentences_of(data, language))
    pool = {}
    for seed in rich_seeds(corpus, tables) if rich else random.sample(corpus.sentences, tables):
        table = corpus.table(seed, view)
        rows = table.part(*(range(1, min(lines, 13)) for lines in table.shape)).rows
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if cell.kind == "generated":
                    evidence = evidence_for(corpus.language_model, [cell.text], None if row and column else seed)
                    pool[cell.text] = cell, {name: values[0] for name, values in evidence.items()}
    if is_test:  # leave out what the weights and the threshold were chosen on
        for _, text in rows_of(LABELS / "confidence-training.tsv") + rows_of(LABELS / "confidence-threshold.tsv"):
            pool.pop(text, None)
    return [
        pool[text]
        for text in sorted(pool, key=lambda text: zlib.crc32((text[::-1] if is_test else text).encode()))[:size]
    ]


def labelled(data, name, strata):
    path = LABELS / f"{name}.tsv"
    labels = {text: label == "right" for label, text in rows_of(path)} if path.exists() else {}
    for number, stratum in enumerate(strata):
        random.seed(f"{name} {number}" + " again" * (strata is TEST))
        drawn = draw(data, strata is TEST, *stratum)
        for cell, _ in drawn:
            if cell.text not in labels:
                print(f"unlabelled\t{cell.text}")
        yield stratum[0], [(cell, values, labels[cell.text]) for cell, values in drawn if cell.text in labels]


def report(language, sample):
    """`sample` holds each sentence's cell, and whether it is right."""
    likely = np.array([cell.likely for cell, _ in sample])
    right = np.array([is_right for _, is_right in sample])
    print(
        f"{language}: {len(sample)} sentences, {right.mean():.1%} right;",
        f"{right[likely].mean():.1%} of the {likely.sum()} likely are right,",
        f"and they are {likely[right].mean():.1%} of the right",
    )


def test(data):
    for language, sample in labelled(data, "confidence-test", TEST):
        report(language, [(cell, is_right) for cell, _, is_right in sample])


def fresh(data):
    corpus = Corpus(sentences_of(data, "en"))
    random.seed("fresh")
    cells = {cell.text: cell for seed in rich_seeds(corpus, 200) for row in corpus.table(seed).rows for cell in row}
    report("en", [(cells[text], label == "right") for label, text in rows_of(LABELS / "confidence-fresh.tsv")])


def fit(data):
    from scipy.optimize import minimize

    sample = [entry for _, entries in labelled(data, "confidence-training", TRAINING) for entry in entries]
    values = np.array([list(values.values()) for _, values, _ in sample])
    signs = np.array([1 if is_right else -1 for _, _, is_right in sample])

    def loss(weights):
        return np.logaddexp(0, -signs * (values @ weights)).sum() + weights[1:] @ weights[1:]

    # The signals overlap, so a free fit would reward some gaps. That fails on corpora unlike these.
    bounds = [(None, 0) if name.startswith(("unseen", "surprise")) else (0, None) for name in sample[0][1]]
    found = minimize(loss, np.zeros(values.shape[1]), bounds=bounds)
    print("WEIGHTS =", dict(zip(sample[0][1], found.x.round(2).tolist(), strict=True)))


def generate(data):
    cells = Corpus(sentences_of(data, "en")).generate(10_000)
    labels = {text: label == "right" for label, text in rows_of(LABELS / "generate.tsv")}
    sample = sorted((cell.text for cell in cells), key=lambda text: zlib.crc32(text.encode()))[:200]
    print(*(f"unlabelled\t{text}\n" for text in sample if text not in labels), sep="", end="")
    print(f"{sum(labels.get(text, False) for text in sample)} of 200 are right")
    print("the commonest changes:", Counter(change_name(*cell.support[:2]) for cell in cells).most_common(3))


def hidden(data):
    random.seed(5)
    for language in ("en", "fr", "ja"):
        sentences = sentences_of(data, language)
        random.shuffle(sentences)
        unseen, corpus = set(sentences[::5]), Corpus(s for n, s in enumerate(sentences) if n % 5)
        cells = (cell for seed in rich_seeds(corpus, 200) for row in corpus.table(seed).rows for cell in row)
        scores = {cell.text: cell.confidence for cell in cells if cell.kind == "generated"}
        for low, high in ((0, 0.5), (0.5, 0.92), (0.92, 0.95), (0.95, 1.01)):
            band = [text for text, score in scores.items() if low <= score < high]
            back = len(unseen.intersection(band))
            print(f"{language} {low:.2f} to {min(high, 1):.2f}: {back} of {len(band)} hidden ({back / len(band):.1%})")


if __name__ == "__main__":
    {"test": test, "fresh": fresh, "fit": fit, "hidden": hidden, "generate": generate}[sys.argv[2]](sys.argv[1])
