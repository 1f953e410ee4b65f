"""The JSON API for corpora, equations and tables."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from pydantic import BaseModel, Field

from paradigmata.analogy.text import Unit
from paradigmata.formats.contents import TableExport
from paradigmata.formats.writers.json import table_record
from paradigmata.paradigm.cells import Kind, View
from paradigmata.paradigm.corpus import Corpus
from paradigmata.web.dependencies import CurrentWorkspace
from paradigmata.web.rendering import Paging, as_json
from paradigmata.workspace import review
from paradigmata.workspace.arranging import MAX_CELLS
from paradigmata.workspace.subcorpora import subcorpus
from paradigmata.workspace.tables import TableRequest, open_table

router = APIRouter(tags=["Tables"])


class CorpusOut(BaseModel):
    name: str
    rows: int
    languages: dict[str, int] = Field(description="The number of distinct sentences in each.")
    credit: str


class CellOut(BaseModel):
    text: str
    kind: Kind
    confidence: float | None
    likely: bool
    others: list[str] = Field(description="Other sentences that fit the cell, best first.")
    support: list[str] | None = Field(description="A, B and C of an equation that gives a generated sentence.")
    verdict: str | None = Field(None, description="accepted, rejected or disputed, if it has been judged.")
    chosen: str | None = Field(None, description="The solution or correction that the verdict is for.")


class TableOut(BaseModel):
    seed: str
    view: View
    rows: list[list[CellOut]]
    measures: dict[str, int]
    paradigms: int
    more_rows: int
    more_columns: int
    height: int = Field(description="Of the whole table.")
    page: int
    pages: int = Field(description="Each page repeats the seed's row.")


class PagedTableRequest(TableRequest):
    page: int = Field(1, ge=1, description=f"A table of over {MAX_CELLS:,} cells comes in pages of rows.")


@router.get("/corpora")
def corpora(workspace: CurrentWorkspace) -> dict[str, list[CorpusOut]]:
    """The stored corpora."""
    found = workspace.corpora()
    return {"corpora": [CorpusOut(name=c.name, rows=c.size, languages=c.languages, credit=c.credit) for c in found]}


@router.get("/table", response_model=TableOut)
def table(workspace: CurrentWorkspace, request: Annotated[PagedTableRequest, Query()]) -> Response:
    """A seed's table, filled and scored."""
    arranged = open_table(workspace, request)
    (height, width), scope = arranged.shape, arranged.scope
    paging = Paging(request.page, max(1, MAX_CELLS // width), height - 1)
    cells = arranged.cells(paging.span)
    rulings = review.table_rulings(workspace, scope, cells)
    pages = {"height": height, "page": paging.number, "pages": max(1, -(-paging.total // paging.size))}
    return as_json(table_record(arranged.table, TableExport(cells, scope.language, "", rulings)) | pages)


def _subcorpus(
    workspace: CurrentWorkspace, corpus: str, language: str | None = None, filter: str = "", unit: Unit = "character"
) -> Corpus:
    return subcorpus(workspace, workspace.scope(corpus, language, filter, unit))


Subcorpus = Annotated[Corpus, Depends(_subcorpus)]


@router.get("/analogies")
def analogies(sentences: Subcorpus, seed: str = "") -> dict[str, list[tuple[str, str, str]]]:
    """Each b, c and d in the corpus such that seed : b :: c : d."""
    return {"analogies": sentences.analogies(seed)}


@router.get("/nearest")
def nearest(sentences: Subcorpus, seed: str = "") -> dict[str, list[str]]:
    """The sentences nearest to a seed that take part in an analogy."""
    return {"sentences": sentences.nearest_with_analogies(seed)}
