"""Translation quality beside a translation memory and plain cubes, its speed, and past tenses.

python benchmarks/translation.py DATA [PLOT.svg]

Needs sacrebleu, and matplotlib for the plot.
"""

import random
import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from common import chrf, rows_of, seconds, split_pairs, spread
from paradigmata import Translator
from paradigmata.formats.reading import read_languages
from paradigmata.formats.sheets import Source

DIRECTIONS = [
    ("en", "fr"),
    ("en", "ja"),
    ("fr", "en"),
    ("ja", "en"),
    ("en", "tur"),
    ("en", "rus"),
    ("en", "ko"),
    ("en", "ar"),
]
COVERAGES = np.arange(0.05, 1.01, 0.05)


def measure(data, source, target):
    pairs, held_out = split_pairs(data, source, target, "test")
    start = time.perf_counter()
    translator = Translator(pairs)
    ready, references = time.perf_counter() - start, list(held_out.values())
    best, times, memory, cubes = [], [], [], []
    sources, inputs = translator.memory.sources.forms, list(held_out)
    for start in range(0, len(inputs), 100):
        likeness = process.cdist(inputs[start : start + 100], sources, scorer=Levenshtein.normalized_similarity)
        memory += [
            translator.memory.pairs[translator.memory.alike(sources[nearest])[0][0]][1]
            for nearest in likeness.argmax(axis=1)
        ]
    for sentence, fallback in zip(inputs, memory, strict=True):
        times.append(seconds(lambda sentence=sentence: best.append(translator.translate(sentence)[0])))
        cubes.append(next((result.step.target for result in translator.cubes(sentence).results), fallback))

    def quality(chosen):
        return chrf([best[n].text for n in chosen], [references[n] for n in chosen]) if len(chosen) else float("nan")

    likely = [number for number, suggestion in enumerate(best) if suggestion.likely]
    print(
        f"{source}→{target}: memory {chrf(memory, references):.1f}, cubes {chrf(cubes, references):.1f},",
        f"Paradigmata {quality(range(len(best))):.1f}; likely {len(likely) / len(best):.1%} at {quality(likely):.1f};",
        f"ready in {ready:.1f} s; {spread(times)}; {dict(Counter(each.method for each in best).most_common())}",
        flush=True,
    )
    order = np.argsort([-suggestion.confidence for suggestion in best])
    return [quality(order[: round(share * len(best))]) for share in COVERAGES]


def past_tenses(data):
    pairs = list(map(tuple, rows_of(data / "corpora" / "verbs.en.past.tsv")))
    verbs = sorted({verb for verb, _ in pairs})
    held_out, right = set(random.Random(11).sample(verbs, len(verbs) // 10)), set(pairs)
    translator = Translator(pair for pair in pairs if pair[0] not in held_out)
    answers = {
        "analogy": lambda verb: translator.translate(verb)[0].text,
        "-ed": lambda verb: verb.removesuffix("e") + "ed",
    }
    for name, answer in answers.items():
        print(f"past tenses by {name}: {np.mean([(verb, answer(verb)) in right for verb in held_out]):.1%} right")


def long_segments(data):
    _, rows, _ = read_languages(Source("tico.tmx", data / "formats" / "tico19.en-fr.tmx"), ["en", "fr"])
    held_out = sorted(rows, key=lambda row: len(row["en"]))[::-15]
    translator, outputs = Translator((row["en"], row["fr"]) for row in rows if row not in held_out), []
    times = [seconds(lambda row=row: outputs.append(translator.translate(row["en"])[0].text)) for row in held_out]
    print(f"long segments: chrF {chrf(outputs, [[row['fr']] for row in held_out]):.1f}; {spread(times)}")


def plot(curves, path):
    from matplotlib import pyplot

    pyplot.rcParams["svg.fonttype"] = "none"
    figure, axes = pyplot.subplots(figsize=(6.4, 3.8), layout="constrained")
    for (source, target), curve in curves.items():
        axes.plot(COVERAGES * 100, curve, label=f"{source}→{target}")
    axes.set(xlabel="Coverage: the most confident sentences (%)", ylabel="chrF of those", xlim=(5, 100))
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right center", frameon=False)
    figure.savefig(path, metadata={"Date": None})


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    Translator([("a b", "c d"), ("a e", "c f"), ("g b", "h d")]).translate("g e")  # loads the kernels
    measured = {direction: measure(folder, *direction) for direction in DIRECTIONS}
    past_tenses(folder)
    long_segments(folder)
    if sys.argv[2:]:
        plot(measured, sys.argv[2])
