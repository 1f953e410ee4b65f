"""Options that several commands share."""

from typing import TYPE_CHECKING, Annotated

import typer

from paradigmata.analogy.text import Unit

if TYPE_CHECKING:
    pass

CorpusOption = Annotated[
    str | None,
    typer.Option("--corpus", "-c", metavar="NAME|FILE", help="A stored corpus or a file. Without it, stdin."),
]
LanguageOption = Annotated[
    str | None, typer.Option("--language", "-l", help="Which of its languages. The first by default.")
]
FilterOption = Annotated[
    str,
    typer.Option(
        "--filter",
        "-f",
        help="Keep the sentences that match this egrep-style pattern, or theme:PHRASE.",
        show_default=False,
    ),
]
UnitOption = Annotated[Unit, typer.Option(help="What counts as one symbol.")]
if TYPE_CHECKING:
    pass

SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Share the work out through this Dask scheduler.")
]
