"""`table`."""

from typing import Annotated, Literal

import typer
lazy import orjson

from paradigmata.cli.inputs import open_corpus
from paradigmata.cli.options import CorpusOption, FilterOption, LanguageOption, ReferenceOption, UnitOption, WordsOption
from paradigmata.cli.terminal import say, write
lazy from paradigmata.corpus.search import QUICK
lazy from paradigmata.formats.contents import TableExport
lazy from paradigmata.formats.registry import TABLE_WRITERS
lazy from paradigmata.formats.writers.json import table_record
lazy from paradigmata.paradigm.corpus import Corpus
lazy from paradigmata.scoring.trial import are_sentences
lazy from paradigmata.workspace.review.cells import reviewed_export

app = typer.Typer()


@app.command()
def table(
    seed: Annotated[str, typer.Argument(help="The sentence in the top left corner.")],
    corpus: CorpusOption = None,
    language: LanguageOption = None,
    filter: FilterOption = "",
    unit: UnitOption = "character",
    words: WordsOption = False,
    reference: ReferenceOption = None,
    view: Literal["grown", "compact", "sorted", "symmetric"] = "grown",
    format: Literal["text", "tsv", "json", "html", "handout", "latex", "xlsx"] = "text",
    rows: Annotated[int | None, typer.Option(min=1, help="The height of a grown table.")] = None,
    columns: Annotated[int | None, typer.Option(min=1, help="The width of a grown table.")] = None,
    paradigm: Annotated[int, typer.Option(min=0, help="Which of the seed's grown tables, best first.")] = 0,
) -> None:
    """Print a seed's paradigm table. As text, * marks a generated sentence and • an impossible cell.

    Example: paradigmata table "I like Japanese food." --corpus travel
    """
    opened = open_corpus(corpus, language, filter, unit, reference, words=words)
    found = opened.corpus.table(seed, view, rows=rows, columns=columns, paradigm=paradigm)
    export = reviewed_export(*opened.stored, found.rows) if opened.stored else TableExport(found.rows, opened.language)
    if format == "json":
        write([orjson.dumps(table_record(found, export)), b"\n"])
    else:
        write(TABLE_WRITERS[format](export))
    has_other_languages = opened.stored and len(opened.stored[1].corpus.languages) > 1
    if has_other_languages and not language and seed not in opened.corpus.whole:
        say(f"The seed is not among the sentences in {opened.language}. If it is in another language, give --language.")
    if found.shape == (1, 1):
        _explain_emptiness(opened.corpus, seed)
    elif len(found.paradigms) > 1 and format == "text":
        say(f"The seed has {len(found.paradigms)} paradigms: choose with --paradigm 0 to {len(found.paradigms) - 1}.")
    if found.shape != (1, 1) and format == "text" and found.scorer.advice:
        say(found.scorer.advice)


def _explain_emptiness(corpus: Corpus, seed: str) -> None:
    say(f"The seed has no analogy among these {len(corpus):,} sentences.")
    if corpus.whole is not corpus and (count := len(corpus.whole.analogy_numbers(seed, QUICK))):
        say(f"The filter is the cause: without it there are {count:,}.")
    elif near := corpus.nearest_with_analogies(seed):
        say("\n  ".join(["The nearest that have one:", *near]))
    elif are_sentences(corpus.sentences):
        say("Few of these sentences are alike. With --words, the table is built from their words.")
