"""`corpus …`: the stored corpora."""

from contextlib import ExitStack
from typing import Annotated, Literal

import typer

from paradigmata.cli.inputs import source, workspace
from paradigmata.cli.terminal import confirm, progress, say, write
from paradigmata.errors import InputError
lazy from paradigmata.formats.options import ReadOptions
lazy from paradigmata.workspace.corpora import catalogue, exporting
lazy from paradigmata.workspace.corpora.importing import Report, add_files, add_tatoeba
lazy from paradigmata.workspace.corpora.words import store_words
lazy from paradigmata.workspace.review import trust
lazy from paradigmata.workspace.review.listing import export_verdicts
lazy from paradigmata.workspace.review.subcorpora import reference_of

app = typer.Typer(help="Add, fetch, list, export and remove stored corpora.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="The corpus's name.")]
OneLanguage = Annotated[str | None, typer.Option("--language", "-l", help="Only this language.")]


@app.command()
def add(
    name: Name,
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Files to read; - is stdin.")],
    languages: Annotated[
        str,
        typer.Option(
            help="The language of each column or line-aligned file, in order; - leaves one out.", show_default=False
        ),
    ] = "",
    encoding: Annotated[str | None, typer.Option(help="The files' encoding, if it is not detected rightly.")] = None,
    header: Annotated[
        bool | None,
        typer.Option(help="Whether the first line holds titles, if that is not detected rightly.", show_default=False),
    ] = None,
    format: Annotated[
        str | None, typer.Option(help="The files' format, such as text or prose, if it is not detected rightly.")
    ] = None,
    variants: Annotated[
        Literal["same", "apart"] | None,
        typer.Option(help="Whether a variant such as pt-BR is the same as the corpus's pt.", show_default=False),
    ] = None,
    credit: Annotated[str, typer.Option(help="The source and licence of the sentences.", show_default=False)] = "",
) -> None:
    """Add files to a corpus, making it if it is new.

    Example: paradigmata corpus add phrases phrases.tsv --languages en,fr
    """
    named = [language.strip() for language in languages.split(",") if language.strip()]
    options = ReadOptions(named, encoding, header, format, variants)
    with ExitStack() as stack:
        sources = [stack.enter_context(source(file, "Nothing was piped in.")) for file in files]
        with progress("Reading") as report_progress:
            report = add_files(workspace(), name, sources, options, credit=credit, progress=report_progress)
    _print_report(report)


@app.command()
def fetch(
    site: Annotated[Literal["tatoeba"], typer.Argument(help="Where from.")],
    languages: Annotated[list[str], typer.Argument(metavar="LANGUAGE...", help="The first is linked to each other.")],
    name: Annotated[str, typer.Option(help="By default, such as tatoeba-en-fr.", show_default=False)] = "",
    unlinked: Annotated[bool, typer.Option("--unlinked", help="Also keep the sentences with no translation.")] = False,
) -> None:
    """Download a corpus.

    Example: paradigmata corpus fetch tatoeba en fr
    """
    with progress("Connecting") as report_progress:
        report = add_tatoeba(workspace(), languages, name=name, unlinked=unlinked, progress=report_progress)
    _print_report(report)
    say(report.corpus.credit)


def _print_report(report: Report) -> None:
    for file, line, reason in report.skips:
        say(f"Skipped {file}, line {line}: {reason}.")
    for note in report.notes:
        say(note)
    counts = f"{report.added:,} added, {report.duplicate:,} duplicate, {report.skipped:,} skipped"
    sizes = ", ".join(f"{tag} ({size:,})" for tag, size in report.corpus.languages.items())
    print(f"{report.read:,} rows read: {counts}.\n{report.corpus.name} now has these sentences: {sizes}.")


@app.command("list")
def list_corpora() -> None:
    """List each corpus with its languages and their numbers of distinct sentences.

    Example: paradigmata corpus list
    """
    for corpus in workspace().corpora():
        sizes = ", ".join(f"{tag} ({size:,})" for tag, size in corpus.languages.items())
        print(f"{corpus.name}\t{corpus.size:,} rows\t{sizes}")


@app.command()
def export(
    name: Name,
    format: Literal["tsv", "text", "moses", "tmx", "jsonl", "xlsx"] = "tsv",
    language: OneLanguage = None,
    accepted: Annotated[bool, typer.Option(help="Write it as reviewed. --no-accepted writes it as imported.")] = True,
    only_accepted: Annotated[
        bool, typer.Option("--only-accepted", help="Write only the rows that reviewers added or corrected.")
    ] = False,
) -> None:
    """Write a corpus to stdout.

    Example: paradigmata corpus export travel --format tmx > travel.tmx
    """
    opened = workspace()
    corpus = opened.corpus(name)
    content: Literal["with", "without"] = "with" if accepted else "without"
    write(exporting.export(opened, corpus, format, language=language, content="only" if only_accepted else content))
    if corpus.credit:
        say(corpus.credit)


@app.command()
def verdicts(name: Name, format: Literal["tsv", "text", "jsonl", "xlsx"] = "tsv", language: OneLanguage = None) -> None:
    """Write a corpus's verdicts to stdout or, as text, only the sentences that were accepted.

    Example: paradigmata corpus verdicts travel --format jsonl
    """
    opened = workspace()
    scope = opened.scope(name, language)
    write(export_verdicts(opened, scope.corpus, format, language and scope.language))


@app.command()
def rename(name: Name, new_name: str) -> None:
    """Give a corpus another name.

    Example: paradigmata corpus rename travel phrasebook
    """
    opened = workspace()
    say(f"Renamed to {catalogue.rename(opened, opened.corpus(name), new_name)}.")


@app.command()
def reference(
    name: Name,
    other: Annotated[str, typer.Argument(help="A stored corpus in the same language.", show_default=False)] = "",
    none: Annotated[bool, typer.Option("--none", help="Stop using a reference.")] = False,
) -> None:
    """Choose another corpus as further evidence for the confidences of this one, or show which is chosen.

    Example: paradigmata corpus reference conjugation travel
    """
    if other and none:
        raise InputError("Name a reference or give --none, but not both.")
    opened = workspace()
    corpus = opened.corpus(name)
    chosen = trust.choose_reference(opened, corpus, other) if other or none else reference_of(opened, corpus)
    say(f"The reference of {corpus.name} is {chosen.name}." if chosen else f"{corpus.name} has no reference.")


@app.command()
def words(name: Name, language: OneLanguage = None) -> None:
    """Store a corpus's distinct words as a corpus of their own, so that they can be explored and reviewed.

    Example: paradigmata corpus words travel --language fr
    """
    opened = workspace()
    stored = store_words(opened, opened.scope(name, language))
    say(f"“{stored.name}” has {stored.size:,} words.")


@app.command()
def remove(name: Name, yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False) -> None:
    """Delete a corpus. If verdicts or saved tables would go with it, it asks first.

    Example: paradigmata corpus remove conjugation
    """
    opened = workspace()
    corpus = opened.corpus(name)
    lost = catalogue.dependants(opened, corpus)
    if (lost.verdicts or lost.saved_tables) and not yes:
        warning = f"Its verdicts ({lost.verdicts:,}) and saved tables ({lost.saved_tables:,}) would go with the corpus."
        confirm(warning)
    catalogue.remove(opened, corpus)
    say(f"Removed {corpus.name}.")
    if lost.referring:
        say(f"These corpora no longer have a reference: {', '.join(lost.referring)}.")
