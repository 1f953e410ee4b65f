"""Tables that are saved under a name."""

from itertools import zip_longest
from typing import Any

import orjson

from paradigmata.errors import ForbiddenError, NotFoundError
from paradigmata.paradigm.cells import Cell, Layout
from paradigmata.paradigm.table import SeedTable
from paradigmata.store import saved
from paradigmata.store.saved import SavedTable
from paradigmata.workspace.review.subcorpora import subcorpus
from paradigmata.workspace.tables.arranging import ArrangedTable, Line, revision_within
from paradigmata.workspace.workspace import ANONYMOUS, User, Workspace, checked_name


def may_change(table: SavedTable, user: User) -> bool:
    return user.is_admin or table.owner == user.name


def save_table(
    workspace: Workspace, arranged: ArrangedTable, name: str, user: User = ANONYMOUS, replacing: int | None = None
) -> int | SavedTable:
    """Every cell is stored, so the table reopens as it was whatever becomes of the corpus or the solver.

    A table of the corpus that has the name is replaced only if its id is given. Otherwise that table is returned.
    """
    scope, table, name = arranged.scope, arranged.table, checked_name(name, "a table")
    content = {
        "view": table.view,
        "filter": scope.filter,
        "unit": scope.unit,
        "witnesses": table.witnesses[::-1] if arranged.transposed else table.witnesses,
        "cells": [[cell._asdict() for cell in row] for row in arranged.cells()],
        "titles": [[line.title for line in lines] for lines in (arranged.rows, arranged.columns)],
        "second": arranged.second,
    }
    columns = {"language": scope.language, "seed": arranged.seed, "content": content}
    with workspace.database.writing() as connection:
        namesakes = saved.named(connection, scope.corpus, name)
        if not namesakes:
            return saved.add(
                connection, scope.corpus, name=name, owner=user.name if user.has_account else None, **columns
            )
        # Earlier releases let several tables share a name.
        wanted = replacing or (arranged.saved and arranged.saved.id)
        other = next((each for each in namesakes if each.id == wanted), namesakes[0])
        if saved.content(connection, other.id) == orjson.loads(orjson.dumps(content, default=list)):
            return other.id  # it was sent twice
        if other.id != replacing:
            return other
        if not may_change(other, user):
            raise ForbiddenError("Only its owner or an administrator may replace that table. Give yours another name.")
        saved.replace(connection, other.id, **columns)
        return other.id


def saved_table(workspace: Workspace, saved_id: int) -> SavedTable:
    with workspace.database.reading() as connection:
        for table in saved.find(connection, saved_id):
            return table
    raise _gone(saved_id)


def _gone(saved_id: int) -> NotFoundError:
    return NotFoundError(f"There is no saved table numbered {saved_id}. It may have been deleted.")


def load_table(workspace: Workspace, saved_id: int, at: int | None) -> ArrangedTable:
    """`at` is for the lines that are added to it."""
    entry = saved_table(workspace, saved_id)
    with workspace.database.reading() as connection:
        content = saved.content(connection, saved_id)
    if content is None:
        raise _gone(saved_id)
    scope = workspace.scope(entry.corpus, entry.language, content["filter"], content["unit"])
    at = revision_within(scope, at)
    cells = [[_restored(**cell) for cell in row] for row in content["cells"]]
    layout = Layout([row[0].text for row in cells], [cell.text for cell in cells[0]])
    corpus = subcorpus(workspace, scope._replace(filter=""), at)
    table = SeedTable(content["view"], layout, corpus, corpus.scorer, Layout(*content["witnesses"]))
    rows, columns = (
        [Line.of(side, head, title) for head, title in zip_longest(heads[1:], titles)]
        for side, heads, titles in zip("rc", layout, content.get("titles", [[], []]), strict=True)
    )
    stored = {(row[0].text, cells[0][column].text): cell for row in cells for column, cell in enumerate(row)}
    return ArrangedTable(scope, table, rows, columns, False, at, entry, stored, content.get("second", ""))


def _restored(others: list[str], support: list[str] | None, **fields: Any) -> Cell:
    return Cell(**fields, others=tuple(others), support=(support[0], support[1], support[2]) if support else None)


def saved_tables(workspace: Workspace) -> list[SavedTable]:
    with workspace.database.reading() as connection:
        return saved.find(connection)


def delete_saved_table(workspace: Workspace, saved_id: int, name: str, user: User) -> None:
    """The name must fit too, because a number can pass to another table when a backup is restored."""
    with workspace.database.writing() as connection:
        for table in saved.find(connection, saved_id):
            if not may_change(table, user):
                raise ForbiddenError("Only its owner or an administrator may delete that table.")
            if table.name != name:
                raise NotFoundError("The saved tables have changed since that page was shown. Look at them again.")
            saved.remove(connection, saved_id)
