"""Every feature through each interface, on corpora of three sizes, as one Markdown table.

python benchmarks/sweep.py DATA FOLDER [--sizes starter,tatoeba] [--columns English] [--only PATTERN] [--seed N]

FOLDER keeps the imported corpora from run to run. If `paradigmata meaning setup` was run with FOLDER as the data
folder, meaning is timed too. Pages are loaded by Chromium. Inputs are drawn afresh, and none is asked for twice.
"""

import argparse
import os
import random
import re
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

import httpx2
from playwright.sync_api import sync_playwright
from rapidfuzz import process
from rapidfuzz.distance import Indel

from common import pairs_of, rows_of, seconds, sentences_of, served
from features import FEATURES, Bench
from paradigmata.resources import resource
from paradigmata.workspace.admin.warmup import warm_up
from tenfold import tenfold

MOST_RUNS, PATIENCE = 21, 2.5  # a cell stops after either; the second is in seconds, and thrice that for three runs
COLUMNS = {"English": ("en", "fr", "character"), "Japanese": ("ja", "en", "character"), "words": ("en", "fr", "word")}


def pairs_for(size, source, target):
    if size == "starter":
        header, *rows = rows_of(resource("corpora") / "travel.tsv")
        pairs = [(row[header.index(source)], row[header.index(target)]) for row in rows if len(row) == len(header)]
        return list(filter(all, pairs))
    pairs = (
        pairs_of(options.data, target) if source == "en" else [pair[::-1] for pair in pairs_of(options.data, source)]
    )
    return tenfold(pairs) if size == "tenfold" else pairs


def baseline():
    """One pass of RapidFuzz over the English of Tatoeba, for the sentence nearest to another."""
    return median(
        seconds(process.extractOne, text + "?", english, scorer=Indel.normalized_similarity) for text in english[-9:]
    )


def timed(bench, feature):
    """The median. A feature does its preparing, and gives back what is to be timed."""
    times, start = [], time.perf_counter()
    while len(times) < MOST_RUNS and time.perf_counter() - start < PATIENCE * (3 if len(times) < 3 else 1):
        if (work := feature(bench)) is None:
            return None
        times.append(seconds(work))
    return median(times)


def column(size, name, page):
    source, target, unit = COLUMNS[name]
    corpus = f"{size}.{source}-{target}"
    bench = Bench(corpus, options.folder, pairs_for(size, source, target), source, target, unit, size == "tenfold")
    with served() as (address, _), httpx2.Client(base_url=address, timeout=600) as client:
        bench.connect(client, page)
        for label, feature in FEATURES.items():
            if re.search(options.only, label) and (found := timed(bench, feature)) is not None:
                cells[label][size, name] = found, found / baseline()
                print(f"{size}, {name}: {label}: {found * 1000:,.1f} ms", file=sys.stderr, flush=True)


def figure(value):
    return f"{float(f'{value:.2g}'):,.0f}" if value >= 10 else f"{value:.1g}" if value < 1 else f"{value:.1f}"


parser = argparse.ArgumentParser()
parser.add_argument("data", type=Path)
parser.add_argument("folder", type=Path)
parser.add_argument("--sizes", default="starter,tatoeba,tenfold")
parser.add_argument("--columns", default=",".join(COLUMNS))
parser.add_argument("--only", default="")
parser.add_argument("--seed", type=int)
options = parser.parse_args()
random.seed(options.seed)
os.environ["PARADIGMATA_HOME"] = str(options.folder)
subprocess.run([sys.executable, "-m", "paradigmata", "corpus", "list"], check=True, stdout=subprocess.DEVNULL)
warm_up()
english, cells = sentences_of(options.data, "en"), defaultdict(dict)
heads = [(size, name) for size in options.sizes.split(",") for name in options.columns.split(",")]
with sync_playwright() as playwright:
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    tab = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet).new_page()
    for head in heads:
        column(*head, tab)
print(f"Milliseconds and, in brackets, multiples of the baseline, which took {baseline() * 1000:.1f} ms at the end.\n")
print("| |", " | ".join(f"{size.title()}, {name}" for size, name in heads), "|\n|", "--- | " * (len(heads) + 1))
for label in filter(cells.get, FEATURES):
    row = (cells[label].get(head) for head in heads)
    print(f"| {label} |", " | ".join(f"{figure(c[0] * 1000)} ({figure(c[1])})" if c else "" for c in row), "|")
