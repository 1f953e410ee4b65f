"""Tables that are saved under a name."""

from typing import Any

from paradigmata.analogy.text import matching_form
from paradigmata.errors import ForbiddenError, NotFoundError
from paradigmata.paradigm.cells import Cell, Layout
from paradigmata.paradigm.table import SeedTable
from paradigmata.store import saved
from paradigmata.store.saved import SavedTable
from paradigmata.workspace.review.subcorpora import subcorpus
from paradigmata.workspace.tables.arranging import ArrangedTable
from paradigmata.workspace.workspace import ANONYMOUS, Scope, User, Workspace, checked_name


def may_change(table: SavedTable, user: User) -> bool:
    return user.is_admin or table.owner == user.name


def save_table(workspace: Workspace, arranged: ArrangedTable, name: str, user: User = ANONYMOUS) -> int:
    """Every cell is stored, so the table reopens as it was whatever becomes of the corpus or the solver."""
    scope, table, cells = arranged.scope, arranged.table, arranged.cells()
    content = {
        "view": table.view,
        "filter": scope.filter,
        "unit": scope.unit,
        "witnesses": table.witnesses[::-1] if arranged.transposed else table.witnesses,
        "cells": [[cell._asdict() for cell in row] for row in cells],
    }
    with workspace.database.writing() as connection:
        if arranged.saved and arranged.saved.name == matching_form(name):
            if not may_change(arranged.saved, user):
                raise ForbiddenError(
                    "Only its owner or an administrator may replace that table. Give your copy another name."
                )
            saved.replace(connection, arranged.saved.id, content)
            return arranged.saved.id
        return saved.add(
            connection,
            scope.corpus,
            name=checked_name(name, "a table"),
            language=scope.language,
            seed=arranged.seed,
            content=content,
            owner=user.name if user.has_account else None,
        )


def load_table(workspace: Workspace, saved_id: int) -> tuple[SavedTable, Scope, SeedTable, list[list[Cell]]]:
    with workspace.database.reading() as connection:
        entries = saved.find(connection, saved_id)
        content = saved.content(connection, saved_id)
    if not entries or content is None:
        raise NotFoundError(f"There is no saved table numbered {saved_id}. It may have been deleted.")
    [entry] = entries
    scope = workspace.scope(entry.corpus, entry.language, content["filter"], content["unit"])
    cells = [[_restored(**cell) for cell in row] for row in content["cells"]]
    layout = Layout([row[0].text for row in cells], [cell.text for cell in cells[0]])
    corpus = subcorpus(workspace, scope._replace(filter=""))
    table = SeedTable(content["view"], layout, corpus, corpus.scorer, Layout(*content["witnesses"]))
    return entry, scope, table, cells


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
