"""The solver's page and the substrings' page, with their JSON twins. Neither needs a corpus."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from paradigmata.analogy.definition import is_analogy
from paradigmata.analogy.explanation import conditions, equivalent_forms, factorise
from paradigmata.analogy.substrings import Substrings
from paradigmata.analogy.text import Unit
from paradigmata.errors import InputError
from paradigmata.web.rendering import render
from paradigmata.workspace.equations import Solver

router = APIRouter()
api = APIRouter(tags=["Strings"])

ALIGNED = 8
PAGE = 50


class Equation(BaseModel):
    a: str = ""
    b: str = ""
    c: str = ""
    d: str = Field("", description="With a fourth term, the analogy is checked and not solved.")
    method: Literal["shuffle", "edit"] = "shuffle"
    unit: Unit = "character"
    alphabet: str = Field("plain", description="For the edit method: plain, latin, or letters in order, such as a-f.")
    costs: str = Field("", description="For the edit method: numbers with commas between.")


class SubstringSearch(BaseModel):
    text: str = ""
    unit: Unit = "character"
    strict: bool = Field(False, description="Ask for equal distances too.")
    min_length: int = Field(0, ge=0, le=2000)
    max_length: int = Field(0, ge=0, le=2000, description="0 sets no limit.")
    offset: int = Field(0, ge=0, le=10_000_000)
    limit: int = Field(1000, ge=1, le=100_000)

    def run(self, limit: int) -> tuple[Substrings, list[list[int]], bool]:
        """The text's substrings, a page of analogies among them, and whether more follow."""
        options = self.model_dump(include={"unit", "strict", "min_length"})
        found, skip, rows = Substrings(self.text, **options, max_length=self.max_length or None), self.offset, []
        for batch in found.numbers(self.offset + limit + 1):
            rows += batch[skip:].tolist()
            skip = max(0, skip - len(batch))
        return found, rows[:limit], len(rows) > limit


@api.get("/solve")
def solution(equation: Annotated[Equation, Query()]) -> dict[str, Any]:
    """The solutions of a : b :: c : x, best first, with the factors of the first few; or why there is none."""
    terms, unit = [equation.a, equation.b, equation.c], equation.unit
    if equation.d:
        terms.append(equation.d)
        holds = is_analogy(*terms, unit=unit)
        checks = [condition._asdict() for condition in conditions(terms, unit)]
        aligned = [factorise(terms, unit)]
        return {"holds": holds, "conditions": checks, "forms": equivalent_forms(*terms), "factors": _records(aligned)}
    solver = Solver(equation.method, unit, equation.alphabet or "plain", equation.costs)
    solver.check()
    found = solver.solutions(terms)
    return {
        "solutions": found,
        "factors": _records(solver.aligned(terms, ALIGNED)),
        "reason": None if found else solver.why_not(terms),
    }


def _records(aligned: list[Any]) -> list[Any]:
    return [factors and [factor._asdict() for factor in factors] for factors in aligned]


@router.get("/solve")
def solver_page(request: Request, equation: Annotated[Equation, Query()]) -> Response:
    answer, problem = None, ""
    try:
        answer = solution(equation) if equation.a or equation.b or equation.c else None
    except InputError as error:
        problem = str(error)
    return render(request, "solve.html", 400 if problem else 200, equation=equation, answer=answer, problem=problem)


@api.post("/substrings")
def substring_analogies(search: SubstringSearch) -> dict[str, Any]:
    """Analogies among the substrings of a text, shortest first. A place is a line, from 0, and a span."""
    found, rows, more = search.run(search.limit)
    listed = [{"terms": [found.terms[n] for n in row], "places": [found.places[n] for n in row]} for row in rows]
    return {"analogies": listed, "more": more}


@router.get("/substrings")
def substrings_page(request: Request, search: Annotated[SubstringSearch, Query()]) -> Response:
    found, rows, more, problem = None, list[list[int]](), False, ""
    try:
        if search.text.strip():
            found, rows, more = search.run(PAGE)
    except InputError as error:
        problem = str(error)
    values = {"found": found, "rows": rows, "more": more, "problem": problem, "size": PAGE}
    return render(request, "substrings.html", 400 if problem else 200, search=search, **values)
