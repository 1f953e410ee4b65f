"""New sentences from the holes of a corpus.

A cluster is a change that its sentences undergo. Two sentences are relatives if they undergo the same change. The
changes that most of a sentence's relatives undergo are tried on it. Each such try is a hole in some table.
A small corpus has few clusters, so the changes of a sentence's kin are tried on it too.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import compress
from typing import NamedTuple

import numpy as np

from paradigmata.analogy.definition import which_hold
from paradigmata.analogy.solver import Terms
from paradigmata.arrays import Floats, Ints
from paradigmata.corpus.clusters import Clusters
from paradigmata.corpus.hashing import hashes_of
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.jit import inlined, kernel, step
from paradigmata.paradigm.cells import Cell
from paradigmata.paradigm.grown import QUICK_EFFORT
from paradigmata.parallel import parallel_map, spans
from paradigmata.progress import Progress
from paradigmata.scoring.confidence import Scorer
from paradigmata.scoring.orders import orders_of
from paradigmata.scoring.proposals import proposals_from

CLUSTERS = 20_000  # the largest
WITNESSES = 300  # of a change's sentences, how many are asked what else they undergo
MOST_STEPS = 600_000_000  # about, in asking them. Only a dense corpus has to do with fewer witnesses.
TRIES = 8  # changes for each sentence
SHARE_OF_ONE_CHANGE = 1 / 40
FROM_ONE_SENTENCE = 4
LEAST_PROPOSALS, PROPOSALS_FOR_EACH, MOST_SOURCES = 20_000, 8, 100_000
PLAUSIBLE = 0.3  # most proposals are wrong, so one is offered only above this confidence

Solution = tuple[str, list[int]]  # a text, and the numbers of an equation that gives it


class Candidate(NamedTuple):
    cell: Cell
    change: int  # the same in both directions
    sentence: int  # the one that was changed


class Lists(NamedTuple):
    """A list for each of some owners, end to end."""

    starts: Ints
    items: Ints


def _lists(owners: Ints, items: Ints, count: int) -> Lists:
    order = np.argsort(owners, kind="stable")
    return Lists(np.searchsorted(owners[order], np.arange(count + 1)), items[order])


def candidates(
    corpus: IndexedCorpus, scorer: Scorer, clusters: Clusters, limit: int, progress: Progress
) -> list[Candidate]:
    """The sentences that fill holes, and that neither the corpus nor a verdict has. Some come more than once."""
    progress("Looking for holes")
    sentences = clusters.sentences
    terms = Terms(sentences, corpus.unit)
    certain = from_clusters(terms, clusters)
    tentative = _from_kin(corpus, sentences, max(LEAST_PROPOSALS, PROPOSALS_FOR_EACH * limit))
    progress("Weighing what fills them")
    distinct = list(dict.fromkeys(text for text, _ in certain + tentative))
    new = [text for text in compress(distinct, corpus.numbers(distinct) < 0) if text not in scorer.verdicts]
    scores = dict(zip(new, scorer.confidences(new), strict=True))
    least = PLAUSIBLE * scorer.ceiling
    kept = [each for each in certain if each[0] in scores] + [
        each for each in tentative if scores.get(each[0], 0) > least
    ]
    hashes = hashes_of(terms.strings).tolist()
    return [
        Candidate(
            Cell(text, "generated", scores[text], (), (sentences[a], sentences[b], sentences[c]), scorer.threshold),
            min((hashes[a] - hashes[b]) % 2**64, (hashes[b] - hashes[a]) % 2**64),
            c,
        )
        for text, (a, b, c) in kept
    ]


def from_clusters(terms: Terms, clusters: Clusters) -> list[Solution]:
    ratios, changes, change_count = _changes(clusters)
    changes_of = _lists(ratios[:, 0], changes, len(clusters.sentences))
    sentences_of = _lists(changes, ratios[:, 0], change_count)
    ratios_of = _lists(changes, np.arange(len(ratios)), change_count)
    holes = _holes(changes_of, sentences_of, MOST_STEPS // (len(ratios) + 1))

    def fill(part: slice) -> list[Solution]:
        sentence, change = holes[part].T
        first = ratios_of.starts[change]
        middle = (first + ratios_of.starts[change + 1]) // 2
        equations, checks = (np.column_stack([ratios[ratios_of.items[n]], sentence]) for n in (first, middle))
        listed = equations.tolist()
        return [(text, listed[hole]) for hole, text in _agreed_solutions(terms, equations, checks).items()]

    return [*part for part in parallel_map(fill, spans(len(holes), 10_000))]


def _from_kin(corpus: IndexedCorpus, sentences: list[str], most: int) -> list[Solution]:
    """The best supported proposals that are analogies by the definition."""
    sources = np.arange(0, len(sentences), len(sentences) // MOST_SOURCES + 1)
    texts, equations = proposals_from(orders_of(sentences), sources, most)
    quadruples = np.column_stack([equations, len(sentences) + np.arange(len(texts))])
    hold = which_hold(corpus.pack([*sentences, *texts]), quadruples)
    return list(zip(compress(texts, hold), equations[hold].tolist(), strict=True))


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


def varied(found: Iterable[Candidate], limit: int, *, has_quotas: bool) -> list[Cell]:
    """The most confident, perhaps within a quota for each change and for each sentence that is changed."""
    chosen: list[Cell] = []
    seen = set()  # so that a sentence cannot slip past a full quota by another route
    by_change, by_sentence = Counter[int](), Counter[int]()
    from_one_change = max(3, limit * SHARE_OF_ONE_CHANGE)
    for cell, change, sentence in sorted(found, key=lambda candidate: -(candidate.cell.confidence or 0)):
        if len(chosen) == limit:
            break
        has_room = by_change[change] < from_one_change and by_sentence[sentence] < FROM_ONE_SENTENCE
        if (has_room or not has_quotas) and cell.text not in seen:
            chosen.append(cell)
            by_change[change] += 1
            by_sentence[sentence] += 1
        seen.add(cell.text)
    return chosen


@inlined
def _list(lists: Lists, owner: int) -> Ints:
    return lists.items[lists.starts[owner] : lists.starts[owner + 1]]


@kernel
def _holes(changes_of: Lists, sentences_of: Lists, most_relatives: int) -> Ints:
    """Rows of (sentence, change) to try. `shared` and `support` are all zeros between two sentences."""
    size, change_count = len(changes_of.starts) - 1, len(sentences_of.starts) - 1
    holes = np.empty((size * TRIES, 2), np.int64)
    count = 0
    relatives, shared = np.empty(size, np.int64), np.zeros(size)  # how many changes each has in common with it
    touched, support = np.empty(change_count, np.int64), np.zeros(change_count)
    for sentence in range(size):
        related = _find_relatives(sentence, changes_of, sentences_of, most_relatives, relatives, shared)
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
def _find_relatives(
    sentence: int, changes_of: Lists, sentences_of: Lists, most: int, relatives: Ints, shared: Floats
) -> int:
    count = 0
    changes = _list(changes_of, sentence)
    witnesses = min(WITNESSES, most // (len(changes) + 1) + 1)
    for change in changes:
        members = _list(sentences_of, change)
        for other in members[:: len(members) // witnesses + 1]:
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
