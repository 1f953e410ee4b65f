"""The size and density of grown tables, and the report's Table 2 on 22 random seeds.

python benchmarks/grown.py DATA [RANDOM-SEED]
"""

import random
import sys
from collections import Counter

from common import rich_seeds, seconds, sentences_of, spread
from paradigmata import Corpus


def kinds(table):
    return Counter(cell.kind for row in table.rows for cell in row)


def density(table):
    """Attested inner cells over all inner cells; a symmetric table counts each pair once."""
    inner = [row[1 : number if table.view == "symmetric" else None] for number, row in enumerate(table.rows)][1:]
    return sum(cell.kind == "attested" for row in inner for cell in row) / max(1, sum(map(len, inner)))


random.seed(int(sys.argv[2]) if len(sys.argv) > 2 else 2027)
for language in ("en", "fr", "ja"):
    corpus = Corpus(sentences_of(sys.argv[1], language))
    seeds = rich_seeds(corpus, 200)
    tables = [corpus.table(seed) for seed in seeds]
    total = sum(map(kinds, tables), Counter())
    print(
        f"{language}: {sum(min(table.shape) >= 4 for table in tables) / len(seeds):.1%} of seeds give 4×4;",
        f"{total.total() / len(seeds):.1f} cells, {total['attested'] / total.total():.1%} attested,",
        f"{total['impossible'] / total.total():.1%} impossible;",
        spread([seconds(lambda corpus, seed: corpus.table(seed).rows, corpus, seed) for seed in seeds]),
    )
    for view in ("symmetric", "compact", "grown"):
        print(f"  {view:9} density {sum(density(corpus.table(seed, view)) for seed in seeds[:22]) / 22:.1%}")
