"""Searching one language of a reviewed corpus, with each sentence's translations."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from paradigmata.analogy.text import matching_form
from paradigmata.arrays import Ints
from paradigmata.corpus.filters import matching_lines, pattern_for
from paradigmata.store import corpora
from paradigmata.workspace.caching import cached
from paradigmata.workspace.paging import Paging
from paradigmata.workspace.review.reviewed import reviewed_corpus
from paradigmata.workspace.workspace import Scope, Workspace

PAGE = 15


class Concordance(NamedTuple):
    rows: list[dict[str, str]]
    paging: Paging
    added: int  # rows that review has added to the corpus
    changed: int  # imported rows that it has corrected or cut


def concordance(workspace: Workspace, scope: Scope, page: int, *, is_pattern: bool = False) -> Concordance:
    """A page of the rows that hold the filter as it is typed, or match it as a pattern. The added ones come last."""
    scope = scope if is_pattern else scope._replace(filter=pattern_for(scope.filter))
    changes = reviewed_corpus(workspace, scope.corpus).row_changes
    replaced = {row_id: row.texts for row_id, row in changes.replaced.items() if row}
    ids = _imported_ids(workspace, scope)
    if changes.replaced:
        unchanged = ids[~np.isin(ids, list(changes.replaced))]
        ids = np.sort(np.concatenate([unchanged, np.array(_passing(replaced, scope), np.int64)]))
    added = [changes.added[n].texts for n in _passing(dict(enumerate(row.texts for row in changes.added)), scope)]
    paging = Paging.within(page, PAGE, len(ids) + len(added))
    with workspace.database.reading() as connection:
        stored = corpora.rows_with_ids(connection, scope.corpus, ids[paging.span].tolist())
        rows = [replaced.get(row.id, row.texts) for row in stored]
    rows += added[max(0, paging.span.start - len(ids)) :][: PAGE - len(rows)]
    return Concordance(rows, paging, len(changes.added), len(changes.replaced))


def _imported_ids(workspace: Workspace, scope: Scope) -> Ints:
    """Those of the imported rows that pass the filter."""

    def build() -> tuple[Ints, bytes]:
        with workspace.database.reading() as connection:
            rows = corpora.read_rows(connection, scope.corpus)
            texts = {row.id: row.texts[scope.language] for row in rows if scope.language in row.texts}
        return np.array(list(texts), np.int64), _lines(texts.values())

    name = f"concordance.{scope.language}"
    ids, lines = cached(workspace, scope.corpus, name, build, lambda built: built[0].nbytes + len(built[1]))
    return ids[matching_lines(scope.filter, lines)] if scope.filter else ids


def _passing(rows: dict[int, dict[str, str]], scope: Scope) -> list[int]:
    numbers = [number for number, texts in rows.items() if scope.language in texts]
    if not scope.filter:
        return numbers
    lines = _lines(rows[number][scope.language] for number in numbers)
    return [numbers[line] for line in matching_lines(scope.filter, lines)]


def _lines(texts: Iterable[str]) -> bytes:
    return "".join(matching_form(text) + "\n" for text in texts).encode()
