"""Clusters as users read them: lists of pairs of sentences."""

from collections.abc import Sequence
from typing import overload

import numpy as np

from paradigmata.arrays import Ints
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.corpus.ratio_groups import Cliques, cliques_in, linked

Cluster = list[tuple[str, str]]


class Clusters(Sequence[Cluster]):
    """Lists of ratios, any two of which form an analogy. The largest come first."""

    def __init__(self, sentences: list[str], cliques: Cliques) -> None:
        self.sentences = sentences
        self.cliques = cliques
        self.sizes = np.diff(cliques.starts)

    def __len__(self) -> int:
        return len(self.sizes)

    @overload
    def __getitem__(self, place: int) -> Cluster: ...
    @overload
    def __getitem__(self, place: slice) -> list[Cluster]: ...
    def __getitem__(self, place: int | slice) -> Cluster | list[Cluster]:
        if isinstance(place, slice):
            return [self[each] for each in range(len(self))[place]]
        place = range(len(self))[place]  # a negative place counts from the end, and one past it raises IndexError
        start = self.cliques.starts[place]
        ratios = self.cliques.ratios[start : start + self.sizes[place]].tolist()
        return [(self.sentences[a], self.sentences[b]) for a, b in ratios]

    def chosen(self, places: Ints) -> Clusters:
        sizes = self.sizes[places]
        starts = np.concatenate([[0], sizes.cumsum()])
        shifts = self.cliques.starts[places] - starts[:-1]
        rows = np.arange(starts[-1]) + shifts.repeat(sizes)
        return Clusters(self.sentences, Cliques(self.cliques.ratios[rows], starts, self.cliques.is_main[places]))

    def sized(self, least: int, most: int | None) -> Clusters:
        fitting = np.flatnonzero((self.sizes >= least) & (self.sizes <= (most or np.inf)))
        return self.chosen(fitting[np.argsort(-self.sizes[fitting], kind="stable")])


def focused_clusters(corpus: IndexedCorpus, focus: str) -> Clusters:
    """The clusters of one sentence, which need not be in the corpus. They cover each of its analogies."""
    corpus = corpus.extended([focus])
    [seed] = corpus.numbers([focus])
    b, c, d = corpus.analogy_numbers(focus).T
    partners = np.unique([b, c])
    # Rows of a partner, then a ratio that makes the same change as seed : partner.
    own_ratios = np.column_stack([partners, np.full_like(partners, seed), partners])
    rows = np.concatenate([own_ratios, np.column_stack([b, c, d]), np.column_stack([c, b, d])])
    rows = np.unique(rows, axis=0)
    ratios = rows[:, 1:].astype(np.int32)
    # The partner's number serves to tell one difference from another, and is never that of anagrams.
    differences = (rows[:, 0] + 1).astype(np.uint64)
    groups = linked(corpus.index.strings, ratios, differences)
    found = Clusters(corpus.sentences, cliques_in(groups))
    owners = np.arange(len(found)).repeat(found.sizes)
    starts_with_seed = found.cliques.ratios[:, 0] == seed
    return found.chosen(np.unique(owners[starts_with_seed]))
