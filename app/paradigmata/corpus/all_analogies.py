"""All the analogies and clusters of a corpus, found in units of work that threads or a cluster can share."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from paradigmata.analogy.symbols import Strings, select
from paradigmata.arrays import Ints, Numbers
from paradigmata.corpus.clusters import Clusters
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.corpus.ratio_groups import MAX_GROUP, Cliques, RatioGroups, analogies_in, cliques_in, linked
from paradigmata.corpus.repeated_pairs import buckets_of, repeated_pairs
from paradigmata.corpus.workers import THREADS, Workers
from paradigmata.errors import LimitError
from paradigmata.parallel import spans
from paradigmata.progress import Progress, silent

PAIRS_IN_A_UNIT = 20_000_000
MAX_ANAGRAMS = 200  # of one string


class _Work:
    """What every unit needs. It is sent to each worker of a cluster once."""

    def __init__(self, strings: Strings) -> None:
        self.strings = strings
        self.buckets = buckets_of(strings)


def _groups(work: _Work, residues: slice) -> RatioGroups:
    pairs, differences = repeated_pairs(work.buckets, residues.start, residues.stop)
    return linked(work.strings, pairs, differences)


def _term_counts(work: _Work, groups: RatioGroups) -> Ints:
    term_counts = np.zeros(work.strings.size, np.int64)
    analogies_in(groups, 0, np.empty((0, 4), np.int32), term_counts)
    return term_counts


def _count(work: _Work, residues: slice) -> int:
    return int(_term_counts(work, _groups(work, residues)).sum()) // 4


def _counts_and_cliques(work: _Work, residues: slice) -> tuple[Ints, Ints, Cliques]:
    """The sentences in a unit's analogies, how often each occurs in them, and the unit's clusters."""
    groups = _groups(work, residues)
    term_counts = _term_counts(work, groups)
    return np.flatnonzero(term_counts), term_counts[term_counts > 0], cliques_in(groups)


class AllAnalogies:
    """Its results are the same whatever the workers, and whatever the order of the corpus."""

    def __init__(self, corpus: IndexedCorpus, workers: Workers = THREADS, progress: Progress = silent) -> None:
        order = np.array(sorted(range(len(corpus)), key=corpus.forms.__getitem__), np.int64)
        self.sentences = [corpus.sentences[number] for number in order.tolist()]
        self._work = _Work(select(corpus.index.strings, order))
        self._workers = workers
        self._progress = progress
        bag_sizes = np.diff(self._work.buckets.firsts)
        if bag_sizes.max(initial=0) > MAX_ANAGRAMS:
            raise LimitError(
                f"Over {MAX_ANAGRAMS} sentences are anagrams of each other. Narrow the corpus with a filter."
            )

    def count(self) -> int:
        return sum(self._results(_count))

    def analogy_numbers(self) -> Iterator[Numbers]:
        """Batches of rows (A, B, C, D) of places in `sentences`: each analogy once, in the least of its eight forms."""
        term_counts = np.zeros(len(self.sentences), np.int64)
        for groups in self._results(_groups):
            ratio = 0
            while ratio < len(groups.ratios):
                out = np.empty((2 * MAX_GROUP, 4), np.int32)
                ratio, count = analogies_in(groups, ratio, out, term_counts)
                yield out[:count]

    def counts_and_clusters(self) -> tuple[Ints, Clusters]:
        """How often each sentence is a term of an analogy, and the clusters in no order."""
        term_counts = np.zeros(len(self.sentences), np.int64)
        parts = []
        for numbers, counts, cliques in self._results(_counts_and_cliques):
            term_counts[numbers] += counts
            parts.append((cliques.ratios, np.diff(cliques.starts), cliques.is_main))
        ratios, sizes, is_main = map(np.concatenate, zip(*parts, strict=True))
        starts = np.concatenate([[0], sizes.cumsum()])
        return term_counts, Clusters(self.sentences, Cliques(ratios, starts, is_main))

    def _results(self, function: Callable[[_Work, slice], Any]) -> Iterator[Any]:
        residues = self._work.buckets.residues
        fitting = 2 * residues * PAIRS_IN_A_UNIT // (len(self.sentences) ** 2 + 1)
        residues_in_a_unit = max(1, min(residues // 16, fitting))
        units = spans(residues, residues_in_a_unit)
        return self._workers.results(function, self._work, units, self._progress, "Comparing all pairs of sentences")
