"""`generate`."""

from collections.abc import Sequence
from typing import Annotated, Literal

import typer

from paradigmata.cli.inputs import Opened, is_file, open_corpus, read_pairs
from paradigmata.cli.options import (
    CorpusOption,
    FilterOption,
    LanguageOption,
    ReferenceOption,
    SchedulerOption,
    UnitOption,
    WordsOption,
)
from paradigmata.cli.terminal import progress, say, write
from paradigmata.errors import InputError
from paradigmata.progress import Progress
lazy from paradigmata.formats.writers import json, tsv
lazy from paradigmata.paradigm.cells import Cell
lazy from paradigmata.paradigm.corpus import Corpus
lazy from paradigmata.translation.new_pairs import NewPair, generate_pairs
lazy from paradigmata.translation.suggestions import Suggestion
lazy from paradigmata.workspace.tables import generating
lazy from paradigmata.workspace.translating import new_pairs
lazy from paradigmata.workspace.translating.translators import Direction, direction
lazy from paradigmata.workspace.workspace import Scope, Workspace

app = typer.Typer()


@app.command()
def generate(
    corpus: CorpusOption = None,
    language: LanguageOption = None,
    filter: FilterOption = "",
    unit: UnitOption = "character",
    words: WordsOption = False,
    reference: ReferenceOption = None,
    limit: Annotated[int, typer.Option(min=1, help="How many, at most.")] = 1000,
    format: Annotated[
        Literal["text", "tsv", "jsonl"], typer.Option(help="tsv and jsonl add confidence and support.")
    ] = "text",
    target: Annotated[
        str | None, typer.Option("--to", help="Make pairs with this language, both sides at once.")
    ] = None,
    queue: Annotated[
        bool, typer.Option("--queue", help="Send them to the corpus's review queue, not to stdout.")
    ] = False,
    scheduler: SchedulerOption = None,
) -> None:
    """Print the most confident new sentences that analogy makes from a corpus.

    Example: paradigmata generate --corpus travel --limit 20
    """
    if words and (queue or target):
        raise InputError(
            "--words cannot go with --queue or --to. To review words, store them: paradigmata corpus words."
        )
    if queue and is_file(corpus):
        raise InputError("--queue needs a stored corpus.")
    if target and corpus in (None, "-"):
        raise InputError("--to needs --corpus.")
    opened = open_corpus(corpus, language, filter, unit, reference, words=words)
    with progress("Indexing") as report:
        translations: Sequence[Suggestion | None]
        if target:
            pairs = _pairs(opened, corpus or "", target, limit, report, for_queue=queue)
            cells, translations = [pair.source for pair in pairs], [pair.target for pair in pairs]
        else:
            cells = _sentences(opened, limit, report, scheduler, for_queue=queue)
            translations = [None] * len(cells)
    if queue and opened.stored:
        if target:
            added = new_pairs.enqueue_pairs(opened.stored[0], _direction(*opened.stored, target), pairs)
        else:
            added = generating.enqueue_generated(*opened.stored, cells)
        say(f"{added:,} added to the queue.")
    elif format == "jsonl":
        write(json.json_lines(map(_record, cells, translations, strict=True)))
    else:
        write(tsv.plain_tsv(map(_full_row if format == "tsv" else _texts, cells, translations, strict=True)))
    if not cells and filter and not len(opened.corpus):
        say(f"No sentence in {opened.language} passes the filter.")
    elif not cells:
        advice = " Try it without the filter." if filter else ""
        say(f"The corpus has too few analogies to generate anything new from.{advice}")
    elif advice := opened.corpus.scorer.advice:
        say(advice)
    elif not any(cell.likely for cell in cells):
        say("None of these is likely. More text, a reference corpus or some verdicts would give more evidence.")
    elif format == "text" and not queue and not all(cell.likely for cell in cells):
        say(f"Likely: the first {sum(cell.likely for cell in cells):,} of these {len(cells):,}.")


def _sentences(opened: Opened, limit: int, report: Progress, scheduler: str | None, *, for_queue: bool) -> list[Cell]:
    if not opened.stored:
        return opened.corpus.generate(limit, scheduler=scheduler, progress=report)
    workspace, scope = opened.stored
    return generating.generate(
        workspace, scope, limit, report, for_queue=for_queue, scheduler=scheduler, corpus=opened.corpus
    )


def _pairs(opened: Opened, name: str, target: str, limit: int, report: Progress, *, for_queue: bool) -> list[NewPair]:
    if opened.stored:
        way = _direction(*opened.stored, target)
        return new_pairs.new_pairs(opened.stored[0], way, limit, report, for_queue=for_queue, sources=opened.corpus)
    _, pairs = read_pairs(name, opened.language, target)
    return generate_pairs(pairs, limit, corpora=(opened.corpus, Corpus(y for _, y in pairs)), progress=report)


def _direction(workspace: Workspace, scope: Scope, target: str) -> Direction:
    return direction(workspace, scope.corpus.name, scope.language, target)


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
    # The stored pair that was changed, and the one that gave the change, end the row.
    steps = translation.derivation.supports[:2] if translation else ()
    stored = [text for step in steps for text in (step.supports or [step])[0][:2]]
    return [*_texts(cell, translation), *(f"{each:.3f}" for each in confidences), *(cell.support or ()), *stored]
