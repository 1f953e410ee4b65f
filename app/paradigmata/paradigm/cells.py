"""What a table is made of."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from paradigmata.arrays import Ints
from paradigmata.scoring.trial import LIKELY_SENTENCE

Kind = Literal["seed", "attested", "generated", "impossible", "empty"]  # only a grid leaves a hole empty
View = Literal["grown", "compact", "sorted", "symmetric"]


class Cell(NamedTuple):
    text: str  # empty when the cell is impossible
    kind: Kind
    confidence: float | None = None  # the estimated chance that a generated sentence is right
    others: tuple[str, ...] = ()  # other sentences that fit here, best first
    support: tuple[str, str, str] | None = None  # for a generated sentence, an equation that gives it
    threshold: float = LIKELY_SENTENCE  # the confidence from which it is likely in its corpus

    @property
    def likely(self) -> bool:
        return self.confidence is not None and self.confidence >= self.threshold


IMPOSSIBLE = Cell("", "impossible")


class Table:
    """Cells in rows: a seed's table, a lemma's paradigm or a grid. Only a paradigm has labels."""

    rows: list[list[Cell]]
    row_labels: Sequence[str] = ()
    column_labels: Sequence[str] = ()

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0]) if self.rows else 0


class Layout(NamedTuple):
    """The sentences of a table's first column and first row. Both begin with the seed."""

    row_heads: list[str]
    column_heads: list[str]

    def part(self, rows: list[int], columns: list[int]) -> Layout:
        return Layout([self.row_heads[row] for row in rows], [self.column_heads[column] for column in columns])

    def showing(self, head: str | None) -> Layout:
        """With that as its first column, unless it has such a line already."""
        if head is None or head in self.row_heads or head in self.column_heads:
            return self
        return Layout(self.row_heads, [self.column_heads[0], head, *self.column_heads[1:]])

    def equations(self) -> tuple[list[str], Ints]:
        """The heads, and each inner cell's equation among them, row by row."""
        height, width = len(self.row_heads), len(self.column_heads)
        rows, columns = np.indices((height - 1, width - 1)).reshape(2, -1) + 1
        return self.row_heads + self.column_heads, np.column_stack([np.zeros_like(rows), height + columns, rows])
