"""Renaming and removing corpora."""

import shutil
from collections import Counter
from typing import NamedTuple

from paradigmata.errors import InputError
from paradigmata.store import corpora, saved
from paradigmata.store.corpora import StoredCorpus
from paradigmata.workspace.acceptance import ledger
from paradigmata.workspace.derived import derived_folder
from paradigmata.workspace.workspace import Workspace, checked_name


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
    return Dependants(Counter(verdict.reviewer for verdict in ledger(workspace, corpus).verdicts), tables)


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
