"""Filling labelled paradigms, on the `dev` files of CoNLL-SIGMORPHON 2017.

python benchmarks/inflection.py DATA accuracy [HALF WEIGHTS.json]   both tasks, and how far "likely" can be trusted
python benchmarks/inflection.py DATA questions                      the errors that 100 answers leave
python benchmarks/inflection.py DATA speed                          on 200 paradigms, and on 500,000 forms

With a half, it tests only the languages that benchmarks/fit_lexicon.py left out of those weights.
"""

import random
import resource
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from common import seconds, spread
from paradigmata import Lexicon, matching_form
from paradigmata.lexicon import guessing
from word_lists import languages, task_files

SIZES = ("low", "medium", "high")
ANSWERS, AT_A_TIME = 100, 5


def partial_paradigms(data, language):
    """The rows with their holes, and the answer for each hole."""
    files = task_files(data)
    covered, whole = (files[f"task2/{language}-{name}-dev"] for name in ("covered", "uncovered"))
    holes = [(lemma, label) for lemma, form, label in covered if not form]
    answers = {(lemma, label): matching_form(form) for lemma, form, label in whole}
    return covered, {hole: answers[hole] for hole in holes}


def outcomes(lexicon, answers):
    """For each hole, whether its best form is right, and whether it is likely."""
    found = lexicon.inflect_many(answers)
    return [
        (matching_form(own[0].text) == form, own[0].likely) for own, form in zip(found, answers.values(), strict=True)
    ]


def accuracy_in(data, weights, language):
    guessing.WEIGHTS_FILE = Path(weights or guessing.WEIGHTS_FILE)
    files, found = task_files(data), {}
    covered, answers = partial_paradigms(data, language)
    by_lemma = defaultdict(list)
    for row in covered:
        by_lemma[row[0]].append(row)
    for size in SIZES:
        scattered = {(lemma, label): matching_form(form) for lemma, form, label in files[f"task1/{language}-dev"]}
        found["task 1", size] = outcomes(Lexicon(files[f"task1/{language}-train-{size}"]), scattered)
        if training := files.get(f"task2/{language}-train-{size}"):
            lexicon = Lexicon(training)
            found["task 2, each alone", size] = [
                *outcomes(lexicon.extended(rows), {hole: answers[hole] for hole in answers if hole[0] == lemma})
                for lemma, rows in by_lemma.items()
            ]
            found["task 2, all together", size] = outcomes(Lexicon(training + covered), answers)
    return found


def accuracy(data, half=None, weights=None):
    chosen = languages(data)[int(half) :: 2] if half else languages(data)
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(partial(accuracy_in, data, weights), chosen))
    for key in sorted(results[0], key=lambda key: key[0]):
        each = [np.array(result[key]) for result in results if key in result]
        # Every language counts alike, however many holes it has.
        right, likely, both = np.mean([[*own.mean(axis=0), own.all(axis=1).mean()] for own in each], axis=0)
        print(*key, f"{right:.1%} right; the likely are {both / likely:.1%} right, and {both / right:.1%} of the right")


def errors_left(data, language):
    covered, answers = partial_paradigms(data, language)
    start = Lexicon(task_files(data)[f"task2/{language}-train-low"] + covered)
    answers = {(matching_form(lemma), label): form for (lemma, label), form in answers.items()}

    def errors(lexicon):
        return sum(not is_right for is_right, _ in outcomes(lexicon, answers))

    def answered(lexicon, holes):
        return lexicon.extended((lemma, answers[lemma, label], label) for lemma, label in holes)

    asking = start
    for _ in range(ANSWERS // AT_A_TIME):
        asking = answered(asking, asking.questions(AT_A_TIME))
    at_random = [errors(answered(start, random.Random(seed).sample(sorted(answers), ANSWERS))) for seed in range(2)]
    return errors(start), np.mean(at_random), errors(asking), errors(answered(start, start.questions(ANSWERS)))


def questions(data):
    with ProcessPoolExecutor() as pool:
        rows = np.array(list(pool.map(partial(errors_left, data), languages(data))))
    for language, row in zip(languages(data), rows, strict=True):
        print(language, "errors at first, after random answers, after ours, and after one list of ours:", *row)
    for name, ours in (("a few at a time", rows[:, 2]), ("as one list", rows[:, 3])):
        mean = np.mean(ours[rows[:, 1] > 0] / rows[rows[:, 1] > 0, 1])
        print(f"{name}: {mean:.0%} of what random answers leave on average; {ours.sum() / rows[:, 1].sum():.0%} in all")


def timed(name, rows):
    lexicon = None

    def learn():
        nonlocal lexicon
        lexicon = Lexicon(rows)

    print(f"{name}: ready in {seconds(learn):.1f} s, for {len(lexicon):,} forms")
    print(
        "  a paradigm:",
        spread([seconds(lexicon.paradigm, "de" + lemma) for lemma in random.sample(lexicon.lemmas, 20)]),
    )
    print("  one with known forms:", spread([seconds(lexicon.paradigm, lemma) for lemma in lexicon.lemmas[-20:]]))
    print(f"  the first question: {seconds(lexicon.questions, 1):.1f} s")

    def answer():
        nonlocal lexicon
        [(lemma, label)] = lexicon.questions(1)
        lexicon = lexicon.extended([(lemma, lexicon.inflect(lemma, label)[0].text, label)])
        lexicon.questions(1)

    print("  an answer and the next question:", spread([seconds(answer) for _ in range(10)]))


def speed(data):
    files = task_files(data)
    Lexicon(files["task2/english-train-low"]).paradigm("load")
    for language in ("german", "finnish", "spanish"):
        rows = files[f"task2/{language}-train-high"]
        last = set(list(dict.fromkeys(lemma for lemma, _, _ in rows))[-50:])
        timed(language, [(x, "" if x in last and random.random() < 0.8 else form, label) for x, form, label in rows])
    # Each copy of a verb has another beginning.
    beginnings = [first + second for first in "bcdflmprst" for second in "aeio"]
    copies = [
        (start + x, " ".join([*form.split()[:-1], start + form.split()[-1]]), label)
        for start in beginnings
        for x, form, label in rows
    ]
    timed("Spanish many times over", copies[:500_000])
    print(f"  peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    {"accuracy": accuracy, "questions": questions, "speed": speed}[sys.argv[2]](sys.argv[1], *sys.argv[3:])
