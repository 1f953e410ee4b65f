"""The commonest changes of a corpus, found in about linear time.

Two sentences that differ in one stretch share a long beginning or a long ending, so they lie close together when the
corpus is sorted from that end. A third order passes over the ends of words. The differences that come most often
between such neighbours are the candidates. The quick search then finds each one's other cases, wherever they lie.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from paradigmata.analogy.symbols import Strings
from paradigmata.arrays import Hashes, Ints
from paradigmata.corpus.clusters import Clusters
from paradigmata.corpus.grams import Grams
from paradigmata.corpus.hashing import HashTable, first_with, hash_table
from paradigmata.corpus.index import Index
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.corpus.quick_repeats import Query, quick_repeats
from paradigmata.corpus.ratio_groups import Cliques
from paradigmata.corpus.workers import THREADS, Workers
from paradigmata.errors import LimitError
from paradigmata.jit import kernel, step
from paradigmata.parallel import parallel_map, spans
from paradigmata.progress import Progress, silent

PAIRS = 5_000_000  # of neighbours, that are compared in each order
NARROWEST, WIDEST = 12, 64  # the neighbours of one sentence
MOST_COUNTED = 3000  # cases of one change, in sharing out the work
CANDIDATES = 30_000
CASES, CASES_FOR_EACH = 600_000, 10  # among neighbours, for all the candidates together; or for each sentence if more
CHECKS, CHECKS_FOR_EACH = 300, 8  # for one candidate, and more for each of its cases among neighbours
DENSE = 5_000_000  # the weight of a survey
TOO_MANY = 50_000_000
STEM = 4  # letters
_LAST_MARKS = ".?!。？！؟ "
IN_A_UNIT = 250  # candidates


class Survey(NamedTuple):
    """The candidates, commonest first."""

    ratios: Ints  # the shortest case of each, and the longest
    counts: Ints  # how often each was met among neighbours, which may be once in each order for one pair
    weight: int  # about how many pairs of cases of one change were met, for all the changes. Few are not analogies.


def survey(corpus: IndexedCorpus) -> Survey:
    width = min(max(PAIRS // (len(corpus) + 1), NARROWEST), WIDEST)
    forms, hashes = corpus.forms, corpus.index.table.hashes
    orders = [
        np.array(sorted(range(len(forms)), key=list(map(key, forms)).__getitem__), np.int64)
        for key in (str, _backwards, _by_stems)
    ]
    differences = np.concatenate(parallel_map(lambda order: _differences(hashes[order], width), orders))
    differences.sort()
    distinct, counts = _repeated(differences)
    del differences
    weight = int((counts * (counts - 1)).sum()) // 18
    commonest = np.argsort(-counts, kind="stable")[:CANDIDATES]
    counts = np.minimum(counts, MOST_COUNTED)
    commonest = commonest[counts[commonest].cumsum() < max(CASES, CASES_FOR_EACH * len(corpus))]
    ratios = np.full((len(commonest), 2, 2), -1)
    for order in orders:
        _note_cases(corpus.index.strings, hashes, order, width, hash_table(distinct[commonest]), ratios)
    return Survey(ratios, counts[commonest], weight)


def _backwards(form: str) -> str:
    """A question and its statement end alike but for their last marks."""
    return form.rstrip(_LAST_MARKS)[::-1] + form[-1:]


def _by_stems(form: str) -> str:
    """From the last word back, since a change of subject often changes the endings that agree with it."""
    return "".join([word[:STEM] for word in form.rstrip(_LAST_MARKS).split(" ")[::-1]]) + form


def is_dense(corpus: IndexedCorpus, found: Survey) -> bool:
    """Whether it has so many analogies, or anagrams, that finding them all would take far longer than is usual."""
    _, anagrams = np.unique(corpus.index.table.hashes, return_counts=True)
    return found.weight > DENSE or int((anagrams * (anagrams - 1)).sum()) > max(1000, len(corpus))


def refuse_too_many_analogies(corpus: IndexedCorpus, scheduler: str | None = None) -> None:
    """Before all of them are sought. A cluster of machines is trusted with any number."""
    if not scheduler and (weight := survey(corpus).weight) > TOO_MANY:
        raise LimitError(
            f"The corpus has at least about {float(f'{weight:.1g}'):,.0f} analogies, which are too many to list. "
            "Narrow it with --filter, compare it by words with --unit word, or ask for one sentence's with --focus."
        )


@dataclass(frozen=True)
class _Work:
    """What every unit needs."""

    index: Index
    grams: Grams
    survey: Survey


def common_changes(
    corpus: IndexedCorpus, found: Survey, workers: Workers = THREADS, progress: Progress = silent
) -> Clusters:
    """For each candidate, one case and then all the pairs that form an analogy with that; the largest first.

    Unlike those of a true cluster, the other pairs have not been checked against each other.
    """
    units = spans(len(found.ratios), IN_A_UNIT)
    work = _Work(corpus.index, corpus.grams(), found)
    parts = list(workers.results(_cases, work, units, progress, "Finding the cases of each change"))
    ratios = np.concatenate([np.zeros((0, 2), np.int32), *(ratios for ratios, _ in parts)])
    starts = np.concatenate([[0], *(sizes for _, sizes in parts)]).cumsum()
    return Clusters(corpus.sentences, Cliques(ratios, starts, np.ones(len(starts) - 1, np.bool_))).sized(2, None)


def _cases(work: _Work, unit: slice) -> tuple[Ints, Ints]:
    """The ratios of some candidates, one candidate after another, and how many each has."""
    own, strings = work.survey.ratios[unit].reshape(-1, 2), work.index.strings
    checks = (CHECKS + CHECKS_FOR_EACH * work.survey.counts[unit]).repeat(2)
    query = Query(strings, strings, own, checks, np.full(len(own), strings.size))
    found = quick_repeats(work.index, work.grams, query, int(checks.sum()))
    owners = np.concatenate([np.arange(len(own)), found[:, 0]])
    ratios = np.concatenate([own, found[:, 1:]])[np.argsort(owners, kind="stable")]
    # A case may have the change's letters by chance, so of its two, the one with more analogies stands for it.
    sizes = np.bincount(owners)
    is_kept = (sizes.reshape(-1, 2).argmax(axis=1)[:, None] == np.arange(2)).ravel()
    return ratios[is_kept.repeat(sizes)].astype(np.int32), sizes[is_kept]


@step
def _difference(one: np.uint64, other: np.uint64) -> np.uint64:
    """The same for a change and its reverse."""
    return min(one - other, other - one)


@kernel
def _differences(hashes: Hashes, width: int) -> Hashes:
    differences = np.zeros((len(hashes), width), np.uint64)
    for place in range(len(hashes)):
        for ahead in range(min(width, len(hashes) - place - 1)):
            differences[place, ahead] = _difference(hashes[place], hashes[place + ahead + 1])
    return differences.ravel()


@kernel
def _repeated(ordered: Hashes) -> tuple[Hashes, Ints]:
    """The values that come more than once, and how often. Zero, which is that of anagrams, is left out."""
    values, counts = [np.uint64(0)][:0], [0][:0]  # numba needs to see what an empty list will hold
    start = 0
    for place in range(1, len(ordered) + 1):
        if place == len(ordered) or ordered[place] != ordered[start]:
            if place - start > 1 and ordered[start]:
                values.append(ordered[start])
                counts.append(place - start)
            start = place
    return np.array(values), np.array(counts)


@kernel
def _note_cases(strings: Strings, hashes: Hashes, order: Ints, width: int, wanted: HashTable, ratios: Ints) -> None:
    """Keep in `ratios` the shortest and the longest pair of neighbours that has each wanted difference."""
    own, lengths = hashes[order], np.diff(strings.starts)
    for place in range(len(order)):
        for other in range(place + 1, min(place + width + 1, len(order))):
            number = first_with(wanted, _difference(own[place], own[other]))
            if number >= 0:
                for kind in range(2):
                    a, b = ratios[number, kind, 0], ratios[number, kind, 1]
                    longer_by = lengths[order[place]] + lengths[order[other]] - lengths[a] - lengths[b]
                    if a < 0 or (longer_by > 0 if kind else longer_by < 0):
                        ratios[number, kind, 0], ratios[number, kind, 1] = order[place], order[other]
