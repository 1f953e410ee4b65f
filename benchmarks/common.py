"""What the benchmarks share: reading their data, and timing."""

import gzip
import os
import random
import re
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stdout
from itertools import islice, zip_longest
from pathlib import Path

import numpy as np

from paradigmata.analogy.text import matching_form
from paradigmata.formats.reading import read_languages
from paradigmata.formats.sheets import Source


def rows_of(path):
    opener = gzip.open if str(path).endswith(".gz") else open
    with opener(path, "rt", encoding="utf-8", newline="\n") as lines:
        return [line.rstrip("\n").split("\t") for line in lines]


def pairs_of(data, language):
    """English sentences and their translations, from a Tatoeba file or a Moses pair in the data folder."""
    corpora = Path(data) / "corpora"
    if (corpora / f"eng-{language}.eng").exists():
        sides = (rows_of(corpora / f"eng-{language}.{side}") for side in ("eng", language))
        return [(matching_form(" ".join(x)), matching_form(" ".join(y))) for x, y in zip(*sides, strict=True)]
    return [(matching_form(x), matching_form(y)) for x, y, *_ in rows_of(corpora / f"tatoeba.en-{language}.tsv.gz")]


def sentences_of(data, language):
    """The distinct sentences of one language; English is that of the English-French file."""
    pairs = pairs_of(data, "fr" if language == "en" else language)
    return list(dict.fromkeys(pair[language != "en"] for pair in pairs))


def seconds(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def spread(times):
    median, high, worst = np.percentile(times, [50, 95, 100]) * 1000
    return f"median {median:.1f} ms, 95th percentile {high:.1f} ms, worst {worst:.0f} ms"


def rich_seeds(corpus, count):
    """Random sentences with ten analogies or more."""
    shuffled = random.sample(corpus.sentences, len(corpus))
    return list(islice((seed for seed in shuffled if len(corpus.analogy_numbers(seed)) >= 10), count))


def split_pairs(data, source, target, held_out):
    """The pairs to learn from, and the references of each source sentence that is held out.

    "test" holds out the published sentences where there are some. "tuning" holds those out too, and gives others.
    """
    other = target if source == "en" else source
    pairs = [pair if source == "en" else pair[::-1] for pair in pairs_of(data, other) if all(pair)]
    published = Path(data) / "expected" / f"heldout.{source}-{target}.txt"
    sources = sorted({pair[0] for pair in pairs})
    drawn = random.Random(1).sample(sources, 2 * min(1000, len(sources) // 12))
    test = [matching_form(line) for [line] in rows_of(published)] if published.exists() else drawn[::2]
    tuning = sorted(set(drawn[1::2]) - set(test), key=drawn.index) if held_out == "tuning" else []
    references = {sentence: [] for sentence in tuning or test}
    for sentence, translation in pairs:
        if sentence in references:
            references[sentence].append(translation)
    hidden = {*test, *tuning}
    return [pair for pair in pairs if pair[0] not in hidden], references


def chrf(outputs, references):
    from sacrebleu import corpus_chrf

    return corpus_chrf(list(map(matching_form, outputs)), list(zip_longest(*references))).score


def process(arguments, stdin=subprocess.DEVNULL):
    """Run Python. Returns its seconds, its peak memory in MB, and how many lines it printed."""
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *map(str, arguments)], stdin=stdin, stdout=subprocess.PIPE) as child:
        lines = sum(piece.count(b"\n") for piece in iter(lambda: child.stdout.read(1 << 20), b""))
        _, status, language_model = os.wait4(child.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - start, language_model.ru_maxrss / 1024, lines


@contextmanager
def served():
    """The address and process number of a real server."""
    command = [sys.executable, "-m", "paradigmata", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(found[0] for line in server.stderr if (found := re.search(r"http://\S+", line))), server.pid
        finally:
            server.terminate()


def messages_of(path):
    """The singular messages of a packed PO file and their translations, as they are written."""
    from babel.messages.pofile import read_po

    with gzip.open(path) as file, redirect_stdout(None):  # Babel prints a warning for each spare plural form
        return [(each.id, each.string) for each in read_po(file) if each.id and not each.pluralizable and each.string]


def split_messages(data, name, held_out):
    """As `split_pairs`. "tuning" holds out part of the memory, and "test" gives the new messages."""
    folder = Path(data) / "localisation"
    _, rows, _ = read_languages(Source(f"{name}.po.gz", folder / f"{name}-memory.fr.po.gz"), ["en", "fr"])
    pairs = [(row["en"], row["fr"]) for row in rows if len(row) == 2]
    if held_out == "test":
        return pairs, {source: [target] for source, target in messages_of(folder / f"{name}-new.fr.po.gz")}
    messages = messages_of(folder / f"{name}-memory.fr.po.gz")
    references = {source: [target] for source, target in random.Random(1).sample(messages, 700)}
    hidden = set(map(matching_form, references))
    return [pair for pair in pairs if matching_form(pair[0]) not in hidden], references
