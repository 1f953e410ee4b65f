"""A table as an exercise."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from paradigmata.analogy.text import MAX_SYMBOLS
from paradigmata.web.dependencies import CurrentWorkspace
from paradigmata.web.rendering import render
from paradigmata.web.table_state import SheetState, TableState
from paradigmata.workspace.tables import practice

router = APIRouter()


class ExerciseState(SheetState):
    choosing: bool = False


class AnswerState(TableState):
    row: int
    column: int
    answer: str = Field("", max_length=MAX_SYMBOLS)


@router.get("/table/exercise")
def exercise(request: Request, workspace: CurrentWorkspace, state: Annotated[ExerciseState, Query()]) -> Response:
    view = practice.exercise(workspace, state, state.blanks, hides_unlikely=state.hide_unlikely)
    corpus = view.arranged.scope.corpus
    return render(request, "exercise.html", **view._asdict(), state=state.pinned_to(view.arranged), corpus=corpus)


@router.get("/table/exercise/check")
def check(request: Request, workspace: CurrentWorkspace, state: Annotated[AnswerState, Query()]) -> Response:
    checked = practice.check(workspace, state, (state.row, state.column), state.answer)
    return render(request, "parts/checked.html", **checked._asdict(), answer=state.answer.strip())
