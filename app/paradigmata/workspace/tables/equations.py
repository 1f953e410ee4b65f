"""Solving one equation by either method, with what explains the result."""

from collections.abc import Sequence
from itertools import islice
from typing import Literal, NamedTuple

from paradigmata.analogy import editing
from paradigmata.analogy.definition import is_analogy
from paradigmata.analogy.explanation import Condition, Factor, conditions, factorise, factors, why_unsolvable
from paradigmata.analogy.letters import parse_costs
from paradigmata.analogy.solver import checked, solve
from paradigmata.analogy.text import Unit, matching_form
from paradigmata.errors import InputError

SHOWN, COMPARED = 100, 2000  # solutions of the edit method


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

    def judge(self, terms: Sequence[str]) -> tuple[bool, list[Condition], list[Factor] | None]:
        """Whether this method takes the fourth term for a solution, the conditions for that, and the factors."""
        if self.method != "edit":
            return is_analogy(*terms, unit=self.unit), conditions(terms, self.unit), factorise(terms, self.unit)
        a, b, c, d = terms
        alignments = islice(editing.alignments(a, b, c, self.alphabet, parse_costs(self.costs)), COMPARED)
        found = {"".join(column[3] for column in columns): columns for columns in alignments}
        own = found.get(matching_form(d))
        listed = ", ".join(islice(found, 3)) + ", …" * (len(found) > 3)
        detail = f"They give {listed}" if found else "They give no solution"
        if not own and len(found) == COMPARED:
            detail += f" Only the first {COMPARED:,} were compared."
        condition = Condition("D is what the best alignments of A with B and with C give", own is not None, detail)
        return condition.holds, [condition], factors(own) if own else None

    def why_not(self, terms: Sequence[str]) -> str:
        if self.method == "edit":
            return "In every best alignment, B and C both change the same letter of A."
        return why_unsolvable(terms, self.unit)
