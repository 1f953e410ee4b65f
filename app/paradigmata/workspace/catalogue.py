"""Renaming, removing and exporting corpora."""

import shutil
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from paradigmata.errors import InputError
from paradigmata.formats.corpus_files import CorpusExport, CorpusFormat, write_corpus
from paradigmata.store import corpora, saved, verdicts
from paradigmata.store.corpora import StoredCorpus
from paradigmata.workspace.acceptance import accepted
from paradigmata.workspace.derived import derived_folder
from paradigmata.workspace.workspace import Workspace, checked_name, language_in


class Dependants(NamedTuple):
    """What would go with a corpus."""

    reviewers: dict[str, int]  # how many verdicts each gave
    saved_tables: int

    @property
    def verdicts(self) -> int:
        return sum(self.reviewers.values())


def dependants(workspace: Workspace, corpus: StoredCorpus) -> Dependants:
    with workspace.database.reading() as connection:
        tables = sum(table.corpus == corpus.name for table in saved.find(connection))
        return Dependants(Counter(verdict.reviewer for verdict in verdicts.find(connection, corpus.id)), tables)


def remove(workspace: Workspace, corpus: StoredCorpus) -> None:
    with workspace.database.writing() as connection:
        corpora.remove(connection, corpus)
    shutil.rmtree(derived_folder(workspace, corpus), ignore_errors=True)


def rename(workspace: Workspace, corpus: StoredCorpus, name: str) -> str:
    name = checked_name(name, "a corpus")
    with workspace.database.writing() as connection:
        if name != corpus.name and corpora.all_corpora(connection, name):
            raise InputError(f"There is a corpus named “{name}” already.")
        corpora.rename(connection, corpus, name)
    return name


def export(
    workspace: Workspace,
    corpus: StoredCorpus,
    format: CorpusFormat,
    *,
    language: str | None = None,
    with_accepted: bool = True,
) -> Iterator[bytes]:
    """All the languages, or only one. The text format always holds one."""
    languages = [language_in(corpus, language)] if language or format == "text" else list(corpus.languages)
    additions = accepted(workspace, corpus) if with_accepted else []

    def rows() -> Iterator[tuple[dict[str, str], str]]:
        with workspace.database.reading() as connection:
            stored = ((row.texts, row.credit) for row in corpora.read_rows(connection, corpus))
            for texts, credit in chain(stored, ((addition.texts, "") for addition in additions)):
                if kept := {tag: texts[tag] for tag in languages if tag in texts}:
                    yield kept, credit

    with workspace.database.reading() as connection:
        has_credits = corpora.has_credits(connection, corpus)
    return write_corpus(CorpusExport(corpus.name, languages, corpus.credit, has_credits, rows), format)
