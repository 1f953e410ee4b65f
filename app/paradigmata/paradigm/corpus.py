"""The corpus that users hold: it makes tables."""

import threading
from collections.abc import Iterable
from itertools import islice
from typing import Self, get_args

import numpy as np

from paradigmata.analogy.text import Unit, matching_form
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.corpus.usage import Usage
from paradigmata.errors import InputError
from paradigmata.paradigm import grown
from paradigmata.paradigm.cells import Layout, View
from paradigmata.paradigm.symmetric import report_layout
from paradigmata.paradigm.table import Table


class Corpus(IndexedCorpus):
    """Sentences in memory, with no database or server behind them.

    >>> corpus = Corpus(["walk", "walked", "talk", "talked", "walks", "jump", "jumps", "jumped"])
    >>> [[cell.text for cell in row] for row in corpus.table("walk", view="compact").rows]
    [['walk', 'walked', 'walks'], ['jump', 'jumped', 'jumps'], ['talk', 'talked', 'talks']]
    """

    def __init__(self, sentences: Iterable[str], *, unit: Unit = "character") -> None:
        super().__init__(sentences, unit=unit)
        self._whole: Corpus | None = None
        self._pattern = ""
        self._usage = _LazyUsage(self.sentences)

    @property
    def usage(self) -> Usage:
        """Learnt on first use, and shared with the subsets and extensions of this corpus."""
        return self._usage.get()

    def filtered(self, pattern: str) -> Self:
        """The sentences that pass an egrep-style filter, which ignores case unless it holds a capital.

        Its tables are found among those alone, but a cell is attested if this corpus has it.
        """
        if not pattern:
            return self
        part = self.subset(self.matching(pattern))
        part._whole, part._pattern = self, pattern
        return part

    def extended(self, sentences: Iterable[str]) -> Self:
        if self._whole is None:
            return super().extended(sentences)
        whole = self._whole.extended(sentences)
        larger = super().extended(Corpus(whole.sentences[len(self._whole) :]).filtered(self._pattern))._copy()
        larger._whole = whole
        return larger

    @property
    def whole(self) -> "Corpus":
        """This corpus without its filter."""
        return self if self._whole is None else self._whole

    def nearest_with_analogies(self, seed: str, limit: int = 5) -> list[str]:
        """Sentences like the seed that take part in an analogy, nearest first."""
        near = (sentence for sentence in self.nearest(seed, 8 * limit) if len(self.analogy_numbers(sentence)))
        return list(islice(near, limit))

    def table(
        self,
        seed: str,
        view: View = "grown",
        *,
        rows: int | None = None,
        columns: int | None = None,
        paradigm: int = 0,
    ) -> Table:
        """The seed's table. With no analogy to show, it holds the seed alone.

        For a grown table, `rows` and `columns` ask for a size, the seed's lines included, and `paradigm` picks
        one of `Table.paradigms`.
        """
        seed = seed.strip()
        if not matching_form(seed):
            raise InputError("The seed is empty. Give a sentence or a word to build the table around.")
        if view not in get_args(View):
            raise InputError(f"“{view}” is not a view. Choose grown, compact, sorted or symmetric.")
        if view == "grown":
            return self._grown_table(seed, rows, columns, paradigm)
        layout, counts = report_layout(self, seed, view)
        fullest = (np.argsort(-count, kind="stable") + 1 for count in counts)
        lines = [[0, *order[: size - 1]] for order, size in zip(fullest, (grown.ROWS, grown.COLUMNS), strict=True)]
        return Table(view, layout, self.whole, self.usage, layout.part(*lines))

    def _grown_table(self, seed: str, rows: int | None, columns: int | None, choice: int) -> Table:
        if min(size for size in (rows, columns, 1) if size is not None) < 1:
            raise InputError("A table has at least one row and one column: the seed's.")
        found = grown.paradigms(self, self.usage, seed)
        if not 0 <= choice < max(len(found), 1):
            raise InputError(
                f"The seed has {len(found)} paradigms, numbered from 0, so there is none numbered {choice}."
            )
        core = full = Layout([seed], [seed])
        if found:
            core, full = found[choice].core, grown.extended(self, self.usage, found[choice])
        shown = Layout(
            full.row_heads[: rows or len(core.row_heads)],
            full.column_heads[: columns or len(core.column_heads)],
        )
        more_rows, more_columns = (len(all_) - len(some) for all_, some in zip(full, shown, strict=True))
        cores = [paradigm.core for paradigm in found]
        return Table("grown", shown, self.whole, self.usage, core, more_rows, more_columns, cores)


class _LazyUsage:
    def __init__(self, sentences: list[str]) -> None:
        self._sentences, self._lock = sentences, threading.Lock()
        self._usage: Usage | None = None

    def get(self) -> Usage:
        with self._lock:
            self._usage = self._usage or Usage(self._sentences)
            return self._usage
