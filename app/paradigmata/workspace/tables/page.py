"""A table as a page, and a cell's panel. Each function here answers one request."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from paradigmata.formats.contents import Measures, TableExport, Titles
from paradigmata.paradigm.cells import Cell
from paradigmata.paradigm.table import Explanation
from paradigmata.runtime.jobs import Job
from paradigmata.scoring.trial import are_sentences
from paradigmata.store.items import Item
from paradigmata.store.verdicts import Verdict
from paradigmata.workspace.paging import Paging
from paradigmata.workspace.review import queue
from paradigmata.workspace.review.cells import CellReview, as_shown, cell_review, correction_chain, table_reviews
from paradigmata.workspace.review.reviewed import reviewed_corpus
from paradigmata.workspace.review.subcorpora import subcorpus
from paradigmata.workspace.tables.arranging import ArrangedTable
from paradigmata.workspace.tables.bilingual import Translation, translations
from paradigmata.workspace.tables.exporting import export_of
from paradigmata.workspace.tables.occurrences import Occurrences, occurrences
from paradigmata.workspace.tables.opening import TableRequest, open_table
from paradigmata.workspace.tables.seeds import rich_seeds
from paradigmata.workspace.translating.page import learning
from paradigmata.workspace.translating.translators import Direction
from paradigmata.workspace.workspace import Scope, User, Workspace

SAMPLE = (4, 3)  # rows and columns on the start page
PAGE = (48, 16)  # rows and columns
GROWN_PAGE = (400, 64)  # a grown table is as large as the user made it, and new lines must not land out of sight


class TablePage(NamedTuple):
    arranged: ArrangedTable
    cells: list[list[Cell]]
    rows: Paging
    columns: Paging
    reviews: dict[str, CellReview]  # by the cell's text
    measures: Measures
    titles: Titles
    translations: dict[str, Translation]  # the stored ones; the page asks for the others when it has been shown
    better_seeds: list[str]  # if this one has no analogy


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


class Sample(NamedTuple):
    scope: Scope
    export: TableExport


def sample_of(workspace: Workspace, request: TableRequest) -> Sample:
    """A corner of the table, from the lines that have most to show: attested cells, and some likely ones."""
    arranged = open_table(workspace, request)
    cells = arranged.cells()
    worth = np.array([[(cell.kind == "attested") + 1.1 * cell.likely for cell in row] for row in cells])
    columns = np.sort(np.argsort(-worth.sum(axis=0)[1:], kind="stable")[: SAMPLE[1]])
    rows = np.sort(np.argsort(-worth[1:, [0, *columns + 1]].sum(axis=1), kind="stable")[: SAMPLE[0]])
    corner = replace(arranged, rows=[arranged.rows[n] for n in rows], columns=[arranged.columns[n] for n in columns])
    return Sample(arranged.scope, export_of(workspace, corner))


def table_page(
    workspace: Workspace, request: TableRequest, user: User, row_page: int, column_page: int
) -> TablePage | EmptyTable:
    arranged = open_table(workspace, request)
    if arranged.table.shape == arranged.shape == (1, 1):
        return _empty_table(workspace, arranged)
    most_rows, most_columns = GROWN_PAGE if arranged.table.view == "grown" else PAGE
    rows = Paging.within(row_page, most_rows, len(arranged.rows))
    columns = Paging.within(column_page, most_columns, len(arranged.columns))
    cells = arranged.cells(rows.span, columns.span)
    corpus, language, _, _ = arranged.scope
    reviews = table_reviews(workspace, corpus, language, cells, user.name)
    export = TableExport(cells, language, judged=as_shown(reviews))
    way, stored = Direction(corpus, language, arranged.second), {}
    if arranged.second and way.key in workspace.cache:
        texts = [text for row in export.shown for _, text in row]
        stored = translations(workspace, way, texts, user.name, stored_only=True)
    better_seeds = [] if arranged.table.has_analogies else _better_seeds(workspace, arranged)[0]
    titles = arranged.titles(rows.span, columns.span)
    return TablePage(arranged, cells, rows, columns, reviews, export.measures, titles, stored, better_seeds)


def _better_seeds(workspace: Workspace, arranged: ArrangedTable) -> tuple[list[str], bool]:
    """Also says whether they are near this one."""
    corpus = subcorpus(workspace, arranged.scope)
    is_foreign = arranged.shape == (1, 1) and not corpus.language_model.knows_a_word_of(arranged.seed)
    near = [] if is_foreign else corpus.nearest_with_analogies(arranged.seed)
    return near or rich_seeds(workspace, arranged.scope), bool(near)


def _empty_table(workspace: Workspace, arranged: ArrangedTable) -> EmptyTable:
    corpus = subcorpus(workspace, arranged.scope)
    unfiltered = len(corpus.whole.analogy_numbers(arranged.seed, exact=False)) if arranged.scope.filter else 0
    seeds, are_near = _better_seeds(workspace, arranged)
    return EmptyTable(arranged, len(corpus), unfiltered, seeds, are_near, are_sentences(corpus.sentences))


def cell_panel(workspace: Workspace, request: TableRequest, user: User, row_key: str, column_key: str) -> CellPanel:
    arranged = open_table(workspace, request)
    part = arranged.crossing(row_key, column_key)
    (*above, row_head), (*before, column_head) = part.layout
    explanation = part.explain(len(above), len(before))
    explanation = explanation._replace(cell=arranged.stored_cells.get((row_head, column_head), explanation.cell))
    equation = (arranged.seed, column_head, row_head) if above and before else None
    standings = reviewed_corpus(workspace, arranged.scope.corpus).standings
    solutions = [Item(arranged.scope.language, text) for text in (explanation.cell.text, *explanation.cell.others)]
    judged = [standings.of(item) for solution in solutions for item in correction_chain(standings, solution)]
    verdicts = {each.id: each for standing in judged for each in (*standing.verdicts, *standing.corrections_to_it)}
    review = cell_review(standings, solutions, user.name)
    found = occurrences(workspace, arranged.scope, explanation.cell.text)
    return CellPanel(arranged, explanation, equation, review, list(verdicts.values()), found)


def second_lines(workspace: Workspace, way: Direction, texts: list[str], reviewer: str) -> dict[str, Translation] | Job:
    """The translations or, while the translator is still being learnt, the job that learns it."""
    return learning(workspace, way) or translations(workspace, way, texts, reviewer)


def send_to_queue(workspace: Workspace, request: TableRequest) -> tuple[ArrangedTable, int]:
    """Also gives how many sentences were new to the queue."""
    arranged = open_table(workspace, request)
    entries = queue.cells_to_queue(arranged.scope.language, [*row for row in arranged.cells()])
    return arranged, queue.enqueue(workspace, arranged.scope.corpus, entries)
