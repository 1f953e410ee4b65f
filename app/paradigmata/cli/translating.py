"""`translate`."""

import sys
from collections.abc import Callable
from typing import Annotated, Literal

import typer

from paradigmata.cli.inputs import input_lines, is_file, read_columns, workspace
from paradigmata.cli.options import FilterOption
from paradigmata.cli.terminal import progress, say, write
from paradigmata.errors import InputError
from paradigmata.progress import Progress
lazy from paradigmata.formats.writers import json, tsv
lazy from paradigmata.translation.batches import Translated, translate_lines
lazy from paradigmata.translation.suggestions import Suggestion
lazy from paradigmata.translation.translator import Translator
lazy from paradigmata.workspace.translating.translators import direction, translate_with

app = typer.Typer()


@app.command()
def translate(
    corpus: Annotated[str, typer.Option("--corpus", "-c", metavar="NAME|FILE", help="A stored corpus or a file.")],
    source: Annotated[str, typer.Option("--from", help="The language to translate from.")],
    target: Annotated[str, typer.Option("--to", help="The language to translate into.")],
    sentence: Annotated[str | None, typer.Argument(show_default=False)] = None,
    file: Annotated[
        str | None, typer.Option("--input", metavar="FILE", help="Translate each line of this file.")
    ] = None,
    filter: FilterOption = "",
    format: Annotated[
        Literal["text", "tsv", "json"],
        typer.Option(
            help="tsv adds the source, confidence and method; json gives five suggestions and their derivations."
        ),
    ] = "text",
) -> None:
    """Translate a sentence by analogy or, with none, each line of stdin.

    Example: paradigmata translate "I prefer Mexican food." --corpus travel --from en --to ja
    """
    if sentence is not None and (file or not sentence.strip()):
        raise InputError(
            "Give a sentence or --input, not both." if file else "There is nothing to translate: the text is empty."
        )
    lines = [] if sentence else list(input_lines(file, "Give a sentence, or --input, or pipe sentences in."))
    limit = 5 if format == "json" else 1
    failed = False
    doubtful = 0
    with progress("Reading the corpus") as report:
        translate = translation(corpus, source, target, filter, report)
        results = (
            [Translated(sentence, translate(sentence, limit))] if sentence else translate_lines(translate, lines, limit)
        )
        for number, result in enumerate(results, 1):
            report(f"{number:,} of {len(lines) or 1:,} translated")
            if result.error:
                failed = True
                say(f"Line {number}: {result.error}")
            elif format == "text" and result.suggestions and result.suggestions[0].method == "nearest":
                nearest = result.suggestions[0].derivation.supports[0].source
                say(f"Line {number} has no word that the corpus knows. This translates “{nearest}”, the nearest.")
            doubtful += any(not each.likely for each in result.suggestions[:1])
            if format == "json":
                write(json.json_lines([result.as_record()]))
            else:
                write(tsv.plain_tsv([result.as_row()[1:2] if format == "text" else result.as_row()]))
    if doubtful and format == "text":
        say(f"Not likely to be right as they stand: {doubtful:,} of these. --format tsv gives each one's confidence.")
    sys.exit(int(failed))


def translation(
    corpus: str, source: str, target: str, filter: str, report: Progress
) -> Callable[[str, int], list[Suggestion]]:
    if is_file(corpus):
        (first, second), rows = read_columns(corpus, [source, target])
        if first == second:
            raise InputError(
                f"Translating needs two languages, but in {corpus} the source and the target are one column."
            )
        pairs = [(row[first], row[second]) for row in rows if first in row and second in row]
        return Translator(pairs, progress=report).filtered(filter).translate
    opened = workspace()
    return translate_with(opened, direction(opened, corpus, source, target, filter), report)
