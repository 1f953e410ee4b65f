"""`solve`."""

import sys
from collections.abc import Sequence
from itertools import islice
from typing import Annotated, Literal

import typer

from paradigmata.cli.inputs import input_lines
from paradigmata.cli.options import UnitOption
from paradigmata.cli.terminal import say
from paradigmata.errors import InputError
lazy from paradigmata.analogy.solver import solve_many
lazy from paradigmata.workspace.tables.equations import Solver

app = typer.Typer()


@app.command()
def solve(
    terms: Annotated[list[str] | None, typer.Argument(metavar="[A B C]", show_default=False)] = None,
    every: Annotated[bool, typer.Option("--all", help="Print the other solutions too, best first.")] = False,
    unit: UnitOption = "character",
    method: Annotated[
        Literal["shuffle", "edit"], typer.Option(help="By fewest factors, or by edit distance.")
    ] = "shuffle",
    alphabet: Annotated[
        str, typer.Option(help="For edit: plain, or a cyclic group: latin, or letters such as a-f.")
    ] = "plain",
    costs: Annotated[
        str,
        typer.Option(
            help="For edit. Plain: of an insertion and a substitution. Cyclic: of 1, 2, … steps.", show_default=False
        ),
    ] = "",
) -> None:
    """Solve A : B :: C : x.

    With no terms, each line of stdin is an equation, its terms separated by tabs, and gets one line of output:
    an empty one if it has no solution.

    Example: paradigmata solve "I like dogs." "Do you like dogs?" "I like music."
    """
    if terms and len(terms) != 3:
        raise InputError(f"An equation has three terms, but {len(terms)} were given. Put quotes around each sentence.")
    solver = Solver(method, unit, alphabet, costs)
    solver.check()
    if terms:
        solutions = solver.solutions(terms)
        if not solutions:
            sys.exit(f"No solution: {solver.why_not(terms)}")
        print("\n".join(solutions if every else solutions[:1]))
        return
    lines = enumerate(input_lines(None, "Give three terms, or pipe in tab-separated equations."), 1)
    failed = False
    while batch := list(islice(lines, 50_000)):
        answers = _answers(batch, every, solver)
        failed |= None in answers
        print("\n".join(answer or "" for answer in answers))
    sys.exit(int(failed))


def _answers(lines: Sequence[tuple[int, str]], every: bool, solver: Solver) -> list[str | None]:
    """None for a bad line, which costs only itself."""
    equations = [line.split("\t")[:3] if line.strip() else ["", "", ""] for _, line in lines]
    try:
        if every:
            return ["\t".join(solver.solutions(equation)) for equation in equations]
        if solver.method == "edit":
            return ["".join(solver.solutions(equation, 1)) for equation in equations]
        errors: dict[int, InputError] = {}
        answers = solve_many(equations, unit=solver.unit, unsettled=errors.__setitem__)
        for place, error in errors.items():
            say(f"Line {lines[place][0]}: {error}")
        return [None if place in errors else answer or "" for place, answer in enumerate(answers)]
    except InputError as error:
        if len(lines) == 1:
            say(f"Line {lines[0][0]}: {error}")
            return [None]
    return _answers(lines[: len(lines) // 2], every, solver) + _answers(lines[len(lines) // 2 :], every, solver)
