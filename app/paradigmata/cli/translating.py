"""`translate`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Literal

import typer

from paradigmata.cli import inputs
from paradigmata.cli.inputs import is_file, read_pairs, workspace
from paradigmata.cli.options import FilterOption
from paradigmata.cli.terminal import progress, say, write
from paradigmata.errors import InputError
from paradigmata.progress import Progress
lazy from paradigmata.formats.documents.opening import open_document
lazy from paradigmata.formats.languages import tag_for
lazy from paradigmata.formats.sheets import TextFile
lazy from paradigmata.formats.writers import json, tsv
lazy from paradigmata.runtime.files import atomic_write
lazy from paradigmata.translation.batches import Translated, summary_of, translate_lines
lazy from paradigmata.translation.suggestions import Suggestion
lazy from paradigmata.translation.translator import Translator
lazy from paradigmata.workspace.translating.files import fillings_of
lazy from paradigmata.workspace.translating.translators import direction, translate_with

app = typer.Typer()


@app.command()
def translate(
    corpus: Annotated[str, typer.Option("--corpus", "-c", metavar="NAME|FILE", help="A stored corpus or a file.")],
    source: Annotated[str, typer.Option("--from", help="The language to translate from.")],
    target: Annotated[str, typer.Option("--to", help="The language to translate into.")],
    sentence: Annotated[str | None, typer.Argument(show_default=False)] = None,
    file: Annotated[
        str | None,
        typer.Option("--input", metavar="FILE", help="Text, PO, XLIFF, subtitles or a spreadsheet to translate."),
    ] = None,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="Write here, and not to stdout.")] = None,
    filter: FilterOption = "",
    format: Annotated[
        Literal["text", "tsv", "json"],
        typer.Option(
            help="tsv adds the source, confidence and method; json gives five suggestions and their derivations."
        ),
    ] = "text",
) -> None:
    """Translate a sentence by analogy or, with none, a file or each line of stdin.

    Example: paradigmata translate "I prefer Mexican food." --corpus travel --from en --to ja
    """
    if sentence is not None and (file or not sentence.strip()):
        raise InputError(
            "Give a sentence or --input, not both." if file else "There is nothing to translate: the text is empty."
        )
    with ExitStack() as stack:
        document, lines = None, [sentence or ""]
        if not sentence:
            given = stack.enter_context(inputs.source(file, "Give a sentence, or --input, or pipe sentences in."))
            document = open_document(given, tag_for(source) or source, tag_for(target) or target)
            lines = list(dict.fromkeys(document.texts) if document else TextFile(given, None).lines())
        # The output takes its place only when it is whole, so it may be the input itself.
        draft = output and stack.enter_context(atomic_write(output.resolve()))
        put = stack.enter_context(draft.open("wb")).writelines if draft else write
        report = stack.enter_context(progress("Reading the corpus"))
        translate = translation(corpus, source, target, filter, report)
        limit = 5 if format == "json" and not document else 1
        each = (
            [Translated(sentence, translate(sentence, limit))] if sentence else translate_lines(translate, lines, limit)
        )
        results = []
        for number, result in enumerate(each, 1):
            report(f"{number:,} of {len(lines):,} translated")
            results.append(result._replace(suggestions=[best.without_derivation() for best in result.suggestions[:1]]))
            if result.error:
                say(result.error if document else f"Line {number}: {result.error}")
            if not document:
                put(_written(result, number, format))
        if document:
            put([document.filled(fillings_of(results))])
    doubtful = sum(not best.likely for result in results for best in result.suggestions)
    if document:
        say(summary_of(results))
    elif doubtful and format == "text":
        say(f"Not likely to be right as they stand: {doubtful:,} of these. --format tsv gives each one's confidence.")
    sys.exit(int(any(result.error for result in results)))


def _written(result: Translated, number: int, format: str) -> Iterator[bytes]:
    if format == "json":
        return json.json_lines([result.as_record()])
    if format == "text" and any(best.method == "untranslated" for best in result.suggestions):
        say(f"Line {number} is left untranslated: the corpus has too little to go on.")
    return tsv.plain_tsv([result.as_row()[1:2] if format == "text" else result.as_row()])


def translation(
    corpus: str, source: str, target: str, filter: str, report: Progress
) -> Callable[[str, int], list[Suggestion]]:
    if is_file(corpus):
        (first, second), pairs = read_pairs(corpus, source, target)
        return Translator(pairs, first, second, progress=report).filtered(filter).translate
    opened = workspace()
    return translate_with(opened, direction(opened, corpus, source, target, filter), report)
