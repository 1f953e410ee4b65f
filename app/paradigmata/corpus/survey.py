"""All the analogies and clusters of a corpus, found in units of work that threads or a cluster can share."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from typing import Any, overload

import numpy as np

from paradigmata.analogy.symbols import Ints, Strings, select
from paradigmata.corpus.census import buckets_of, repeated_pairs
from paradigmata.corpus.index import Hashes, Numbers
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.corpus.series import Cliques, Series, analogies_in, cliques_in, link
from paradigmata.errors import InputError, LimitError
from paradigmata.parallel import CORES, spans
from paradigmata.progress import Progress, silent

PAIRS_IN_A_UNIT = 20_000_000
MAX_SERIES = 60_000  # ratios that make one change; testing every two takes minutes from there
MAX_ANAGRAMS = 200  # of one string

Cluster = list[tuple[str, str]]


class _Work:
    """What every unit needs. It is sent to each worker of a cluster once."""

    def __init__(self, strings: Strings) -> None:
        self.strings, self.buckets = strings, buckets_of(strings)


def _series(work: _Work, residues: slice) -> Series:
    return linked(work.strings, *repeated_pairs(work.buckets, residues.start, residues.stop))


def linked(strings: Strings, pairs: Numbers, differences: Hashes) -> Series:
    if np.any(differences[MAX_SERIES:] == differences[: max(0, len(pairs) - MAX_SERIES)]):
        raise LimitError(
            f"Over {MAX_SERIES:,} pairs of sentences differ in the same way. Narrow the corpus with a filter."
        )
    return link(strings, pairs, differences)


def _tallied(work: _Work, series: Series) -> Ints:
    tallies = np.zeros(work.strings.size, np.int64)
    analogies_in(series, 0, np.empty((0, 4), np.int32), tallies)
    return tallies


def _count(work: _Work, residues: slice) -> int:
    return int(_tallied(work, _series(work, residues)).sum()) // 4


def _tallies(work: _Work, residues: slice) -> tuple[Ints, Ints, Cliques]:
    """The sentences in a unit's analogies, how often each occurs in them, and the unit's clusters."""
    series = _series(work, residues)
    tallies = _tallied(work, series)
    return np.flatnonzero(tallies), tallies[tallies > 0], cliques_in(series)


@dataclass(frozen=True)
class Workers:
    """Threads or, given the address of its scheduler, a Dask cluster."""

    scheduler: str | None = None
    threads: int = CORES

    @contextmanager
    def pool(self) -> Iterator[tuple[Any, int]]:
        """Something with a `submit` that returns futures, and how many units to keep under way."""
        if not self.scheduler:
            with ThreadPoolExecutor(self.threads) as threads:
                yield threads, 4 * self.threads
            return
        try:
            from distributed import Client
        except ImportError:
            raise InputError('A scheduler needs Dask. In a checkout, run: pip install ".[cluster]"') from None
        try:
            client = Client(self.scheduler, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"No Dask scheduler answers at {self.scheduler}: {error}") from None
        with client:
            yield client, 4 * max(2, sum(client.nthreads().values()))


class Clusters(Sequence[Cluster]):
    """Series of ratios, any two of which form an analogy. The largest come first."""

    def __init__(self, sentences: list[str], cliques: Cliques) -> None:
        self.sentences, self.cliques, self.sizes = sentences, cliques, np.diff(cliques.starts)

    def __len__(self) -> int:
        return len(self.sizes)

    @overload
    def __getitem__(self, place: int) -> Cluster: ...
    @overload
    def __getitem__(self, place: slice) -> list[Cluster]: ...
    def __getitem__(self, place: int | slice) -> Cluster | list[Cluster]:
        if isinstance(place, slice):
            return [self[each] for each in range(len(self))[place]]
        start = self.cliques.starts[range(len(self))[place]]
        ratios = self.cliques.ratios[start : start + self.sizes[place]].tolist()
        return [(self.sentences[a], self.sentences[b]) for a, b in ratios]

    def chosen(self, places: Ints) -> "Clusters":
        sizes = self.sizes[places]
        starts = np.concatenate([[0], sizes.cumsum()])
        rows = np.arange(starts[-1]) + (self.cliques.starts[places] - starts[:-1]).repeat(sizes)
        return Clusters(self.sentences, Cliques(self.cliques.ratios[rows], starts, self.cliques.is_main[places]))

    def sized(self, least: int, most: int | None) -> "Clusters":
        fitting = np.flatnonzero((self.sizes >= least) & (self.sizes <= (most or np.inf)))
        return self.chosen(fitting[np.argsort(-self.sizes[fitting], kind="stable")])


class Survey:
    """Its results are the same whatever the workers, and whatever the order of the corpus."""

    def __init__(self, corpus: IndexedCorpus, workers: Workers = Workers(), progress: Progress = silent) -> None:
        order = np.array(sorted(range(len(corpus)), key=corpus.forms.__getitem__), np.int64)
        self.sentences = [corpus.sentences[number] for number in order.tolist()]
        self._work, self._workers, self._progress = _Work(select(corpus.index.strings, order)), workers, progress
        if np.diff(self._work.buckets.firsts).max(initial=0) > MAX_ANAGRAMS:
            raise LimitError(
                f"Over {MAX_ANAGRAMS} sentences are anagrams of each other. Narrow the corpus with a filter."
            )

    def count(self) -> int:
        return sum(self._results(_count))

    def analogy_numbers(self) -> Iterator[Numbers]:
        """Batches of rows (A, B, C, D) of places in `sentences`: each analogy once, in the least of its eight forms."""
        tallies = np.zeros(len(self.sentences), np.int64)
        for series in self._results(_series):
            ratio = 0
            while ratio < len(series.ratios):
                out = np.empty((2 * MAX_SERIES, 4), np.int32)
                ratio, count = analogies_in(series, ratio, out, tallies)
                yield out[:count]

    def tallies_and_clusters(self) -> tuple[Ints, Clusters]:
        """How often each sentence is a term of an analogy, and the clusters in no order."""
        tallies, parts = np.zeros(len(self.sentences), np.int64), []
        for numbers, counts, cliques in self._results(_tallies):
            tallies[numbers] += counts
            parts.append((cliques.ratios, np.diff(cliques.starts), cliques.is_main))
        ratios, sizes, is_main = map(np.concatenate, zip(*parts, strict=True))
        return tallies, Clusters(self.sentences, Cliques(ratios, np.concatenate([[0], sizes.cumsum()]), is_main))

    def _results(self, function: Callable[[_Work, slice], Any]) -> Iterator[Any]:
        """Each unit's result, in order, with only a few under way at a time."""
        residues = self._work.buckets.residues
        units = spans(
            residues, max(1, min(residues // 16, 2 * residues * PAIRS_IN_A_UNIT // (len(self.sentences) ** 2 + 1)))
        )
        with self._workers.pool() as (pool, window):
            # As a task's result, Dask can make it again for a worker that takes a lost one's place.
            work = pool.submit(copy, self._work) if self._workers.scheduler else self._work
            under_way = deque(pool.submit(function, work, unit) for unit in units[:window])
            for done in range(len(units)):
                self._progress(f"Comparing all pairs of sentences: {done / len(units):.0%}")
                yield under_way.popleft().result()
                under_way.extend(pool.submit(function, work, unit) for unit in units[done + window : done + window + 1])


def focused_clusters(corpus: IndexedCorpus, focus: str) -> Clusters:
    """The clusters of one sentence, which need not be in the corpus. They cover each of its analogies."""
    corpus = corpus.extended([focus])
    [seed], (b, c, d) = corpus.numbers([focus]), corpus.analogy_numbers(focus).T
    own = np.unique([b, c])
    rows = np.unique(
        np.concatenate([np.column_stack(each) for each in ((own, np.full_like(own, seed), own), (b, c, d), (c, b, d))]),
        axis=0,
    )
    # The partner's number serves to tell one difference from another, and is never that of anagrams.
    series = linked(corpus.index.strings, rows[:, 1:].astype(np.int32), (rows[:, 0] + 1).astype(np.uint64))
    found = Clusters(corpus.sentences, cliques_in(series))
    owners = np.arange(len(found)).repeat(found.sizes)
    return found.chosen(np.unique(owners[found.cliques.ratios[:, 0] == seed]))
