"""New sentences from the holes of a corpus.

A cluster is a change that its sentences undergo. If many sentences that undergo one change undergo a second as
well, the second is tried on the others. Each such try is a hole in some table, and is scored as one.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from paradigmata.analogy.solver import Terms
from paradigmata.arrays import Floats, Ints
from paradigmata.corpus.clusters import Clusters
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.jit import kernel
from paradigmata.paradigm.cells import Cell
from paradigmata.paradigm.grown import QUICK_EFFORT
from paradigmata.parallel import parallel_map, spans
from paradigmata.progress import Progress
from paradigmata.scoring.confidence import Evidence, confidence
from paradigmata.scoring.language_model import LanguageModel

CLUSTERS = 20_000  # the largest
WITNESSES = 300  # of a change's sentences, how many are asked what else they undergo
TRIES = 8  # changes for each sentence
SHARE_OF_ONE_CHANGE = 1 / 40
FROM_ONE_SENTENCE = 4


Candidate = tuple[Cell, int, int]  # with the cluster and the sentence that gave it


class Lists(NamedTuple):
    starts: Ints
    items: Ints


def _lists(owners: Ints, items: Ints, count: int) -> Lists:
    order = np.argsort(owners, kind="stable")
    return Lists(np.searchsorted(owners[order], np.arange(count + 1)), items[order])


def candidates(
    corpus: IndexedCorpus, language_model: LanguageModel, clusters: Clusters, progress: Progress
) -> list[Candidate]:
    """The sentences that fill holes and are not in the corpus."""
    progress("Looking for holes")
    largest = clusters.chosen(np.flatnonzero(clusters.cliques.is_main)).sized(2, None)
    largest = largest.chosen(np.arange(min(len(largest), CLUSTERS)))
    # Change 2n takes cluster n from left to right, and change 2n + 1 takes it back.
    ratios = largest.cliques.ratios.astype(np.int64)
    ratios, owners = np.concatenate([ratios, ratios[:, ::-1]]), 2 * np.arange(len(largest)).repeat(largest.sizes)
    changes, size = np.concatenate([owners, owners + 1]), len(clusters.sentences)
    undergone, members = _lists(ratios[:, 0], changes, size), _lists(changes, ratios[:, 0], 2 * len(largest))
    holes, strengths = _holes(undergone, members)
    rows = _lists(changes, np.arange(len(ratios)), 2 * len(largest))
    terms, sizes = Terms(clusters.sentences, corpus.unit), np.diff(rows.starts)

    def fill(part: slice) -> list[Candidate]:
        sentence, change = holes[part].T
        # Two ratios of the change must agree, which scrambled solutions seldom do.
        models = (
            ratios[rows.items[rows.starts[change] + turn]] for turn in (np.zeros_like(change), sizes[change] // 2)
        )
        equations = [np.column_stack([model, sentence]) for model in models]
        first, second = (terms.solve(each, keep=1, effort=QUICK_EFFORT) for each in equations)
        both = list(zip(first.by_equation(), second.by_equation(), strict=True))
        kept = np.array([n for n, (one, other) in enumerate(both) if one == other and any(one)], np.int64)
        kept = kept[corpus.numbers([both[n][0][0] for n in kept.tolist()]) < 0]
        texts = [both[n][0][0] for n in kept.tolist()]
        supports = [tuple(clusters.sentences[term] for term in equation) for equation in equations[0][kept].tolist()]
        support, density = strengths[part][kept].T
        ngram_scores = language_model.read(texts)
        evidence = Evidence(
            *ngram_scores,
            cooccurrence=language_model.association(
                texts, [term for each in supports for term in each[1:]], np.arange(2 * len(kept)).reshape(-1, 2)
            ),
            is_head=np.zeros(len(kept), np.bool_),
            rectangles=np.minimum(support, 60).astype(np.int64),  # as many as a table can give
            agreement=np.ones(len(kept)),
            densities=np.column_stack([density, density]),
            degrees=first.degrees[kept],
        )
        scores = confidence(evidence).round(4).tolist()
        cells = (
            Cell(text, "generated", score, (), (a, b, c))
            for text, score, (a, b, c) in zip(texts, scores, supports, strict=True)
        )
        return list(zip(cells, (change[kept] // 2).tolist(), sentence[kept].tolist(), strict=True))

    progress("Filling the holes")
    return [entry for part in parallel_map(fill, spans(len(holes), 10_000)) for entry in part]


def varied(found: Iterable[Candidate], limit: int) -> list[Cell]:
    """The most confident, within a quota for each change and for each sentence that is changed."""
    chosen: dict[str, Cell] = {}
    by_change, by_sentence, seen = Counter[int](), Counter[int](), set()
    for cell, change, sentence in sorted(found, key=lambda entry: -(entry[0].confidence or 0)):
        is_new = cell.text not in seen
        seen.add(cell.text)  # so that a sentence cannot slip past a full quota by another route
        if (
            is_new
            and by_change[change] < max(3, limit * SHARE_OF_ONE_CHANGE)
            and by_sentence[sentence] < FROM_ONE_SENTENCE
        ):
            chosen[cell.text] = cell
            by_change[change] += 1
            by_sentence[sentence] += 1
            if len(chosen) == limit:
                break
    return list(chosen.values())[:limit]


@kernel
def _holes(undergone: Lists, members: Lists) -> tuple[Ints, Floats]:
    """Rows of (sentence, change) to try, each with its number of rectangles and the share of its kin that attest it."""
    size, changes = len(undergone.starts) - 1, len(members.starts) - 1
    holes, strengths, count = np.empty((size * TRIES, 2), np.int64), np.empty((size * TRIES, 2)), 0
    kinship, support = np.zeros(size), np.zeros(changes)
    kin, touched = np.empty(size, np.int64), np.empty(changes, np.int64)
    for sentence in range(size):
        own, relatives, tried = undergone.items[undergone.starts[sentence] : undergone.starts[sentence + 1]], 0, 0
        for change in own:
            start, stop = members.starts[change], members.starts[change + 1]
            for other in members.items[start : stop : (stop - start) // WITNESSES + 1]:
                if other != sentence:
                    kin[relatives] = other
                    relatives += kinship[other] == 0
                    kinship[other] += 1
        total = 0.0
        for other in kin[:relatives]:
            total += kinship[other]
            for change in undergone.items[undergone.starts[other] : undergone.starts[other + 1]]:
                if support[change] == 0:
                    touched[tried], tried = change, tried + 1
                support[change] += kinship[other]
            kinship[other] = 0
        for change in own:
            support[change] = 0
        for _ in range(min(TRIES, tried)):
            best = touched[np.argmax(support[touched[:tried]])]
            if support[best]:
                holes[count, 0], holes[count, 1], strengths[count, 0], strengths[count, 1] = (
                    sentence,
                    best,
                    support[best],
                    support[best] / total,
                )
                support[best], count = 0, count + 1
        support[touched[:tried]] = 0
    return holes[:count], strengths[:count]
