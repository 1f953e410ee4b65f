"""The page of analogies between substrings, and its JSON twin."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from paradigmata.analogy.substrings import Substrings
from paradigmata.analogy.text import Unit
from paradigmata.errors import InputError
from paradigmata.web.rendering import render

router = APIRouter()
api = APIRouter(tags=["Strings"])
PAGE = 50


class SubstringSearch(BaseModel):
    text: str = ""
    unit: Unit = "character"
    strict: bool = Field(False, description="Ask for equal distances too.")
    min_length: int = Field(0, ge=0, le=2000)
    max_length: int = Field(0, ge=0, le=2000, description="0 sets no limit.")
    offset: int = Field(0, ge=0, le=10_000_000)
    limit: int = Field(1000, ge=1, le=100_000)

    def run(self, limit: int) -> tuple[Substrings, list[list[int]], bool]:
        """The text's substrings, a page of analogies among them, and whether more follow."""
        options = self.model_dump(include={"unit", "strict", "min_length"})
        found = Substrings(self.text, **options, max_length=self.max_length or None)
        skip = self.offset
        rows = []
        for batch in found.numbers(self.offset + limit + 1):
            rows += batch[skip:].tolist()
            skip = max(0, skip - len(batch))
        return found, rows[:limit], len(rows) > limit


@api.post("/substrings")
def substring_analogies(search: SubstringSearch) -> dict[str, Any]:
    """Analogies among the substrings of a text, shortest first. A place is a line, from 0, and a span."""
    found, rows, more = search.run(search.limit)
    listed = [{"terms": [found.terms[n] for n in row], "places": [found.places[n] for n in row]} for row in rows]
    return {"analogies": listed, "more": more}


@router.get("/substrings")
def substrings_page(request: Request, search: Annotated[SubstringSearch, Query()]) -> Response:
    if not search.text.strip():
        return render(request, "substrings.html", search=search, found=None, problem="")
    try:
        found, rows, more = search.run(PAGE)
    except InputError as error:
        return render(request, "substrings.html", 400, search=search, problem=str(error))
    return render(request, "substrings.html", search=search, found=found, rows=rows, more=more, problem="", size=PAGE)
