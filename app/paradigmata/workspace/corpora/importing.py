"""Adding files to a corpus: all of them, or nothing."""

import hashlib
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import batched, chain
from typing import NamedTuple

import orjson
from sqlalchemy import Connection
lazy import numpy as np
lazy import xxhash

from paradigmata.analogy.text import matching_form
from paradigmata.errors import InputError
from paradigmata.formats.columns import Plan
from paradigmata.formats.options import ReadOptions
from paradigmata.formats.reading import open_files
from paradigmata.formats.roles import NO_DETAILS
from paradigmata.formats.rows import ImportCounts, Row, Skip, rows_of
from paradigmata.formats.sheets import Source
from paradigmata.progress import Progress, silent
from paradigmata.store import corpora
from paradigmata.store.corpora import StoredCorpus
from paradigmata.store.database import digest
from paradigmata.workspace.workspace import Workspace, checked_name
lazy from paradigmata.formats import tatoeba_downloads as tatoeba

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
    """With the languages of the corpus that the files will join."""
    existing = [tag for corpus in workspace.corpora() if corpus.name == matching_form(name) for tag in corpus.languages]
    return replace(options, existing=existing)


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
        return add_plans(workspace, name, plans, credit=credit, progress=progress, sources=sources)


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


def corpus_holding(workspace: Workspace, sources: Sequence[Source]) -> str | None:
    """The name of a corpus into which these very files have been imported."""
    checksums = list(map(_checksum, sources))
    with workspace.database.reading() as connection:
        return corpora.name_of_corpus_with_files(connection, checksums)


def _checksum(source: Source) -> int:
    with source.path.open("rb") as file:
        return int.from_bytes(hashlib.file_digest(file, xxhash.xxh3_64).digest())


class _DistinctSentences:
    """Counts each language's distinct sentences, in little memory."""

    def __init__(self) -> None:
        self._hashes: defaultdict[str, array[int]] = defaultdict(lambda: array("q"))

    def add(self, languages: Iterable[str], forms: Iterable[str]) -> None:
        for language, form in zip(languages, forms, strict=True):
            self._hashes[language].append(hash(form))

    def add_all(self, rows: Sequence[Row]) -> None:
        languages = chain.from_iterable(row.texts for row in rows)
        self.add(languages, chain.from_iterable(row.forms for row in rows))

    def counts(self, languages: Iterable[str]) -> dict[str, int]:
        ordered = {tag: np.sort(self._hashes[tag]) for tag in dict.fromkeys(languages) if self._hashes[tag]}
        return {tag: 1 + int(np.count_nonzero(hashes[1:] != hashes[:-1])) for tag, hashes in ordered.items()}


def add_plans(
    workspace: Workspace,
    name: str,
    plans: Sequence[Plan],
    *,
    credit: str,
    progress: Progress,
    sources: Sequence[Source] = (),
) -> Report:
    """The counts of rows add up over different files. The same file again changes nothing."""
    for plan in plans:
        plan.check()
    counts, distinct = ImportCounts(), _DistinctSentences()
    languages = [tag for plan in plans for tag in plan.languages]

    def add_file(plan: Plan) -> int:
        """Returns the sum of its rows' digests."""
        total = 0
        for batch in batched(rows_of([plan], counts), BATCH, strict=False):
            values = []
            distinct.add_all(batch)
            for texts, forms, details in batch:
                row_digest = digest(*texts, *forms)
                if details is not NO_DETAILS:
                    if details.lemma or details.features:
                        row_digest = digest(*texts, *forms, matching_form(details.lemma), details.features)
                    if details.count is not None or details.notes:  # a file that adds these is news
                        total += digest(*forms, str(details.count), details.notes)
                total += row_digest
                values.append((row_digest, orjson.dumps(texts).decode(), details))
            corpora.add_rows(connection, corpus, values)
            progress(f"{counts.read:,} rows read")
        return total

    with workspace.database.alone("names") as connection:
        corpus = corpora.begin_import(connection, checked_name(name, "a corpus"))
        for stored in corpora.read_rows(connection, corpus):
            distinct.add(stored.texts, map(matching_form, stored.texts.values()))
        has_news = _add_new_files(connection, corpus, plans, add_file)
        sizes = distinct.counts([*corpus.languages, *languages])
        if counts.read == counts.skipped or not sizes:
            first = "".join(f" {file}, line {line}: {reason}." for file, line, reason in counts.skips[:1])
            names = " or ".join(dict.fromkeys(plan.sheet.file_name for plan in plans[:3])) or "those files"
            raise InputError(f"There is no sentence to add in {names}.{first}")
        for source in sources:
            corpora.note_file(connection, corpus, _checksum(source))
        grown = corpus._replace(
            languages=sizes,
            credit="\n".join(dict.fromkeys(filter(None, [*corpus.credit.split("\n"), credit]))),
            size=corpora.count_rows(connection, corpus),
        )
        if has_news or grown != corpus:  # or else the revision stays, and nothing made from the corpus goes out of date
            corpora.finish_import(connection, grown)
        [grown] = corpora.all_corpora(connection, corpus.name)
    notes = [*(note for plan in plans for note in plan.report()), *counts.notes()]
    return Report(grown, counts.read, grown.size - corpus.size, counts.skipped, counts.skips, notes)


def _add_new_files(
    connection: Connection, corpus: StoredCorpus, plans: Sequence[Plan], add_file: Callable[[Plan], int]
) -> bool:
    """Whether a file is new is known only when it has been read, so one that is not is rolled back."""
    totals = []
    has_news = False
    with connection.begin_nested() as all_files:
        for plan in plans:
            with connection.begin_nested() as one_file:
                totals.append(add_file(plan))
                if corpora.note_file(connection, corpus, totals[-1]):
                    has_news = True
                else:
                    one_file.rollback()
        # The same rows may also have come before as one file, or as several that an earlier release noted as one.
        if sum(map(bool, totals)) > 1 and not corpora.note_file(connection, corpus, sum(totals)):
            all_files.rollback()
            return False
    return has_news
