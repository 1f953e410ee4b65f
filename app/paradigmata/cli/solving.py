"""`solve`."""

import sys
from collections.abc import Sequence
from itertools import islice
from typing import Annotated

import typer

from paradigmata.analogy.text import Unit
from paradigmata.cli.common import UnitOption, input_lines, say
from paradigmata.errors import InputError

app = typer.Typer()


@app.command()
def solve(
    terms: Annotated[list[str] | None, typer.Argument(metavar="[A B C]", show_default=False)] = None,
    every: Annotated[bool, typer.Option("--all", help="Print every solution of least degree, best first.")] = False,
    unit: UnitOption = "character",
) -> None:
    """Solve A : B :: C : x.

    With no terms, each line of stdin is an equation, its terms separated by tabs, and gets one line of output:
    an empty one if it has no solution.

    Example: paradigmata solve "I like dogs." "Do you like dogs?" "I like music."
    """
    if terms and len(terms) != 3:
        raise InputError(f"An equation has three terms, but {len(terms)} were given. Put quotes around each sentence.")
    from paradigmata.analogy import solver

    if terms:
        solutions = solver.solve(*terms, unit=unit)
        if not solutions:
            sys.exit("No solution.")
        print("\n".join(solutions if every else solutions[:1]))
        return
    lines = enumerate(input_lines(None, "Give three terms, or pipe in tab-separated equations."), 1)
    failed = False
    while batch := list(islice(lines, 50_000)):
        answers = _answers(batch, every, unit)
        failed |= None in answers
        print("\n".join(answer or "" for answer in answers))
    sys.exit(int(failed))


def _answers(lines: Sequence[tuple[int, str]], every: bool, unit: Unit) -> list[str | None]:
    """None for a bad line, which costs only itself."""
    from paradigmata.analogy import solver

    equations = [line.split("\t")[:3] if line.strip() else ["", "", ""] for _, line in lines]
    try:
        if every:
            return ["\t".join(solver.solve(*solver.checked(equation), unit=unit)) for equation in equations]
        return [answer or "" for answer in solver.solve_many(equations, unit=unit)]
    except InputError as error:
        if len(lines) == 1:
            say(f"Line {lines[0][0]}: {error}")
            return [None]
    return _answers(lines[: len(lines) // 2], every, unit) + _answers(lines[len(lines) // 2 :], every, unit)
