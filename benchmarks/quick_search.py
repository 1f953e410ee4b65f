"""What the quick search misses, and what it makes of dense corpora.

python benchmarks/quick_search.py DATA [recall] [tenfold] [dense]
"""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from common import pairs_of, process, sentences_of
from paradigmata import Corpus
from paradigmata.paradigm.atlas import build_atlas_content
from paradigmata.progress import silent
from tenfold import tenfold
from word_lists import task_files

ATLAS = """import sys
from paradigmata import Corpus
from paradigmata.paradigm.atlas import build_atlas_content
build_atlas_content(Corpus(open(sys.argv[1], encoding="utf-8")), lambda message: None)"""


def search(name, corpus, seeds):
    counts = [[len(corpus.analogy_numbers(seed, exact=exact)) for exact in (False, True)] for seed in seeds]
    quick, exact = zip(*counts, strict=True)
    lost = sum(map(bool, exact)) - sum(map(bool, quick))
    print(f"{name}: it finds {sum(quick) / sum(exact):.1%} of the analogies;", end=" ")
    print(f"{lost} of the {sum(map(bool, exact))} seeds that have some get none")


def change_of(cluster):
    a, b = map(Counter, cluster["examples"][0])
    return frozenset("".join(sorted(surplus.elements())) for surplus in (a - b, b - a))


def recall(data):
    for language in ("en", "fr"):
        corpus = Corpus(sentences_of(data, language))
        search(language, corpus, random.sample(corpus.sentences, 500))
        quick, exact = (build_atlas_content(corpus, silent, exact=exact)["clusters"] for exact in (False, True))
        kept = set(map(change_of, quick))
        print(f"  the atlas has {sum(change_of(each) in kept for each in exact[:1000])} of the 1,000 largest changes")


def million(data):
    corpus = Corpus(source for source, _ in tenfold(pairs_of(data, "fr")))
    search("tenfold", corpus, random.sample(corpus.sentences[: len(corpus) // 10], 60))


def dense(data):
    spanish = [*(row[1] for row in rows) for name, rows in task_files(data).items() if "spanish" in name]
    lists = {f"{size:,} rooms": [f"Room {n} is free." for n in range(101, 101 + size)] for size in (8000, 80_000)}
    for name, lines in (lists | {"Spanish forms": list(dict.fromkeys(filter(None, spanish)))}).items():
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".txt") as file:
            print(*lines, sep="\n", file=file, flush=True)
            for what, arguments in (
                ("table", ["-m", "paradigmata", "table", lines[0], "--corpus"]),
                ("generate", ["-m", "paradigmata", "generate", "--corpus"]),
                ("atlas", ["-c", ATLAS]),
            ):
                print("{}, {}: {:.1f} s, {:.0f} MB".format(name, what, *process([*arguments, file.name])))


for part in sys.argv[2:] or ("dense", "recall", "tenfold"):
    {"recall": recall, "tenfold": million, "dense": dense}[part](Path(sys.argv[1]))
