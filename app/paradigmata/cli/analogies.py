"""`analogies`, `clusters` and `grids`: commands that compare all pairs of a corpus."""

from typing import Annotated, Literal

import typer

from paradigmata.cli.inputs import open_corpus
from paradigmata.cli.options import CorpusOption, FilterOption, LanguageOption, SchedulerOption, UnitOption, WordsOption
from paradigmata.cli.terminal import progress, say, write
lazy from paradigmata.corpus.all_analogies import AllAnalogies
lazy from paradigmata.corpus.common_changes import refuse_too_many_analogies
lazy from paradigmata.corpus.workers import Workers
lazy from paradigmata.formats.writers.analogies import analogy_lines, cluster_lines
lazy from paradigmata.formats.writers.grids import WRITERS

app = typer.Typer()


@app.command()
def analogies(
    corpus: CorpusOption = None,
    language: LanguageOption = None,
    filter: FilterOption = "",
    unit: UnitOption = "character",
    words: WordsOption = False,
    count: Annotated[bool, typer.Option("--count", help="Print only how many there are.")] = False,
    scheduler: SchedulerOption = None,
) -> None:
    """Print every non-trivial analogy of a corpus once: A, B, C and D, separated by tabs.

    Example: paradigmata analogies --corpus conjugation --count
    """
    opened = open_corpus(corpus, language, filter, unit, words=words).corpus
    with progress("Indexing") as report:
        if not count:
            refuse_too_many_analogies(opened, scheduler)
        search = AllAnalogies(opened, Workers(scheduler), report)
        write([b"%d\n" % search.count()] if count else analogy_lines(search.sentences, search.analogy_numbers()))


@app.command()
def clusters(
    corpus: CorpusOption = None,
    language: LanguageOption = None,
    filter: FilterOption = "",
    unit: UnitOption = "character",
    words: WordsOption = False,
    min_size: Annotated[int, typer.Option(min=2, help="The fewest ratios in a cluster.")] = 2,
    max_size: Annotated[int | None, typer.Option(min=2, help="The most; larger clusters are left out.")] = None,
    focus: Annotated[str | None, typer.Option(metavar="SENTENCE", help="Only the clusters of this sentence.")] = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Print series of ratios, any two of which form an analogy, largest first: a : b :: c : d :: …

    Example: paradigmata clusters --corpus travel --min-size 10
    """
    opened = open_corpus(corpus, language, filter, unit, words=words).corpus
    with progress("Indexing") as report:
        found = opened.clusters(min_size=min_size, max_size=max_size, focus=focus, scheduler=scheduler, progress=report)
    write(cluster_lines(found))


@app.command()
def grids(
    corpus: CorpusOption = None,
    language: LanguageOption = None,
    filter: FilterOption = "",
    unit: UnitOption = "character",
    words: WordsOption = False,
    saturation: Annotated[float, typer.Option(min=0, max=1, help="The least share of filled cells.")] = 0.5,
    min_size: Annotated[int, typer.Option(min=2, help="Use only clusters of so many pairs or more.")] = 2,
    format: Annotated[Literal["nlg", "tsv", "json"], typer.Option(help="nlg has a grid to a line.")] = "nlg",
) -> None:
    """Print all the tables of attested sentences or words, largest first: a : b :: c : None :: …

    Example: paradigmata grids --corpus conjugation --saturation 0.8
    """
    opened = open_corpus(corpus, language, filter, unit, words=words).corpus
    with progress("Indexing") as report:
        found = opened.grids(saturation, min_size=min_size, progress=report)
    write(WRITERS[format](found))
    if not found:
        say("No four of these form an analogy." + " Try --words." * (not words))
