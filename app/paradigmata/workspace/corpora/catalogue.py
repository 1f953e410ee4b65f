"""Renaming and removing corpora."""

from typing import NamedTuple

from paradigmata.errors import InputError
from paradigmata.store import corpora, saved, verdicts
from paradigmata.store.corpora import StoredCorpus
from paradigmata.workspace.caching import erase_cache
from paradigmata.workspace.workspace import Workspace, checked_name


class Dependants(NamedTuple):
    """What would go with a corpus."""

    reviewers: dict[str, int]  # how many verdicts each gave
    saved_tables: int
    referring: list[str]  # the corpora that would lose their reference

    @property
    def verdicts(self) -> int:
        return sum(self.reviewers.values())


def dependants(workspace: Workspace, corpus: StoredCorpus) -> Dependants:
    with workspace.database.reading() as connection:
        tables = sum(table.corpus == corpus.name for table in saved.find(connection))
        referring = [other.name for other in corpora.all_corpora(connection) if other.reference_id == corpus.id]
        return Dependants(verdicts.count_by_reviewer(connection, corpus), tables, referring)


def remove(workspace: Workspace, corpus: StoredCorpus) -> None:
    """None of its sentences stays in the data folder."""
    with workspace.database.writing() as connection:
        corpora.remove(connection, corpus)
    workspace.jobs.erase([corpus.identity, corpus.name])  # uploads know it only by its name
    erase_cache(workspace, corpus)
    workspace.database.empty_log()


def rename(workspace: Workspace, corpus: StoredCorpus, name: str) -> str:
    name = checked_name(name, "a corpus")
    with workspace.database.alone("names") as connection:
        if name != corpus.name and corpora.all_corpora(connection, name):
            raise InputError(f"There is a corpus named “{name}” already.")
        corpora.rename(connection, corpus, name)
    return name
