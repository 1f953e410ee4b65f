"""Solving one equation by either method, with what explains the result."""

from collections.abc import Sequence
from itertools import islice
from typing import Literal, NamedTuple

from paradigmata.analogy import editing
from paradigmata.analogy.explanation import Factor, factorise, factors, why_unsolvable
from paradigmata.analogy.letters import parse_costs
from paradigmata.analogy.solver import checked, solve
from paradigmata.analogy.text import Unit
from paradigmata.errors import InputError

SHOWN = 100


class Solver(NamedTuple):
    method: Literal["shuffle", "edit"] = "shuffle"
    unit: Unit = "character"
    alphabet: str = "plain"
    costs: str = ""

    def check(self) -> None:
        if self.method == "edit" and self.unit == "word":
            raise InputError("The edit method works on characters, not on words.")
        if self.method != "edit" and (self.alphabet != "plain" or self.costs):
            raise InputError("An alphabet and costs belong to the edit method. Choose that too.")
        if self.method == "edit":
            self.solutions(["", "", ""])

    def solutions(self, terms: Sequence[str], limit: int = SHOWN) -> list[str]:
        if self.method == "edit":
            return editing.solve_by_edits(
                *checked(terms), alphabet=self.alphabet, costs=parse_costs(self.costs), limit=limit
            )
        return solve(*checked(terms), unit=self.unit)

    def aligned(self, terms: Sequence[str], count: int) -> list[list[Factor] | None]:
        """The factors of the first few solutions."""
        if self.method == "edit":
            a, b, c = terms
            alignments = editing.alignments(a, b, c, self.alphabet, parse_costs(self.costs))
            return [factors(alignment) for alignment in islice(alignments, count)]
        return [factorise([*terms, d], self.unit) for d in self.solutions(terms)[:count]]

    def why_not(self, terms: Sequence[str]) -> str:
        if self.method == "edit":
            return "In every best alignment, B and C both change the same letter of A."
        return why_unsolvable(terms, self.unit)
