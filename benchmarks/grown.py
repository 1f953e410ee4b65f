"""The size and density of grown tables, and the report's Table 2 on 22 random seeds.

python benchmarks/grown.py DATA [RANDOM-SEED]
"""

import random
import sys
from collections import Counter

import numpy as np

from common import rich_seeds, sentences_of
from paradigmata import Corpus
from paradigmata.paradigm.filling import Grid


def kinds(table):
    return Counter(cell.kind for row in table.rows for cell in row)


def density(table):
    """Attested inner cells over all inner cells; a symmetric table counts each pair once."""
    inner = Grid(table.corpus, table.layout).known[1:, 1:]
    return (inner[np.tril_indices(len(inner), -1)] if table.view == "symmetric" else inner).mean()


random.seed(int(sys.argv[2]) if len(sys.argv) > 2 else 2027)
for language in ("en", "fr", "ja"):
    corpus = Corpus(sentences_of(sys.argv[1], language))
    seeds = rich_seeds(corpus, 200)
    tables = [corpus.table(seed) for seed in seeds]
    total = sum(map(kinds, tables), Counter())
    print(
        f"{language}: {sum(min(table.shape) >= 4 for table in tables) / len(seeds):.1%} of seeds give 4×4;",
        f"{total.total() / len(seeds):.1f} cells, {total['attested'] / total.total():.1%} attested,",
        f"{total['impossible'] / total.total():.1%} impossible",
    )
    for view in ("symmetric", "compact", "grown"):
        print(f"  {view:9} density {sum(density(corpus.table(seed, view)) for seed in seeds[:22]) / 22:.1%}")
