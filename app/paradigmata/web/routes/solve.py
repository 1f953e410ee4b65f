"""The solver's page, and its JSON twin."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from paradigmata.analogy.explanation import equivalent_forms
from paradigmata.analogy.text import Unit
from paradigmata.errors import InputError
from paradigmata.web.rendering import render
from paradigmata.workspace.tables.equations import Solver

router = APIRouter()
api = APIRouter(tags=["Strings"])
ALIGNED = 8


class Equation(BaseModel):
    a: str = ""
    b: str = ""
    c: str = ""
    d: str = Field("", description="With a fourth term, the analogy is checked and not solved.")
    method: Literal["shuffle", "edit"] = "shuffle"
    unit: Unit = "character"
    alphabet: str = Field("plain", description="For the edit method: plain, latin, or letters in order, such as a-f.")
    costs: str = Field("", description="For the edit method: numbers with commas between.")


@api.get("/solve")
def solution(equation: Annotated[Equation, Query()]) -> dict[str, Any]:
    """The solutions of a : b :: c : x, best first, with the factors of the first few; or why there is none."""
    terms = [equation.a, equation.b, equation.c]
    solver = Solver(equation.method, equation.unit, equation.alphabet or "plain", equation.costs)
    solver.check()
    if equation.d:
        holds, conditions, factors = solver.judge([*terms, equation.d])
        return {
            "holds": holds,
            "conditions": [condition._asdict() for condition in conditions],
            "forms": equivalent_forms(equation.a, equation.b, equation.c, equation.d),
            "factors": _records([factors]),
        }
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
