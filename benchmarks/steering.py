"""Whether a table that is opened from the atlas holds its change, and what a second language costs.

python benchmarks/steering.py DATA
"""

import os
import random
import sys
import tempfile
from pathlib import Path
from statistics import median

import httpx2

from common import process, rich_seeds, seconds, sentences_of, served
from paradigmata import Corpus
from paradigmata.paradigm.atlas import build_atlas_content
from paradigmata.progress import silent

CHANGES = 500


def holds_its_change(corpus, seed, partner):
    """The partner heads a line, and that line has another attested cell."""
    rows = corpus.table(seed, partner=partner).rows
    lines = [*rows[1:], *list(zip(*rows, strict=True))[1:]]
    return any(cell.kind == "attested" for head, *rest in lines if head.text == partner for cell in rest)


def second_language(data, seeds):
    process(["-m", "paradigmata", "corpus", "add", "tatoeba", data / "corpora" / "tatoeba.en-fr.tsv.gz"])
    with served() as (address, _), httpx2.Client(base_url=address, timeout=600, params={"corpus": "tatoeba"}) as client:
        client.get("/api/table", params={"seed": "Hello.", "second": "fr"})
        for what, path, pad in (
            ("page, with stored translations", "/table", ""),
            ("with all suggestions", "/api/table", "  "),
        ):
            # The spaces make each a table that has not been built.
            one, two = (
                median(
                    seconds(client.get, path, params={"seed": seed + pad + more, "second": second}) for seed in seeds
                )
                for second, more in (("none", ""), ("fr", " "))
            )
            print(f"{what}: {two * 1000:.0f} ms, or {two / one:.1f} times as long as with one language")


if __name__ == "__main__":
    data = Path(sys.argv[1])
    for language in ("ja", "fr", "en"):
        corpus = Corpus(sentences_of(data, language))
        clusters = random.sample(build_atlas_content(corpus, silent)["clusters"], CHANGES)
        held = sum(holds_its_change(corpus, *cluster["examples"][0]) for cluster in clusters)
        print(f"{language}: {held} of {CHANGES} tables hold their change")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PARADIGMATA_HOME"] = scratch
        second_language(data, rich_seeds(corpus, 30))
