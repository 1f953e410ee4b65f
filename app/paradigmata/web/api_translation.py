"""The JSON API for translation."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from paradigmata.translation.batches import translate_lines
from paradigmata.web.dependencies import CurrentWorkspace
from paradigmata.workspace.translating import direction, translate_with

router = APIRouter(tags=["Translation"])


class BatchIn(BaseModel):
    corpus: str
    source: str
    target: str
    texts: list[str] = Field(max_length=1000)
    filter: str = ""
    limit: int = Field(1, ge=1, le=50)


@router.get("/translate")
def translate(
    workspace: CurrentWorkspace,
    corpus: str,
    text: str = "",
    source: str | None = None,
    target: str | None = None,
    filter: str = "",
    limit: Annotated[int, Query(ge=1, le=50)] = 5,
) -> dict[str, Any]:
    """Suggestions, best first, each with text, confidence, likely, method, cubes and derivation."""
    found = translate_with(workspace, direction(workspace, corpus, source, target, filter))(text, limit)
    return {"suggestions": [suggestion.as_record() for suggestion in found]}


@router.post("/translate")
def translate_batch(workspace: CurrentWorkspace, batch: BatchIn) -> dict[str, Any]:
    """A result for each text, with its suggestions or its error."""
    translate = translate_with(workspace, direction(workspace, batch.corpus, batch.source, batch.target, batch.filter))
    return {"results": [result.as_record() for result in translate_lines(translate, batch.texts, batch.limit)]}
