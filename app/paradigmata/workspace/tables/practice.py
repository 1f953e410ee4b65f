"""A table as an exercise on screen."""

from typing import NamedTuple

from paradigmata.errors import LimitError, NotFoundError
from paradigmata.formats.contents import LEFT_OUT, TableExport
from paradigmata.paradigm.cells import Layout
from paradigmata.paradigm.exercises import Mark, Place, deducible, mark_for
from paradigmata.workspace.review.cells import reviewed_export
from paradigmata.workspace.tables.arranging import ArrangedTable
from paradigmata.workspace.tables.exporting import export_of
from paradigmata.workspace.tables.opening import TableRequest, open_table
from paradigmata.workspace.workspace import Workspace

MOST_CELLS = 600


class Exercise(NamedTuple):
    arranged: ArrangedTable
    export: TableExport
    blanks: list[Place]


class Checked(NamedTuple):
    mark: Mark
    equation: tuple[str, str, str]
    text: str
    is_unconfirmed: bool
    language: str


def exercise(
    workspace: Workspace, request: TableRequest, chosen: list[Place] | None, *, hides_unlikely: bool
) -> Exercise:
    """If no blanks are chosen, they are the sentences that can be trusted and that follow from their heads."""
    arranged = open_table(workspace, request)
    if (size := len(arranged.rows) * len(arranged.columns)) > MOST_CELLS:
        raise LimitError(
            f"The table has {size:,} cells, and an exercise can have {MOST_CELLS}. Use the grown view, or a filter."
        )
    export = export_of(workspace, arranged, hides_unlikely=hides_unlikely)
    shown = export.shown
    inner = [
        (i, j) for i, row in enumerate(shown) for j, cell in enumerate(row) if i and j and cell.look not in LEFT_OUT
    ]
    if chosen is not None:
        return Exercise(arranged, export, [place for place in inner if place in chosen])

    def is_trusted(row: int, column: int) -> bool:
        look = shown[row][column].look
        return look in ("attested", "accepted") or (look == "generated" and export.cells[row][column].likely)

    answers = {(i, j): shown[i][j].text for i, j in inner if is_trusted(i, j) and is_trusted(i, 0) and is_trusted(0, j)}
    heads = Layout([row[0].text for row in shown], [cell.text for cell in shown[0]])
    return Exercise(arranged, export, deducible(heads, answers, arranged.scope.unit))


def check(workspace: Workspace, request: TableRequest, place: Place, answer: str) -> Checked:
    arranged = open_table(workspace, request)
    row, column = place
    if not (0 < row <= len(arranged.rows) and 0 < column <= len(arranged.columns)):
        raise NotFoundError("That cell is no longer in the table. Reload the page.")
    export = reviewed_export(workspace, arranged.scope, arranged.cells(slice(row - 1, row), slice(column - 1, column)))
    (a, b), (c, d) = export.shown
    equation, cell = (a.text, b.text, c.text), export.cells[1][1]
    right = [d.text, *(cell.others if d.look == "attested" else ())]
    mark = mark_for(answer, right, equation, arranged.scope.unit)
    return Checked(mark, equation, d.text, d.look not in ("attested", "accepted"), arranged.scope.language)
