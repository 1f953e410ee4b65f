"""Which cells of a table a pupil can work out, and whether an answer is right."""

import unicodedata
from collections.abc import Mapping
from typing import Literal

from paradigmata.analogy.definition import is_analogy
from paradigmata.analogy.solver import HOLE_EFFORT, Terms
from paradigmata.analogy.text import Unit, matching_form
from paradigmata.paradigm.cells import Layout

Place = tuple[int, int]  # a row and a column
Mark = Literal["right", "nearly", "fits", "wrong"]


def deducible(layout: Layout, answers: Mapping[Place, str], unit: Unit) -> list[Place]:
    """The inner places whose answer is the simplest solution from the seed and their two heads."""
    heads, equations = layout.equations()
    places = list(answers)
    numbers = [(row - 1) * (len(layout.column_heads) - 1) + column - 1 for row, column in places]
    solved = Terms(heads, unit).solve(equations[numbers], keep=1, effort=HOLE_EFFORT).by_equation()
    return [place for place, best in zip(places, solved, strict=True) if best == [matching_form(answers[place])]]


def mark_for(answer: str, right: list[str], equation: tuple[str, str, str], unit: Unit) -> Mark:
    """One that "fits" solves the equation in another way. One that is "nearly" right has the right letters."""
    if matching_form(answer) in map(matching_form, right):
        return "right"
    if _letters(answer) in map(_letters, right):
        return "nearly"
    return "fits" if is_analogy(*equation, answer, unit=unit) else "wrong"


def _letters(text: str) -> str:
    return "".join(each for each in matching_form(text).casefold() if unicodedata.category(each)[0] not in "PZ")
