"""`inflect` and `questions`: commands on labelled paradigms."""

from collections.abc import Iterable
from typing import Annotated, Literal

import typer

from paradigmata.cli.inputs import input_lines, is_file, report_skips, source, workspace
from paradigmata.cli.options import LanguageOption
from paradigmata.cli.terminal import say, write
from paradigmata.errors import InputError
lazy from paradigmata.formats.readers.unimorph import GENERATED
lazy from paradigmata.formats.reading import read_lexicon
lazy from paradigmata.formats.writers.lexicons import unimorph_row
lazy from paradigmata.formats.writers.tsv import plain_tsv
lazy from paradigmata.lexicon.facts import NO_FORM, fits
lazy from paradigmata.lexicon.lexicon import Lexicon
lazy from paradigmata.workspace.inflecting.exporting import export
lazy from paradigmata.workspace.review.lexicons import lexicon_of

app = typer.Typer()

LexiconOption = Annotated[
    str, typer.Option("--corpus", "-c", metavar="NAME|FILE", help="A stored corpus or a file with labelled forms.")
]
Format = Literal["text", "unimorph", "xlsx", "latex", "handout", "anki"]


def _open(name: str, language: str | None) -> tuple[Lexicon, str]:
    if not is_file(name):
        opened = workspace()
        scope = opened.scope(name, language)
        return lexicon_of(opened, scope), scope.language
    with source(name, "Pipe a lexicon in, or name one with --corpus.") as found:
        tag, triples, counts = read_lexicon(found, language)
    report_skips(counts)
    return Lexicon(filter(fits, triples)), tag


@app.command()
def inflect(
    corpus: LexiconOption,
    lemma: Annotated[str | None, typer.Argument(help="It need not be in the lexicon.", show_default=False)] = None,
    features: Annotated[str | None, typer.Argument(help="Such as 'V;IND;PRS;1;SG'.", show_default=False)] = None,
    language: LanguageOption = None,
    everything: Annotated[bool, typer.Option("--all", help="Print every paradigm of the lexicon.")] = False,
    word_class: Annotated[str, typer.Option(help="For a new lemma, such as N or V.", show_default=False)] = "",
    format: Annotated[Format | None, typer.Option(help="For a paradigm, or with --all.", show_default=False)] = None,
) -> None:
    """Print a lemma's form, or its paradigm. With no lemma, fill the empty forms of UniMorph lines on stdin.

    Example: paradigmata inflect bailar --corpus verbs
    """
    if (everything and lemma) or (format and (features or not (lemma or everything))):
        raise InputError("Give a lemma or --all, and not both. --format is for those two, with no features.")
    if corpus == "-" and not (lemma or everything):
        raise InputError("The lexicon and the lines to fill cannot both come from stdin.")
    lexicon, tag = _open(corpus, language)
    if lemma and features:
        _print_form(lexicon, lemma, features)
    elif lemma or everything:
        write(export(lexicon, tag, corpus, format or ("text" if lemma else "unimorph"), lemma or "", word_class))
        if lemma and lemma not in lexicon and not word_class and len(lexicon.word_classes) > 1:
            choices = ", ".join(lexicon.word_classes)
            say(f"The lexicon lacks “{lemma}”, so its word class is a guess. --word-class can be: {choices}.")
    elif not _fill(lexicon, input_lines(None, "Give a lemma or --all, or pipe in UniMorph lines.")):
        raise typer.Exit(1)


def _print_form(lexicon: Lexicon, lemma: str, features: str) -> None:
    best, *others = lexicon.inflect(lemma, features)
    if best.confidence == 0:
        raise InputError(
            f"Nothing in the lexicon shows how to make “{features}” of “{lemma}”. "
            f"Its labels are like “{lexicon.labels_of(lemma)[0]}”."
        )
    if best.kind != "generated":
        write(plain_tsv([unimorph_row(lemma, features, cell)[1]] for cell in (best, *others)))
        return
    write(plain_tsv([[best.text]]))
    if not lexicon.example_of(lexicon.label_for(features)):
        say(f"No lemma has a form labelled “{features}”, so this comes from labels like it. Check its spelling.")
    how = ", as {} : {} :: {} : x".format(*best.support) if best.support else ""
    rest = "".join(f" Or {cell.text} ({cell.confidence:.0%})." for cell in others)
    say(f"Generated{how}. It is {'likely' if best.likely else 'unlikely'} ({best.confidence:.0%}).{rest}")


def _fill(lexicon: Lexicon, lines: Iterable[str]) -> bool:
    """Each line in gives one line out. The forms that some lines give serve the others. Says whether all were sound."""
    rows = [line.split("\t") for line in lines]
    sound = {
        n: (row[0], row[1], row[2])
        for n, row in enumerate(rows)
        if len(row) in (3, 4) and fits((row[0], row[1], row[2]))
    }
    bad = [number for number, row in enumerate(rows) if number not in sound and "".join(row).strip()]
    for number in bad[:10]:
        say(f"Line {number + 1} is left as it is: it is not a lemma, a form and features, separated by tabs.")
    given = (
        triple
        for number, triple in sound.items()
        if triple[1].strip() and not "".join(rows[number][3:]).startswith(GENERATED)
    )
    lexicon = lexicon.extended((lemma, form, lexicon.label_for(label)) for lemma, form, label in given)
    holes = {number: (lemma, label) for number, (lemma, form, label) in sound.items() if not form.strip()}
    best = dict(zip(holes, (cells[0] for cells in lexicon.inflect_many(holes.values())), strict=True))
    best = {number: cell for number, cell in best.items() if cell.confidence != 0}
    for number, cell in best.items():
        rows[number] = [holes[number][0], cell.text or NO_FORM, holes[number][1]]
    write(plain_tsv(rows))
    if holes:
        say(f"Forms filled in: {len(best):,}. Known or likely: {sum(cell.likely for cell in best.values()):,}.")
    if len(best) < len(holes):
        say(f"Left empty, since nothing in the lexicon shows how to make them: {len(holes) - len(best):,}.")
    return not bad


@app.command()
def questions(
    corpus: LexiconOption,
    language: LanguageOption = None,
    limit: Annotated[int, typer.Option(min=1, max=10_000, help="How many, at most.")] = 20,
) -> None:
    """Print the holes of a lexicon whose answers would teach most, each with its best guess, as UniMorph lines.

    Example: paradigmata questions --corpus verbs --limit 5
    """
    lexicon, _ = _open(corpus, language)
    holes = lexicon.questions(limit)
    found = zip(holes, lexicon.inflect_many(holes), strict=True)
    write(plain_tsv(unimorph_row(lemma, label, cells[0]) for (lemma, label), cells in found))
    if not holes:
        say("The lexicon has no holes.")
