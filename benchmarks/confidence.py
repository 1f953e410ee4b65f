"""How far the confidence of sentences can be trusted.

python benchmarks/confidence.py DATA draw            fresh generated sentences, to be labelled
python benchmarks/confidence.py DATA test PLOT.svg   precision and coverage of "likely" on the test labels

The labels in benchmarks/labels are model-labelled, without sight of scores. The plot needs Matplotlib.
"""

import random
import sys
from collections import defaultdict

import numpy as np

from common import rich_seeds
from small_corpora import labelled_by_corpus, small_corpus

SMALL = [("en", 500), ("en", 2000), ("en", 10_000), ("fr", 500), ("fr", 2000), ("fr", 10_000), ("ja", 10_000)]
CORPORA, FROM_EACH = 10, 20  # of each size; and the sentences from each one's tables, and as many from `generate`
FROM_ALL_OF_ENGLISH = 800


def in_tables(corpus, seeds):
    return sorted({cell.text for seed in seeds for row in corpus.table(seed).rows for cell in row if cell.confidence})


def draw(data, name="fresh"):
    for language, size in SMALL:
        for own_name in (f"{name} {number}" for number in range(CORPORA)):
            corpus, generator = small_corpus(data, language, size, own_name), random.Random(own_name)
            generated = [cell.text for cell in corpus.generate(min(size, 1000))]
            pools = in_tables(corpus, generator.sample(corpus.sentences, 40)), generated
            for text in sorted({*generator.sample(pool, min(len(pool), FROM_EACH)) for pool in pools}):
                print(language, size, own_name, text, sep="\t")
    random.seed(name)
    corpus = small_corpus(data, "en", 0, name)
    known = {*labels for _, _, labels in labelled_by_corpus(data, "training", sizes=[0])}
    fresh = [text for text in in_tables(corpus, rich_seeds(corpus, 200)) if text not in known]
    for text in random.sample(fresh, FROM_ALL_OF_ENGLISH):
        print("en", 0, name, text, sep="\t")


def test(data, plot):
    samples = defaultdict(list)
    for corpus, kind, labels in labelled_by_corpus(data, "test"):
        scores = zip(corpus.confidences(labels), labels.values(), strict=True)
        samples[kind] += [(confidence, confidence >= corpus.scorer.threshold, right) for confidence, right in scores]
    for (language, size), sample in samples.items():
        _, likely, right = np.array(sample).T > 0
        print(
            f"{language}, {size or 'all'}: {len(sample)} sentences, {right.mean():.1%} right;",
            f"{right[likely].mean():.1%} of the {likely.sum()} likely are right,",
            f"and they are {likely[right].mean():.1%} of the right",
        )
    draw_plot(samples, plot)


def draw_plot(samples, path):
    from matplotlib import pyplot

    groups = defaultdict(list)
    for (language, size), sample in samples.items():
        name = {"en": "English", "fr": "French", "ja": "Japanese"}[language]
        groups[f"{name}, small corpora" if size else f"All of {name}"] += sample
    pyplot.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "confidence"}
    figure, axes = pyplot.subplots(figsize=(5.5, 4.5), layout="constrained")
    axes.plot([0, 1], [0, 1], ":", color="grey")
    for (name, sample), marker in zip(groups.items(), "os^D", strict=True):
        bands = np.array_split(np.array(sorted(sample)), 8)  # of equal numbers of sentences
        confidences, _, shares = np.array([band.mean(axis=0) for band in bands]).T
        axes.plot(confidences, shares, marker=marker, label=name)
    axes.set(xlabel="Confidence", ylabel="Share that is right", xlim=(0, 1), ylim=(0, 1.02))
    axes.legend(frameon=False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    {"draw": draw, "test": test}[sys.argv[2]](sys.argv[1], *sys.argv[3:])
