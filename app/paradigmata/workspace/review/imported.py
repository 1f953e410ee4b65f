"""Finding the imported rows that hold a sentence."""

import zlib
from collections import defaultdict
from collections.abc import Collection

lazy import numpy as np

from paradigmata.analogy.text import matching_form
from paradigmata.store import corpora
from paradigmata.store.corpora import StoredCorpus, StoredRow
from paradigmata.store.items import Side
from paradigmata.workspace.caching import cached
from paradigmata.workspace.workspace import Workspace, cache_key
lazy from paradigmata.arrays import Ints

ID_BITS = 31


def sides_of(texts: dict[str, str]) -> frozenset[Side]:
    return frozenset((language, matching_form(text)) for language, text in texts.items())


def rows_holding(workspace: Workspace, corpus: StoredCorpus, sides: Collection[Side]) -> dict[Side, list[StoredRow]]:
    """The rows of each of these sentences, and of those that were asked for before."""
    known: dict[Side, list[StoredRow]] = workspace.cache.get((cache_key(corpus), "rows by sentence"), dict, lambda _: 0)
    forms_by_language = defaultdict(set)
    for language, form in sides:
        if (language, form) not in known:
            forms_by_language[language].add(form)
    for language, forms in forms_by_language.items():
        found: dict[Side, list[StoredRow]] = {(language, form): [] for form in forms}
        ids = _likely_ids(_index(workspace, corpus, language), forms)
        with workspace.database.reading() as connection:
            for row in corpora.rows_with_ids(connection, corpus, ids):
                if (form := matching_form(row.texts[language])) in forms:
                    found[language, form].append(row)
        known |= found
    return known


def _index(workspace: Workspace, corpus: StoredCorpus, language: str) -> Ints:
    """For each row, the hash of its sentence above its id; in order."""

    def build() -> Ints:
        with workspace.database.reading() as connection:
            rows = (row for row in corpora.read_rows(connection, corpus) if language in row.texts)
            entries = (_hashed(matching_form(row.texts[language])) | row.id for row in rows)
            return np.sort(np.fromiter(entries, np.int64))

    return cached(workspace, corpus, f"rows.{language}", build, lambda index: index.nbytes)


def _likely_ids(index: Ints, forms: Collection[str]) -> set[int]:
    """Those of the rows whose sentence has the hash of one of the forms."""
    hashes = np.array([_hashed(form) for form in forms], np.int64)
    id_mask = (1 << ID_BITS) - 1
    starts = np.searchsorted(index, hashes).tolist()
    ends = np.searchsorted(index, hashes | id_mask, side="right").tolist()
    return {*(index[start:end] & id_mask).tolist() for start, end in zip(starts, ends, strict=True) if start < end}


def _hashed(form: str) -> int:
    return zlib.crc32(form.encode()) << ID_BITS
