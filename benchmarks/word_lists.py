"""The word lists of the CoNLL-SIGMORPHON 2017 task, cut into a part that is given and a part that is hidden."""

import random
import tarfile
from functools import cache
from pathlib import Path

from paradigmata.analogy.text import matching_form


@cache
def task_files(data):
    """Each file's rows of lemma, form and features, by a name such as task2/czech-train-low."""
    with tarfile.open(Path(data) / "inflection" / "conll2017.tar.xz") as archive:
        texts = {each.name.removeprefix("./"): archive.extractfile(each).read() for each in archive if each.isfile()}
    return {name: [line.split("\t") for line in text.decode().splitlines() if line] for name, text in texts.items()}


def languages(data):
    return sorted(name[6:-10] for name in task_files(data) if name.startswith("task2/") and name.endswith("-train-low"))


def given_and_hidden(data, language, seed, share=0.5, lemmas=None):
    """From task 2's `train-medium`, or else from so many random lemmas of the largest file."""
    generator, files = random.Random(seed), task_files(data)
    rows = files[f"task2/{language}-train-medium"]
    if lemmas:
        rows = files.get(f"task2/{language}-train-high", rows)
        every = sorted({lemma for lemma, _, _ in rows})
        chosen = set(generator.sample(every, min(lemmas, len(every))))
        rows = [row for row in rows if row[0] in chosen]
    forms = sorted({matching_form(form) for _, form, _ in rows} - {""})
    generator.shuffle(forms)
    size = int(len(forms) * share)
    return forms[:size], set(forms[size:])
