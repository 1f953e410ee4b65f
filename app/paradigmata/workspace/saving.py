"""Tables that are saved under a name."""

from typing import Any

from paradigmata.analogy.text import matching_form
from paradigmata.errors import NotFoundError
from paradigmata.paradigm.cells import Cell, Layout
from paradigmata.paradigm.table import Table
from paradigmata.store import saved
from paradigmata.store.saved import SavedTable
from paradigmata.workspace.arranging import ArrangedTable
from paradigmata.workspace.subcorpora import subcorpus
from paradigmata.workspace.workspace import Scope, Workspace, checked_name


def save_table(workspace: Workspace, arranged: ArrangedTable, name: str) -> int:
    """Every cell is stored, so the table reopens as it was whatever becomes of the corpus or the solver."""
    scope, table, cells = arranged.scope, arranged.table, arranged.cells()
    content: dict[str, Any] = {"view": table.view, "filter": scope.filter, "unit": scope.unit}
    content["witnesses"] = table.witnesses[::-1] if arranged.transposed else table.witnesses
    content["cells"] = [[cell._asdict() for cell in row] for row in cells]
    with workspace.database.writing() as connection:
        if arranged.saved and arranged.saved.name == matching_form(name):
            saved.replace(connection, arranged.saved.id, content)
            return arranged.saved.id
        return saved.add(
            connection, scope.corpus.id, checked_name(name, "a table"), scope.language, cells[0][0].text, content
        )


def load_table(workspace: Workspace, saved_id: int) -> tuple[SavedTable, Scope, Table, list[list[Cell]]]:
    with workspace.database.reading() as connection:
        entries = saved.find(connection, saved_id)
        if not entries:
            raise NotFoundError(f"There is no saved table numbered {saved_id}. It may have been deleted.")
        content = saved.content(connection, saved_id)
    scope = workspace.scope(entries[0].corpus, entries[0].language, content["filter"], content["unit"])
    cells = [[_restored(**cell) for cell in row] for row in content["cells"]]
    layout = Layout([row[0].text for row in cells], [cell.text for cell in cells[0]])
    corpus = subcorpus(workspace, scope).whole
    return (
        entries[0],
        scope,
        Table(content["view"], layout, corpus, corpus.language_model, Layout(*content["witnesses"])),
        cells,
    )


def _restored(others: list[str], support: list[str] | None, **fields: Any) -> Cell:
    return Cell(**fields, others=tuple(others), support=(support[0], support[1], support[2]) if support else None)


def saved_tables(workspace: Workspace) -> list[SavedTable]:
    with workspace.database.reading() as connection:
        return saved.find(connection)


def delete_saved_table(workspace: Workspace, saved_id: int) -> None:
    with workspace.database.writing() as connection:
        saved.remove(connection, saved_id)
