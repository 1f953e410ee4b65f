"""New sentences from the holes of a corpus.

A cluster is a change that its sentences undergo. Two sentences are relatives if they undergo the same change. The
changes that most of a sentence's relatives undergo are tried on it. Each such try is a hole in some table.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from paradigmata.analogy.solver import Terms
from paradigmata.arrays import Floats, Ints
from paradigmata.corpus.clusters import Clusters
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.jit import inlined, kernel, step
from paradigmata.paradigm.cells import Cell
from paradigmata.paradigm.grown import QUICK_EFFORT
from paradigmata.parallel import parallel_map, spans
from paradigmata.progress import Progress
from paradigmata.scoring.confidence import confidences
from paradigmata.scoring.language_model import LanguageModel

CLUSTERS = 20_000  # the largest
WITNESSES = 300  # of a change's sentences, how many are asked what else they undergo
TRIES = 8  # changes for each sentence
SHARE_OF_ONE_CHANGE = 1 / 40
FROM_ONE_SENTENCE = 4


class Candidate(NamedTuple):
    cell: Cell
    cluster: int
    sentence: int  # the one that was changed


class Lists(NamedTuple):
    """A list for each of some owners, end to end."""

    starts: Ints
    items: Ints


def _lists(owners: Ints, items: Ints, count: int) -> Lists:
    order = np.argsort(owners, kind="stable")
    return Lists(np.searchsorted(owners[order], np.arange(count + 1)), items[order])


def candidates(corpus: IndexedCorpus, model: LanguageModel, clusters: Clusters, progress: Progress) -> list[Candidate]:
    """The sentences that fill holes and are not in the corpus."""
    progress("Looking for holes")
    sentences = clusters.sentences
    ratios, changes, change_count = _changes(clusters)
    changes_of = _lists(ratios[:, 0], changes, len(sentences))
    sentences_of = _lists(changes, ratios[:, 0], change_count)
    ratios_of = _lists(changes, np.arange(len(ratios)), change_count)
    holes = _holes(changes_of, sentences_of)
    terms = Terms(sentences, corpus.unit)

    def fill(part: slice) -> list[Candidate]:
        sentence, change = holes[part].T
        first = ratios_of.starts[change]
        middle = (first + ratios_of.starts[change + 1]) // 2
        equations, checks = (np.column_stack([ratios[ratios_of.items[n]], sentence]) for n in (first, middle))
        solved = _agreed_solutions(terms, equations, checks)
        is_new = corpus.numbers(list(solved.values())) < 0
        kept = np.array(list(solved), np.int64)[is_new]
        texts = [solved[hole] for hole in kept.tolist()]
        scored = zip(texts, confidences(model, texts), equations[kept].tolist(), change[kept].tolist(), strict=True)
        return [
            Candidate(Cell(text, "generated", score, (), (sentences[a], sentences[b], sentences[c])), number // 2, c)
            for text, score, (a, b, c), number in scored
        ]

    progress("Filling the holes")
    return [*part for part in parallel_map(fill, spans(len(holes), 10_000))]


def _changes(clusters: Clusters) -> tuple[Ints, Ints, int]:
    """The ratios of the largest clusters both ways round, the change that each makes, and the number of changes.

    Change 2n takes cluster n from left to right, and change 2n + 1 takes it back.
    """
    main = clusters.chosen(np.flatnonzero(clusters.cliques.is_main)).sized(2, None)
    largest = main.chosen(np.arange(min(len(main), CLUSTERS)))
    forward = largest.cliques.ratios.astype(np.int64)
    changes = 2 * np.arange(len(largest)).repeat(largest.sizes)
    return np.concatenate([forward, forward[:, ::-1]]), np.concatenate([changes, changes + 1]), 2 * len(largest)


def _agreed_solutions(terms: Terms, equations: Ints, checks: Ints) -> dict[int, str]:
    """By the equation's number. Two ratios of a change must give the same, which scrambled solutions seldom do."""
    first, second = (terms.solve(each, keep=1, effort=QUICK_EFFORT).by_equation() for each in (equations, checks))
    both = enumerate(zip(first, second, strict=True))
    return {number: one[0] for number, (one, other) in both if one == other and any(one)}


def varied(found: Iterable[Candidate], limit: int) -> list[Cell]:
    """The most confident, within a quota for each change and for each sentence that is changed."""
    chosen: list[Cell] = []
    seen = set()  # so that a sentence cannot slip past a full quota by another route
    by_cluster, by_sentence = Counter[int](), Counter[int]()
    from_one_cluster = max(3, limit * SHARE_OF_ONE_CHANGE)
    for cell, cluster, sentence in sorted(found, key=lambda candidate: -(candidate.cell.confidence or 0)):
        if len(chosen) == limit:
            break
        has_room = by_cluster[cluster] < from_one_cluster and by_sentence[sentence] < FROM_ONE_SENTENCE
        if has_room and cell.text not in seen:
            chosen.append(cell)
            by_cluster[cluster] += 1
            by_sentence[sentence] += 1
        seen.add(cell.text)
    return chosen


@inlined
def _list(lists: Lists, owner: int) -> Ints:
    return lists.items[lists.starts[owner] : lists.starts[owner + 1]]


@kernel
def _holes(changes_of: Lists, sentences_of: Lists) -> Ints:
    """Rows of (sentence, change) to try. `shared` and `support` are all zeros between two sentences."""
    size, change_count = len(changes_of.starts) - 1, len(sentences_of.starts) - 1
    holes = np.empty((size * TRIES, 2), np.int64)
    count = 0
    relatives, shared = np.empty(size, np.int64), np.zeros(size)  # how many changes each has in common with it
    touched, support = np.empty(change_count, np.int64), np.zeros(change_count)
    for sentence in range(size):
        related = _find_relatives(sentence, changes_of, sentences_of, relatives, shared)
        tried = touched[: _add_up_support(relatives[:related], changes_of, shared, touched, support)]
        for change in _list(changes_of, sentence):
            support[change] = 0
        for _ in range(min(TRIES, len(tried))):
            best = tried[np.argmax(support[tried])]
            if support[best]:
                holes[count, 0], holes[count, 1] = sentence, best
                count += 1
                support[best] = 0
        support[tried] = 0
    return holes[:count]


@step
def _find_relatives(sentence: int, changes_of: Lists, sentences_of: Lists, relatives: Ints, shared: Floats) -> int:
    count = 0
    for change in _list(changes_of, sentence):
        members = _list(sentences_of, change)
        for other in members[:: len(members) // WITNESSES + 1]:
            if other != sentence:
                relatives[count] = other
                count += shared[other] == 0
                shared[other] += 1
    return count


@step
def _add_up_support(relatives: Ints, changes_of: Lists, shared: Floats, touched: Ints, support: Floats) -> int:
    """List the changes that the relatives undergo, each with its number of rectangles, and count them."""
    count = 0
    for other in relatives:
        for change in _list(changes_of, other):
            if support[change] == 0:
                touched[count] = change
                count += 1
            support[change] += shared[other]
        shared[other] = 0
    return count
