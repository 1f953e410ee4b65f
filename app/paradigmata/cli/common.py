"""Options and plumbing that several commands share."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from paradigmata.analogy.text import Unit
from paradigmata.errors import InputError, NotFoundError
from paradigmata.progress import Progress, silent

if TYPE_CHECKING:
    from rich.live import Live

    from paradigmata.formats.sheets import Source
    from paradigmata.paradigm.corpus import Corpus
    from paradigmata.workspace.workspace import Scope, Workspace

CorpusOption = Annotated[
    str | None,
    typer.Option("--corpus", "-c", metavar="NAME|FILE", help="A stored corpus or a file. Without it, stdin."),
]
LanguageOption = Annotated[
    str | None, typer.Option("--language", "-l", help="Which of its languages. The first by default.")
]
FilterOption = Annotated[
    str,
    typer.Option(
        "--filter",
        "-f",
        help="Keep the sentences that match this egrep-style pattern, or theme:PHRASE.",
        show_default=False,
    ),
]
UnitOption = Annotated[Unit, typer.Option(help="What counts as one symbol.")]

_spinners: "list[Live]" = []


class Opened(NamedTuple):
    corpus: "Corpus"
    language: str
    stored: "tuple[Workspace, Scope] | None" = None

    def rejected(self) -> set[str]:
        if not self.stored:
            return set()
        from paradigmata.workspace.acceptance import turned_down

        return turned_down(*self.stored)


def say(message: str) -> None:
    print(message, file=sys.stderr)


def write(pieces: Iterable[bytes]) -> None:
    while _spinners and sys.stdout.isatty():
        _spinners.pop().stop()
    sys.stdout.flush()
    sys.stdout.buffer.writelines(pieces)
    sys.stdout.flush()


@contextmanager
def progress(first: str) -> Iterator[Progress]:
    """A line on a terminal that says how the work is going."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich.console import Console
    from rich.live import Live
    from rich.spinner import Spinner
    from rich.text import Text

    spinner = Spinner("dots", Text(first))
    # Results go past the spinner to stdout, so it stops when they would land on the same screen.
    with Live(spinner, console=Console(stderr=True), transient=True, redirect_stdout=False) as live:
        _spinners.append(live)
        yield lambda message: spinner.update(text=Text(message))


def confirm(warning: str) -> None:
    if not sys.stdin.isatty():
        raise InputError(f"{warning} Add --yes to go ahead.")
    typer.confirm(f"{warning} Go ahead?", abort=True, err=True)


def workspace() -> "Workspace":
    from paradigmata.workspace.starter import open_workspace

    return open_workspace()


def is_file(corpus: str | None) -> bool:
    """A stored corpus's name wins over a file's, unless it is written as a path."""
    if corpus in (None, "-"):
        return True
    path = Path(corpus or "")
    if not path.exists() or path.is_dir():
        if path.suffix and len(path.parts) > 1:
            raise NotFoundError(f"There is no file {corpus}.")
        return False
    return bool(path.suffix) or path.name != corpus or all(stored.name != corpus for stored in workspace().corpora())


@contextmanager
def source(name: str | None, missing: str) -> "Iterator[Source]":
    """A file, or stdin."""
    from paradigmata.formats.sheets import Source, spooled

    if name in (None, "-"):
        if sys.stdin.isatty():
            raise InputError(missing)
        with spooled("stdin", sys.stdin.buffer) as copy:
            yield copy
    elif (path := Path(name or "")).is_fifo():
        with path.open("rb") as pipe, spooled(path.name, pipe) as copy:
            yield copy
    else:
        yield Source(path.name, path)


def input_lines(name: str | None, missing: str) -> Iterator[str]:
    from paradigmata.formats.sheets import TextFile

    with source(name, missing) as found, TextFile(found, None).open() as text:
        yield from (line.rstrip("\n").lstrip("\ufeff") for line in text)


def read_columns(name: str | None, languages: Sequence[str | None]) -> tuple[list[str], list[dict[str, str]]]:
    """The tags of these languages in a file, and its rows. None stands for its first language."""
    from paradigmata.formats.reading import read_languages

    with source(name, "Name a corpus with --corpus, or pipe one in.") as found:
        tags, rows, tally = read_languages(found, languages)
    for file, line, reason in tally.skips[:10]:
        say(f"Skipped {file}, line {line}: {reason}.")
    if tally.skipped > 10:
        say(f"Skipped {tally.skipped:,} rows in all.")
    return tags, rows


def open_corpus(name: str | None, language: str | None, filter: str, unit: Unit) -> Opened:
    if is_file(name):
        from paradigmata.paradigm.corpus import Corpus

        [tag], rows = read_columns(name, [language])
        whole = Corpus((row[tag] for row in rows if tag in row), unit=unit)
        if not filter:
            return Opened(whole, tag)
        from paradigmata.workspace.meanings import filtered

        return Opened(filtered(workspace, whole, filter, tag), tag)
    from paradigmata.workspace.subcorpora import subcorpus

    opened = workspace()
    scope = opened.scope(name or "", language, filter, unit)
    return Opened(subcorpus(opened, scope), scope.language, (opened, scope))
