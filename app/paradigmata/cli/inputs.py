"""Opening what a command reads: the workspace, a stored corpus, a file or stdin."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from paradigmata.analogy.text import Unit
from paradigmata.cli.terminal import say
from paradigmata.errors import InputError, NotFoundError
lazy from paradigmata.formats.languages import UNKNOWN
lazy from paradigmata.formats.reading import read_languages
lazy from paradigmata.formats.rows import ImportCounts
lazy from paradigmata.formats.sheets import Source, TextFile, spooled
lazy from paradigmata.paradigm.corpus import Corpus
lazy from paradigmata.workspace.corpora.starter import open_workspace
lazy from paradigmata.workspace.meaning.themes import theme_of, themed
lazy from paradigmata.workspace.review.subcorpora import subcorpus
lazy from paradigmata.workspace.workspace import Scope, Workspace


class Opened:
    def __init__(self, corpus: Corpus, language: str, stored: tuple[Workspace, Scope] | None = None) -> None:
        self.corpus = corpus
        self.language = language
        self.stored = stored  # None for a file


def workspace() -> Workspace:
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
def source(name: str | None, missing: str) -> Iterator[Source]:
    """A file, or stdin."""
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
    with source(name, missing) as found:
        yield from TextFile(found, None).lines()


def read_columns(name: str | None, languages: Sequence[str | None]) -> tuple[list[str], list[dict[str, str]]]:
    """The tags of these languages in a file, and its rows. None stands for its first language."""
    with source(name, "Name a corpus with --corpus, or pipe one in.") as found:
        tags, rows, counts = read_languages(found, languages)
    report_skips(counts)
    return tags, rows


def report_skips(counts: ImportCounts) -> None:
    for file, line, reason in counts.skips[:10]:
        say(f"Skipped {file}, line {line}: {reason}.")
    if counts.skipped > 10:
        say(f"Skipped {counts.skipped:,} rows in all.")


def read_pairs(name: str, source: str, target: str) -> tuple[list[str], list[tuple[str, str]]]:
    (first, second), rows = read_columns(name, [source, target])
    if first == second:
        raise InputError(f"Translating needs two languages, but in {name} the source and the target are one column.")
    return [first, second], [(row[first], row[second]) for row in rows if first in row and second in row]


def open_corpus(
    name: str | None,
    language: str | None,
    filter: str,
    unit: Unit,
    reference: str | None = None,
    *,
    words: bool = False,
) -> Opened:
    """The `words` are those of the sentences that pass the filter. They are not stored, so they have no verdicts."""
    if reference == "-" and name in (None, "-"):
        raise InputError("The corpus and its reference cannot both come from stdin.")
    opened = _open(name, language, filter, unit)
    if words:
        opened = Opened(opened.corpus.words(), opened.language)
    if reference:
        wanted = language or (None if opened.language == UNKNOWN else opened.language)
        other = _open(reference, wanted, "", "character")
        if not wanted and other.stored and len(other.stored[1].corpus.languages) > 1:
            raise InputError(f"“{reference}” has several languages. Say with --language which the corpus is in.")
        if not wanted and other.language != UNKNOWN:
            say(f"The reference is read in {other.language}. If the corpus is in another language, give --language.")
        verdicts = opened.corpus.scorer.verdicts if opened.stored else frozendict()
        opened.corpus = opened.corpus.referring_to(other.corpus, verdicts)
    return opened


def _open(name: str | None, language: str | None, filter: str, unit: Unit) -> Opened:
    if is_file(name):
        [tag], rows = read_columns(name, [language])
        whole = Corpus((row[tag] for row in rows if tag in row), unit=unit)
        if not filter:
            return Opened(whole, tag)
        theme = theme_of(filter)
        return Opened(whole.filtered(filter) if theme is None else themed(workspace(), whole, theme, tag), tag)
    opened = workspace()
    scope = opened.scope(name or "", language, filter, unit)
    return Opened(subcorpus(opened, scope), scope.language, (opened, scope))
