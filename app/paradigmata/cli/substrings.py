"""`substrings`."""

from typing import Annotated

import typer

from paradigmata.cli.inputs import input_lines
from paradigmata.cli.options import UnitOption
from paradigmata.cli.terminal import write
lazy from paradigmata.analogy.substrings import Substrings
lazy from paradigmata.formats.writers.analogies import analogy_lines

app = typer.Typer()


@app.command()
def substrings(
    file: Annotated[str, typer.Argument(help="A short text; - is stdin.")],
    count: Annotated[bool, typer.Option("--count", help="Print only how many there are.")] = False,
    limit: Annotated[int | None, typer.Option(min=1, help="Stop after this many.")] = None,
    unit: UnitOption = "character",
    strict: Annotated[bool, typer.Option("--strict", help="Ask for equal distances too.")] = False,
    min_length: Annotated[int, typer.Option(min=0, help="The fewest symbols in a term.")] = 0,
    max_length: Annotated[int | None, typer.Option(min=1, help="The most.")] = None,
) -> None:
    """Print every analogy among the substrings of a text, shortest first: four different terms, separated by tabs.

    Example: paradigmata substrings phrases.txt --unit word --min-length 2
    """
    text = "\n".join(input_lines(file, "Nothing was piped in."))
    found = Substrings(text, unit=unit, strict=strict, min_length=min_length, max_length=max_length)
    if count:
        print(found.count(limit))
    else:
        write(analogy_lines(found.terms, found.numbers(limit)))
