"""`generate`."""

from typing import Annotated, Literal

import typer

from paradigmata.cli.inputs import is_file, open_corpus
from paradigmata.cli.options import CorpusOption, FilterOption, LanguageOption, SchedulerOption, UnitOption
from paradigmata.cli.terminal import progress, say, write
from paradigmata.cli.translating import translation
from paradigmata.errors import InputError
lazy from paradigmata.formats.writers import json, tsv
lazy from paradigmata.paradigm.cells import Cell
lazy from paradigmata.translation.batches import translate_lines
lazy from paradigmata.translation.suggestions import Suggestion
lazy from paradigmata.workspace.queueing import enqueue_generated

app = typer.Typer()


@app.command()
def generate(
    corpus: CorpusOption = None,
    language: LanguageOption = None,
    filter: FilterOption = "",
    unit: UnitOption = "character",
    limit: Annotated[int, typer.Option(min=1, help="How many, at most.")] = 1000,
    format: Annotated[
        Literal["text", "tsv", "jsonl"], typer.Option(help="tsv and jsonl add confidence and support.")
    ] = "text",
    target: Annotated[
        str | None, typer.Option("--to", help="Make pairs: add a translation into this language.")
    ] = None,
    queue: Annotated[
        bool, typer.Option("--queue", help="Send them to the corpus's review queue, not to stdout.")
    ] = False,
    scheduler: SchedulerOption = None,
) -> None:
    """Print the most confident new sentences that analogy makes from a corpus.

    Example: paradigmata generate --corpus travel --limit 20
    """
    if (queue and is_file(corpus)) or (target and corpus in (None, "-")):
        raise InputError("--queue needs a stored corpus." if queue else "--to needs --corpus.")
    opened = open_corpus(corpus, language, filter, unit)
    with progress("Indexing") as report:
        translate = target and translation(corpus or "", opened.language, target, "", report)
        cells = opened.corpus.generate(limit, scheduler=scheduler, progress=report, without=opened.rejected())
        pairs: list[Suggestion | None] = [None] * len(cells)
        for number, result in enumerate(
            translate_lines(translate, (cell.text for cell in cells), 1) if translate else ()
        ):
            report(f"{number:,} of {len(cells):,} translated")
            pairs[number] = next(iter(result.suggestions), None)
    if queue and opened.stored:
        say(f"{enqueue_generated(*opened.stored, cells, target, pairs):,} added to the queue.")
    elif format == "jsonl":
        write(json.json_lines(map(_record, cells, pairs, strict=False)))
    else:
        write(tsv.plain_tsv(_row(cell, pair, format == "tsv") for cell, pair in zip(cells, pairs, strict=True)))
    if not cells:
        say("The corpus has too few analogies to generate from." + " Try it without the filter." * bool(filter))


def _record(cell: Cell, pair: Suggestion | None) -> dict[str, object]:
    record = {"text": cell.text, "confidence": cell.confidence, "likely": cell.likely, "support": cell.support}
    return {**record, "translation": pair.as_record()} if pair else dict(record)


def _row(cell: Cell, pair: Suggestion | None, in_full: bool) -> list[str]:
    texts, scores = [cell.text, *([pair.text] if pair else [])], [cell.confidence, *([pair.confidence] if pair else [])]
    return [*texts, *(f"{score:.3f}" for score in scores), *(cell.support or ())] if in_full else texts
