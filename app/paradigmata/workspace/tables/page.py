"""A table as a page, a cell's panel, JSON or a file. Each function here answers one request."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from paradigmata.corpus.search import QUICK
from paradigmata.formats.contents import Measures, TableExport
from paradigmata.formats.registry import TABLE_WRITERS, writer_for
from paradigmata.formats.writers.json import table_record
from paradigmata.paradigm.cells import Cell
from paradigmata.paradigm.table import Explanation
from paradigmata.scoring.trial import are_sentences
from paradigmata.store.items import Item
from paradigmata.store.verdicts import Verdict
from paradigmata.workspace.paging import Paging
from paradigmata.workspace.review import queue
from paradigmata.workspace.review.cells import (
    CellReview,
    as_shown,
    cell_review,
    correction_chain,
    reviewed_export,
    table_reviews,
)
from paradigmata.workspace.review.reviewed import reviewed_corpus
from paradigmata.workspace.review.subcorpora import subcorpus
from paradigmata.workspace.tables.arranging import MAX_CELLS, ArrangedTable
from paradigmata.workspace.tables.occurrences import Occurrences, occurrences
from paradigmata.workspace.tables.opening import TableRequest, open_table
from paradigmata.workspace.tables.saving import may_change, save_table
from paradigmata.workspace.tables.seeds import rich_seeds
from paradigmata.workspace.workspace import User, Workspace

PAGE = (48, 16)  # rows and columns
GROWN_PAGE = (400, 64)  # a grown table is as large as the user made it, and new lines must not land out of sight


class TablePage(NamedTuple):
    arranged: ArrangedTable
    cells: list[list[Cell]]
    rows: Paging
    columns: Paging
    reviews: dict[str, CellReview]  # by the cell's text
    measures: Measures
    may_replace: bool  # the saved table that it is


class EmptyTable(NamedTuple):
    """What to try next."""

    arranged: ArrangedTable
    size: int  # of the subcorpus
    unfiltered: int  # the seed's analogies without the filter
    seeds: list[str]
    are_near: bool
    has_sentences: bool  # so that its words may give more


class CellPanel(NamedTuple):
    arranged: ArrangedTable
    explanation: Explanation
    equation: tuple[str, str, str] | None  # of the seed, for an inner cell
    review: CellReview | None
    verdicts: list[Verdict]
    occurrences: Occurrences | None  # of a word, in the sentences of the reference


def table_page(
    workspace: Workspace, request: TableRequest, user: User, row_page: int, column_page: int
) -> TablePage | EmptyTable:
    arranged = open_table(workspace, request)
    if arranged.table.shape == (1, 1):
        return _empty_table(workspace, arranged)
    most_rows, most_columns = GROWN_PAGE if arranged.table.view == "grown" else PAGE
    rows = Paging.within(row_page, most_rows, len(arranged.rows))
    columns = Paging.within(column_page, most_columns, len(arranged.columns))
    cells = arranged.cells(rows.span, columns.span)
    corpus, language, _, _ = arranged.scope
    reviews = table_reviews(workspace, corpus, language, cells, user.name)
    measures = TableExport(cells, language, judged=as_shown(reviews)).measures
    may_replace = arranged.saved is not None and may_change(arranged.saved, user)
    return TablePage(arranged, cells, rows, columns, reviews, measures, may_replace)


def _empty_table(workspace: Workspace, arranged: ArrangedTable) -> EmptyTable:
    corpus = subcorpus(workspace, arranged.scope)
    unfiltered = len(corpus.whole.analogy_numbers(arranged.seed, QUICK)) if arranged.scope.filter else 0
    near = corpus.nearest_with_analogies(arranged.seed)
    return EmptyTable(
        arranged,
        len(corpus),
        unfiltered,
        near or rich_seeds(workspace, arranged.scope),
        bool(near),
        are_sentences(corpus.sentences),
    )


def cell_panel(workspace: Workspace, request: TableRequest, user: User, row_key: str, column_key: str) -> CellPanel:
    arranged = open_table(workspace, request)
    row, column = arranged.place(row_key, column_key)
    explanation = arranged.table.explain(row, column)
    if arranged.stored_cells:
        explanation = explanation._replace(cell=arranged.stored_cells[row][column])
    row_heads, column_heads = arranged.table.layout
    equation = (arranged.seed, column_heads[column], row_heads[row]) if row and column else None
    standings = reviewed_corpus(workspace, arranged.scope.corpus).standings
    solutions = [Item(arranged.scope.language, text) for text in (explanation.cell.text, *explanation.cell.others)]
    judged = [standings.of(item) for solution in solutions for item in correction_chain(standings, solution)]
    verdicts = {each.id: each for standing in judged for each in (*standing.verdicts, *standing.corrections_to_it)}
    review = cell_review(standings, solutions, user.name)
    found = occurrences(workspace, arranged.scope, explanation.cell.text)
    return CellPanel(arranged, explanation, equation, review, list(verdicts.values()), found)


def table_as_json(workspace: Workspace, request: TableRequest, page: int) -> dict[str, Any]:
    arranged = open_table(workspace, request)
    height, width = arranged.shape
    paging = Paging(page, max(1, MAX_CELLS // width), len(arranged.rows))
    export = reviewed_export(workspace, arranged.scope, arranged.cells(paging.span))
    return table_record(arranged.table, export) | {"height": height, "page": paging.number, "pages": paging.pages}


def table_as_file(workspace: Workspace, request: TableRequest, format: str) -> tuple[str, Iterator[bytes]]:
    """A name for the file, and its pieces."""
    write = writer_for(format, TABLE_WRITERS)
    arranged = open_table(workspace, request)
    title = arranged.saved.name if arranged.saved else arranged.seed
    return title, write(reviewed_export(workspace, arranged.scope, arranged.cells(), title))


def save(workspace: Workspace, request: TableRequest, name: str, user: User) -> int:
    return save_table(workspace, open_table(workspace, request), name, user)


def send_to_queue(workspace: Workspace, request: TableRequest) -> tuple[ArrangedTable, int]:
    """Also gives how many sentences were new to the queue."""
    arranged = open_table(workspace, request)
    entries = queue.cells_to_queue(arranged.scope.language, [*row for row in arranged.cells()])
    return arranged, queue.enqueue(workspace, arranged.scope.corpus, entries)
