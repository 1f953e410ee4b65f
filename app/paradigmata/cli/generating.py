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
lazy from paradigmata.workspace.tables import generating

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
    if queue and is_file(corpus):
        raise InputError("--queue needs a stored corpus.")
    if target and corpus in (None, "-"):
        raise InputError("--to needs --corpus.")
    opened = open_corpus(corpus, language, filter, unit)
    with progress("Indexing") as report:
        translate = translation(corpus or "", opened.language, target, "", report) if target else None
        if opened.stored:
            cells = generating.generate(*opened.stored, limit, report, for_queue=queue, scheduler=scheduler)
        else:
            cells = opened.corpus.generate(limit, scheduler=scheduler, progress=report)
        translations: list[Suggestion | None] = [None] * len(cells)
        if translate:
            for number, result in enumerate(translate_lines(translate, (cell.text for cell in cells), 1)):
                report(f"{number:,} of {len(cells):,} translated")
                translations[number] = next(iter(result.suggestions), None)
    if queue and opened.stored:
        if target:
            added = generating.enqueue_pairs(*opened.stored, cells, target, translations)
        else:
            added = generating.enqueue_generated(*opened.stored, cells)
        say(f"{added:,} added to the queue.")
    elif format == "jsonl":
        write(json.json_lines(map(_record, cells, translations, strict=True)))
    else:
        write(tsv.plain_tsv(map(_full_row if format == "tsv" else _texts, cells, translations, strict=True)))
    if not cells:
        advice = " Try it without the filter." if filter else ""
        say(f"The corpus has too few analogies to generate anything new from.{advice}")


def _record(cell: Cell, translation: Suggestion | None) -> dict[str, object]:
    record: dict[str, object] = {
        "text": cell.text,
        "confidence": cell.confidence,
        "likely": cell.likely,
        "support": cell.support,
    }
    return record | {"translation": translation.as_record()} if translation else record


def _texts(cell: Cell, translation: Suggestion | None) -> list[str]:
    return [cell.text, translation.text] if translation else [cell.text]


def _full_row(cell: Cell, translation: Suggestion | None) -> list[str]:
    confidences = [cell.confidence, translation.confidence] if translation else [cell.confidence]
    return [*_texts(cell, translation), *(f"{each:.3f}" for each in confidences), *(cell.support or ())]
