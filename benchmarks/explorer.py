"""What the sweep does not show: exact counts, the slowest tables, memory, first answers, and an atlas meanwhile.

python benchmarks/explorer.py DATA

Each seed is asked for once in each view, so no cached result is timed. It runs on Linux.
"""

import gzip
import os
import random
import re
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import httpx2

from common import process, rich_seeds, rows_of, seconds, sentences_of, served, spread

COMMAND = ["-m", "paradigmata"]


def library(data):
    from paradigmata import Corpus  # only now, since a child process starts with its parent's memory on its record

    Corpus(["a", "ab"]).table("a")  # loads the kernels
    for language in ("ja", "en"):
        sentences = sentences_of(data, language)
        built, corpus = seconds(Corpus, sentences), Corpus(sentences)
        expected = rows_of(data / "expected" / f"seeds.{language}.tsv")
        exact = sum(len(corpus.analogies(seed)) == int(count) for seed, count in expected)
        times = [seconds(corpus.analogies, seed) for seed, _ in expected]
        print(f"{language}: index in {built:.2f} s; {exact} of {len(expected)} counts exact; search {spread(times)}")
    random.seed(8)
    return [seed for seed, _ in expected], rich_seeds(corpus, 60)


def imports(data, folder):
    small = process([*COMMAND, "corpus", "add", "tatoeba", source := data / "corpora" / "tatoeba.en-fr.tsv.gz"])
    with (large := folder / "large.en-fr.tsv").open("w", encoding="utf-8") as file, gzip.open(source, "rt") as lines:
        file.writelines(f"{n} " + line.replace("\t", f"\t{n} ") for line in lines for n in range(10))
    os.environ["PARADIGMATA_HOME"] = str(folder / "other")
    process([*COMMAND, "corpus", "list"])
    ten = process([*COMMAND, "corpus", "add", "large", large])
    os.environ["PARADIGMATA_HOME"] = str(folder / "home")
    print(f"import: {small[1]:.0f} MB; ten times as many: {ten[1]:.0f} MB")


def timed(client, path, **query):
    return seconds(lambda: client.get(path, params=query).raise_for_status())


def tables(client, pid):
    timed(client, "/api/table", seed="Hello.")
    for label, path, view, some in (
        ("compact, API", "/api/table", "compact", seeds),
        ("grown, API", "/api/table", "grown", seeds),
        ("grown, page, seeds with ten analogies", "/table", "grown", rich),
    ):
        print(f"{label}: {spread(usual := [timed(client, path, seed=seed, view=view) for seed in some])}")
    # The spaces make each a request that has not been seen.
    tired = [
        timed(client, path, seed="I'm tired." + pad, view="compact")
        for path, pad in (("/api/table", " "), ("/table", "  "))
    ]
    print("I'm tired.: {:.2f} s whole, {:.2f} s for its first page".format(*tired))
    print("peak memory:", re.search(r"VmHWM:\s*(.*)", Path(f"/proc/{pid}/status").read_text())[1])
    job, start = client.post("/api/atlas").json()["id"], time.perf_counter()
    time.sleep(4)
    during = [timed(client, "/table", seed=seed + " ") for seed in rich]
    while client.get(f"/api/jobs/{job}").json()["status"] == "running":
        time.sleep(0.5)
    print(f"an atlas took {time.perf_counter() - start:.0f} s; tables meanwhile ×{median(during) / median(usual):.2f}")


def translation(client, _):
    print(f"first translation: {timed(client, '/api/translate', text='We like it here.'):.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PARADIGMATA_HOME"] = f"{scratch}/home"
        process([*COMMAND, "corpus", "list"])
        imports(Path(sys.argv[1]), Path(scratch))
        seeds, rich = library(Path(sys.argv[1]))
        for stage in (tables, translation, translation):  # the last is after a restart
            with served() as (address, pid), httpx2.Client(base_url=address, timeout=120) as client:
                client.params = {"corpus": "tatoeba"}
                stage(client, pid)
