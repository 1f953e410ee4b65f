"""Alphabets for the edit solver: what edits cost, and how a : b :: c : x is solved for single letters."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paradigmata.analogy.text import matching_form
from paradigmata.arrays import Floats, Ints
from paradigmata.errors import InputError, LimitError

MAX_LETTERS = 2000


@dataclass(frozen=True)
class Letters:
    """Letters are numbered from 1, and 0 is the empty string."""

    letters: str
    costs: Floats  # of replacing one with another
    is_group: bool

    def numbers(self, text: str) -> Ints:
        if stray := [letter for letter in text if letter not in self.letters]:
            raise InputError(f"“{stray[0]}” is not in the alphabet. Add it, or choose the plain alphabet.")
        return np.array([self.letters.index(letter) + 1 for letter in text], np.int64)

    def spell(self, number: int) -> str:
        return self.letters[number - 1] if number else ""


def letters_for(alphabet: str, terms: Sequence[str], costs: Sequence[float] = ()) -> Letters:
    """`alphabet` is "plain", "latin", or letters in order, with ranges such as a-f."""
    if not all(cost > 0 for cost in costs):
        raise InputError("Every cost must be above 0.")
    if alphabet == "plain":
        return plain("".join(dict.fromkeys("".join(terms))), costs or (1, 1))
    spelt = "a-z" if alphabet == "latin" else matching_form(f"({alphabet})")[1:-1]
    return cyclic(re.sub("(.)-(.)", _range, spelt), costs)


def _range(ends: re.Match[str]) -> str:
    first, last = ord(ends[1]), ord(ends[2])
    if not 0 < last - first < MAX_LETTERS:
        raise InputError(f"“{ends[0]}” is not a range of up to {MAX_LETTERS:,} letters. Put a hyphen itself last.")
    return "".join(map(chr, range(first, last + 1)))


def plain(letters: str, costs: Sequence[float]) -> Letters:
    """Only a : a :: c : c and a : b :: a : b hold."""
    if len(costs) != 2 or math.isinf(costs[0]):
        raise InputError(
            "The plain alphabet takes two costs: of an insertion or deletion, and of a substitution (or inf)."
        )
    table = np.full((len(letters) + 1, len(letters) + 1), float(costs[1]))
    table[0] = table[:, 0] = costs[0]
    np.fill_diagonal(table, 0)
    return Letters(letters, table, False)


def cyclic(letters: str, costs: Sequence[float] = ()) -> Letters:
    """The letters and the empty string stand evenly on a circle. By default, a cost is the chord between two."""
    size = len(letters) + 1
    if size > MAX_LETTERS:
        raise LimitError(f"The alphabet has {len(letters):,} letters, and the limit is {MAX_LETTERS - 1:,}.")
    if not letters or len(set(letters)) < len(letters):
        raise InputError("An alphabet is plain, latin, or its letters in order, each once.")
    if costs and (len(costs) != size // 2 or math.inf in costs):
        raise InputError(
            f"This alphabet takes {size // 2} finite costs: of going one step round its circle, two steps, and so on."
        )
    if costs:
        by_steps = np.array([0, *costs], np.float64)
    else:
        angles = np.pi * np.arange(size // 2 + 1) / size
        by_steps = 2 * np.sin(angles)
    steps = np.abs(np.subtract.outer(np.arange(size), np.arange(size)))
    return Letters(letters, by_steps[np.minimum(steps, size - steps)], True)


def parse_costs(text: str) -> list[float]:
    try:
        return [float(cost) for cost in text.replace(",", " ").split()]
    except ValueError:
        raise InputError(f"“{text}” is not a list of costs. Give numbers with commas between, such as 1,1.5.") from None
