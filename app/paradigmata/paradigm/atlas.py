"""An overview of a corpus's analogies: its commonest changes and its richest tables."""

from collections import Counter
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from paradigmata.analogy.changes import changed_spans
from paradigmata.analogy.text import matching_form
from paradigmata.arrays import Ints
from paradigmata.corpus.all_analogies import AllAnalogies
from paradigmata.corpus.clusters import Clusters
from paradigmata.corpus.common_changes import common_changes, is_dense, refuse_too_many_analogies, survey
from paradigmata.paradigm.corpus import Corpus
from paradigmata.progress import Progress

MOST_COMPARED = 30_000  # sentences. The time to compare all pairs grows with the square of their number.
CLUSTERS, EXAMPLES, SAMPLED = 5000, 6, 120
TABLES, TRIES = 24, 150


class _RichTable(NamedTuple):
    attested: set[str]
    summary: dict[str, Any]


def build_atlas_content(corpus: Corpus, progress: Progress, *, exact: bool = False) -> dict[str, Any]:
    """Unless it must be exact, that of a large or dense corpus is made from its commonest changes alone."""
    progress("Looking for the commonest changes")
    found = None if exact else survey(corpus)
    if found and (len(corpus) > MOST_COMPARED or is_dense(corpus, found)):
        clusters = largest = common_changes(corpus, found, progress=progress)
        # Each of a pair's terms is in an analogy with each other pair, and an analogy makes two changes.
        others = (clusters.sizes - 1).repeat(2 * clusters.sizes)
        term_counts = np.ceil(np.bincount(clusters.cliques.ratios.ravel(), others, len(corpus)) / 2).astype(np.int64)
    else:
        if exact:
            refuse_too_many_analogies(corpus)
        exact = True
        term_counts, clusters = AllAnalogies(corpus, progress=progress).counts_and_clusters()
        largest = clusters.chosen(np.flatnonzero(clusters.cliques.is_main)).sized(2, None)
    progress("Naming the largest clusters")
    return {
        "exact": exact,
        "sentences": len(corpus),
        "taking_part": int(np.count_nonzero(term_counts)),
        "analogies": int(term_counts.sum()) // 4,
        "cluster_sizes": np.column_stack(np.unique(clusters.sizes, return_counts=True)).tolist(),
        "clusters": [_described(largest, place) for place in range(min(len(largest), CLUSTERS))],
        "tables": _richest_tables(corpus, clusters.sentences, term_counts, progress),
    }


def _described(clusters: Clusters, place: int) -> dict[str, Any]:
    size, start = int(clusters.sizes[place]), clusters.cliques.starts[place]
    numbers = clusters.cliques.ratios[start : start + size : size // SAMPLED + 1].tolist()
    cluster = [(clusters.sentences[a], clusters.sentences[b]) for a, b in numbers]
    by_length = sorted(cluster, key=lambda ratio: len(ratio[0]))
    skipped = len(cluster) // 20
    stride = max(1, len(cluster) // 30)
    examples = by_length[skipped::stride][:EXAMPLES]
    before, after = examples[0]
    if len(before) > len(after):  # a change reads best as an addition
        examples = [(b, a) for a, b in examples]
    names = Counter[str]()
    for ratio in examples:
        names[name := change_name(*map(matching_form, ratio))] += 1
        if names[name] == 2:
            break
    return {"name": names.most_common(1)[0][0], "size": size, "examples": examples}


def change_name(a: str, b: str) -> str:
    """
    >>> change_name("I like tea.", "Do you like tea?")
    'I …. → Do you …?'
    """
    return f"{_outline(a, b)} → {_outline(b, a)}"


def _outline(text: str, other: str) -> str:
    """The text with dots for what the other has too."""
    cuts = [0, *(cut for span in changed_spans(text, other) for cut in span), len(text)]
    parts = []
    for number, (start, end) in enumerate(pairwise(cuts)):
        part = text[start:end]
        is_shared = number % 2 == 0
        if is_shared and part.strip():
            part = part.replace(part.strip(), "…")
        parts.append(part)
    return "".join(parts)


def _richest_tables(
    corpus: Corpus, sentences: list[str], term_counts: Ints, progress: Progress
) -> list[dict[str, Any]]:
    """Tables of the sentences with most analogies, leaving out those that mostly make an earlier one's changes."""
    tables: list[_RichTable] = []
    covered: set[str] = set()
    used_changes: set[str] = set()
    tries = 0
    richest_first = np.argsort(-term_counts, kind="stable")
    for number in richest_first[: np.count_nonzero(term_counts)].tolist():
        if len(tables) == TABLES or tries == TRIES:
            break
        seed = sentences[number]
        if seed in covered:
            continue
        progress(f"Choosing the richest tables: {len(tables)} so far")
        table = corpus.table(seed)
        tries += 1
        covered.update(term for analogy in corpus.analogies(seed, exact=False) for term in analogy)
        changes = {change_name(seed, head) for head in table.layout.column_heads[1:]}
        attested = {cell.text for row in table.rows for cell in row if cell.kind == "attested"}
        has_new_changes = len(changes & used_changes) * 2 < len(changes)
        has_new_cells = all(len(attested & earlier.attested) * 4 < len(attested) for earlier in tables)
        if has_new_changes and has_new_cells:
            used_changes |= changes
            summary = {
                "attested": len(attested),
                "likely": sum(cell.likely for row in table.rows for cell in row),
                "seed": seed,
                "shape": table.shape,
                "analogies": int(term_counts[number]),
                "corner": [[cell.text for cell in row[:3]] for row in table.rows[:3]],
            }
            tables.append(_RichTable(attested, summary))
    tables.sort(key=lambda each: -len(each.attested))
    return [each.summary for each in tables]
