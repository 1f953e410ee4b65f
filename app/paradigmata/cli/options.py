"""Options that several commands share."""

from typing import Annotated

import typer

from paradigmata.analogy.text import Unit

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

SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Share the work out through this Dask scheduler.")
]
ReferenceOption = Annotated[
    str | None, typer.Option(metavar="NAME|FILE", help="More text in the language, which serves only as evidence.")
]
WordsOption = Annotated[bool, typer.Option("--words", help="Work on its distinct words, and not on its sentences.")]
