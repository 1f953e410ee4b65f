"""Adding files to a corpus: all of them, or nothing."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np
import orjson

from paradigmata.analogy.text import matching_form
from paradigmata.errors import InputError
from paradigmata.formats.columns import IGNORED, Plan
from paradigmata.formats.readers import tatoeba
from paradigmata.formats.reading import ImportCounts, ReadOptions, Skip, open_files, rows_of
from paradigmata.formats.sheets import Source
from paradigmata.progress import Progress, silent
from paradigmata.store import corpora
from paradigmata.store.corpora import StoredCorpus
from paradigmata.store.database import digest
from paradigmata.workspace.workspace import Workspace, checked_name

BATCH = 5000


class Report(NamedTuple):
    corpus: StoredCorpus
    read: int
    added: int
    skipped: int
    skips: list[Skip]  # the first of them
    notes: list[str]

    @property
    def duplicate(self) -> int:
        return self.read - self.added - self.skipped


def options_for(workspace: Workspace, name: str, options: ReadOptions) -> ReadOptions:
    """A file that names no language is taken to be in those of the corpus that it joins."""
    existing = [tag for corpus in workspace.corpora() if corpus.name == matching_form(name) for tag in corpus.languages]
    return replace(options, existing=existing, likely=existing if len(existing) == 1 else ())


def add_files(
    workspace: Workspace,
    name: str,
    sources: Sequence[Source],
    options: ReadOptions = ReadOptions(),  # noqa: B008
    *,
    credit: str = "",
    progress: Progress = silent,
) -> Report:
    with open_files(sources, options_for(workspace, name, options)) as plans:
        return add_plans(workspace, name, plans, credit=credit, progress=progress)


def add_tatoeba(
    workspace: Workspace,
    languages: Sequence[str],
    *,
    name: str = "",
    unlinked: bool = False,
    progress: Progress = silent,
) -> Report:
    plan = tatoeba.fetch(languages, workspace.settings.tatoeba_url.rstrip("/"), unlinked=unlinked, progress=progress)
    named = name or "-".join(["tatoeba", *plan.languages])
    return add_plans(workspace, named, [plan], credit=tatoeba.ATTRIBUTION, progress=progress)


def _notes(plans: Sequence[Plan]) -> Iterator[str]:
    for plan in plans:
        for place, (title, role) in enumerate(plan.columns):
            if role == IGNORED and any(line.cells[place : place + 1] not in ([], [""]) for line in plan.sample):
                yield f"{plan.sheet.name}: column {place + 1}{f' ({title})' * bool(title)} was left out."


def add_plans(workspace: Workspace, name: str, plans: Sequence[Plan], *, credit: str, progress: Progress) -> Report:
    counts, languages = ImportCounts(), [language for plan in plans for language in plan.languages]
    remaining = rows_of(plans, counts)
    hashes: defaultdict[str, array[int]] = defaultdict(
        lambda: array("q")
    )  # to count distinct sentences in little memory
    with workspace.database.writing() as connection:
        corpus = corpora.begin_import(connection, checked_name(name, "a corpus"))
        for stored in corpora.read_rows(connection, corpus):
            for language, text in stored.texts.items():
                hashes[language].append(hash(matching_form(text)))
        while batch := list(islice(remaining, BATCH)):
            for texts, forms, _ in batch:
                for language, form in zip(texts, forms, strict=True):
                    hashes[language].append(hash(form))
            values = [(digest(*texts, *forms), orjson.dumps(texts).decode(), by) for texts, forms, by in batch]
            corpora.add_rows(connection, corpus, values)
            progress(f"{counts.read:,} rows read")
        if counts.read == counts.skipped:
            first = "".join(f" {file}, line {line}: {reason}." for file, line, reason in counts.skips[:1])
            raise InputError(f"There is no sentence to add.{first}")
        sizes = {
            tag: len(np.unique(hashes[tag])) for tag in dict.fromkeys([*corpus.languages, *languages]) if hashes[tag]
        }
        credits = "\n".join(dict.fromkeys(filter(None, [*corpus.credit.split("\n"), credit])))
        grown = corpus._replace(languages=sizes, credit=credits, size=corpora.count_rows(connection, corpus))
        corpora.describe(connection, grown)
        if grown == corpus:
            connection.rollback()  # so that nothing made from the corpus goes out of date
            [grown] = corpora.all_corpora(connection, corpus.name)
    return Report(grown, counts.read, grown.size - corpus.size, counts.skipped, counts.skips, list(_notes(plans)))
