"""Searching one language of a corpus, with each sentence's translations."""

import numpy as np

from paradigmata.analogy.text import matching_form
from paradigmata.arrays import Ints
from paradigmata.corpus.filters import matching_lines
from paradigmata.store import corpora
from paradigmata.workspace.derived import remembered
from paradigmata.workspace.workspace import Scope, Workspace


def concordance(workspace: Workspace, scope: Scope, page: slice) -> tuple[list[dict[str, str]], int]:
    """A page of the rows whose sentence passes the filter, and how many there are."""

    def build() -> tuple[Ints, bytes]:
        with workspace.database.reading() as connection:
            rows = (row for row in corpora.read_rows(connection, scope.corpus) if scope.language in row.texts)
            ids, lines = zip(*((row.id, matching_form(row.texts[scope.language]) + "\n") for row in rows), strict=True)
        return np.array(ids), "".join(lines).encode()

    name = f"concordance.{scope.language}"
    ids, lines = remembered(workspace, scope.corpus, name, build, lambda built: built[0].nbytes + len(built[1]))
    found = ids[matching_lines(scope.filter, lines)] if scope.filter else ids
    with workspace.database.reading() as connection:
        return [row.texts for row in corpora.read_rows(connection, scope.corpus, found[page].tolist())], len(found)
