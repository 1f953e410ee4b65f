"""Searching one language of a corpus, with each sentence's translations."""

from collections.abc import Iterable

import numpy as np

from paradigmata.analogy.text import matching_form
from paradigmata.arrays import Ints
from paradigmata.corpus.filters import matching_lines
from paradigmata.store import corpora
from paradigmata.workspace.acceptance import accepted
from paradigmata.workspace.derived import remembered
from paradigmata.workspace.workspace import Scope, Workspace


def concordance(workspace: Workspace, scope: Scope, page: slice) -> tuple[list[dict[str, str]], int]:
    """A page of the rows that pass the filter, the accepted ones last, and how many there are."""

    def build() -> tuple[Ints, bytes]:
        with workspace.database.reading() as connection:
            rows = (row for row in corpora.read_rows(connection, scope.corpus) if scope.language in row.texts)
            ids, texts = zip(*((row.id, row.texts[scope.language]) for row in rows), strict=True)
        return np.array(ids), _lines(texts)

    name = f"concordance.{scope.language}"
    ids, lines = remembered(workspace, scope.corpus, name, build, lambda built: built[0].nbytes + len(built[1]))
    found = ids[matching_lines(scope.filter, lines)] if scope.filter else ids
    added = [each.texts for each in accepted(workspace, scope.corpus) if scope.language in each.texts]
    if scope.filter:
        added = [added[n] for n in matching_lines(scope.filter, _lines(texts[scope.language] for texts in added))]
    with workspace.database.reading() as connection:
        rows = [row.texts for row in corpora.read_rows(connection, scope.corpus, found[page].tolist())]
    return rows + added[max(0, page.start - len(found)) : max(0, page.stop - len(found))], len(found) + len(added)


def _lines(texts: Iterable[str]) -> bytes:
    return "".join(matching_form(text) + "\n" for text in texts).encode()
