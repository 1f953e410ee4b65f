"""`table`."""

from dataclasses import replace
from typing import Annotated, Literal

import typer
lazy import orjson

from paradigmata.cli.inputs import open_corpus
from paradigmata.cli.options import CorpusOption, FilterOption, LanguageOption, ReferenceOption, UnitOption, WordsOption
from paradigmata.cli.terminal import say, write
lazy from paradigmata.formats.contents import TableExport, Titles
lazy from paradigmata.formats.registry import TABLE_WRITERS
lazy from paradigmata.formats.writers.json import table_record
lazy from paradigmata.paradigm.corpus import Corpus
lazy from paradigmata.paradigm.titles import title_of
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
    partner: Annotated[str | None, typer.Option(help="Show the change of the seed into this sentence.")] = None,
    exact: Annotated[bool, typer.Option("--exact", help="Find every analogy, however long that takes.")] = False,
    titles: Annotated[bool, typer.Option("--titles", help="Title each line with its change.")] = False,
    hide_unlikely: Annotated[bool, typer.Option("--hide-unlikely", help="Leave unlikely cells empty.")] = False,
) -> None:
    """Print a seed's paradigm table. As text, * marks a generated sentence and • an impossible cell.

    Example: paradigmata table "I like Japanese food." --corpus travel
    """
    opened = open_corpus(corpus, language, filter, unit, reference, words=words)
    found = opened.corpus.table(seed, view, rows=rows, columns=columns, paradigm=paradigm, partner=partner, exact=exact)
    export = reviewed_export(*opened.stored, found.rows) if opened.stored else TableExport(found.rows, opened.language)
    if titles or format == "json":
        export = replace(export, titles=Titles(*([title_of(seed, head) for head in heads] for heads in found.layout)))
    export = replace(export, hides_unlikely=hide_unlikely)
    if format == "json":
        write([orjson.dumps(table_record(found, export)), b"\n"])
    else:
        write(TABLE_WRITERS[format](export))
    has_other_languages = opened.stored and len(opened.stored[1].corpus.languages) > 1
    if has_other_languages and not language and seed not in opened.corpus.whole:
        say(f"The seed is not among the sentences in {opened.language}. If it is in another language, give --language.")
    if found.shape == (1, 1) or not found.has_analogies:
        _explain_lack(opened.corpus, seed, has_table=found.shape != (1, 1))
    if not found.is_exact:
        say("The corpus is so large or so dense that the quick search was used. For every line, add --exact.")
    if len(found.paradigms) > 1 and format == "text":
        say(f"The seed has {len(found.paradigms)} paradigms: choose with --paradigm 0 to {len(found.paradigms) - 1}.")
    if found.shape != (1, 1) and format == "text" and found.scorer.advice:
        say(found.scorer.advice)


def _explain_lack(corpus: Corpus, seed: str, *, has_table: bool) -> None:
    say(f"The seed has no analogy among these {len(corpus):,} sentences.")
    if has_table:
        say("Its table was grown from sentences that look like it, and may be poor.")
    if corpus.whole is not corpus and (count := len(corpus.whole.analogy_numbers(seed, exact=False))):
        say(f"The filter is the cause: without it there are {count:,}.")
    elif near := corpus.nearest_with_analogies(seed):
        say("\n  ".join(["The nearest that have one:", *near]))
    elif are_sentences(corpus.sentences):
        say("Few of these sentences are alike. With --words, the table is built from their words.")
