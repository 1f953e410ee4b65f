"""Every analogy among the substrings of a text."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from paradigmata.analogy.definition import which_hold
from paradigmata.analogy.successors import depths, unpacked
from paradigmata.analogy.symbols import END, Strings
from paradigmata.analogy.text import Unit, matching_form
from paradigmata.analogy.trie import TooLargeError, Trie, build_trie
from paradigmata.analogy.units import alphabet_for
from paradigmata.analogy.words import word_spans
from paradigmata.errors import InputError, LimitError
from paradigmata.parallel import parallel_map, spans

MAX_TEXT = 200_000  # characters
MAX_AT_ONE_DEPTH = 40_000_000
MAX_VISITED = 1_000_000_000
SHORTER = "Use fewer lines, words as symbols (--unit word), or a greatest length (--max-length)."


class Substrings:
    """The analogies whose four terms differ and each lie within a line, shortest first, as they are found.

    Each is in the least of its eight forms, where shorter terms are less, then earlier ones. `strict` asks for the
    distances of `is_analogy` too.

    >>> list(Substrings("ab\\nc"))
    [('', 'a', 'b', 'ab')]
    """

    def __init__(
        self,
        text: str,
        *,
        unit: Unit = "character",
        strict: bool = False,
        min_length: int = 0,
        max_length: int | None = None,
    ) -> None:
        if len(text) > MAX_TEXT:
            raise LimitError(
                f"The text has over {MAX_TEXT:,} characters, which no option can make fit. Use fewer lines."
            )
        if max_length is not None and max_length < max(min_length, 1):
            raise InputError("The greatest length must be 1 or more, and no less than the least.")
        lines = text.removesuffix("\n").replace("\r\n", "\n").split("\n")
        self.lines = list(map(matching_form, lines))
        self._unit = unit
        self._strict = strict
        self._min_length = min_length
        self._packed = alphabet_for(unit).pack(self.lines)
        try:
            self._trie: Trie = build_trie(self._packed, max_length)
        except TooLargeError as error:
            raise LimitError(self._refusal(error.fitting)) from None

    def _refusal(self, fitting: int) -> str:
        options = []
        if fitting >= max(self._min_length, 2):
            options.append(f"a greatest length of {fitting} (--max-length {fitting})")
        if self._unit == "character":
            with suppress(TooLargeError):
                build_trie(alphabet_for("word").pack(self.lines), None)
                options.append("words as symbols (--unit word)")
        remedies = " or ".join([*options, "fewer lines"])
        return f"The text has too many substrings to list their analogies. It would fit with {remedies}."

    @cached_property
    def places(self) -> list[tuple[int, int, int]]:
        """For each distinct substring, the line where it first occurs and its span there."""
        lines = np.searchsorted(self._packed.starts, self._trie.places, "right") - 1
        firsts = self._trie.places - self._packed.starts[lines]
        stops = firsts + self._trie.lengths
        found = list(zip(lines.tolist(), firsts.tolist(), stops.tolist(), strict=True))
        if self._unit == "word":
            words = list(map(word_spans, self.lines))
            found[1:] = [(line, words[line][start][0], words[line][stop - 1][1]) for line, start, stop in found[1:]]
        return found

    @cached_property
    def terms(self) -> list[str]:
        return [self.lines[line][start:stop] for line, start, stop in self.places]

    def numbers(self, limit: int | None = None) -> Iterator[NDArray[np.uint16]]:
        """Batches of rows (A, B, C, D) of places in `terms`."""
        visited = 0
        left = MAX_VISITED if limit is None else limit
        for level in depths(self._trie):
            visited += len(level)
            if len(level) > MAX_AT_ONE_DEPTH or visited > MAX_VISITED:
                raise LimitError(f"The text repeats itself so much that its analogies are too many to list. {SHORTER}")
            for batch in parallel_map(self._wanted, [level[span] for span in spans(len(level), 50_000)]):
                yield batch[:left]
                left -= len(batch)
                if left <= 0:
                    return

    def _wanted(self, level: NDArray[np.uint64]) -> NDArray[np.uint16]:
        rows = unpacked(level)
        differ = np.logical_and.reduce([rows[:, x] != rows[:, y] for x, y in combinations(range(4), 2)])
        first_long_enough = np.searchsorted(self._trie.lengths, self._min_length)
        rows = rows[differ & (rows[:, 0] >= first_long_enough)]  # A is the shortest term
        if self._strict:
            rows = rows[which_hold(self._strings, rows.astype(np.int64))]
        return np.asarray(rows)

    @cached_property
    def _strings(self) -> Strings:
        sizes = self._trie.lengths + 1
        starts = np.concatenate([[0], sizes.cumsum()])
        shifts = self._trie.places - starts[:-1]
        symbols = self._packed.symbols[np.arange(starts[-1]) + shifts.repeat(sizes)]
        symbols[starts[1:] - 1] = END
        return Strings(symbols, starts)

    def __iter__(self) -> Iterator[tuple[str, str, str, str]]:
        terms = self.terms
        return ((terms[a], terms[b], terms[c], terms[d]) for batch in self.numbers() for a, b, c, d in batch.tolist())

    def count(self, limit: int | None = None) -> int:
        return sum(map(len, self.numbers(limit)))
