"""A lemma's paradigm, the grid of a whole lexicon, and the panel of one cell."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from paradigmata.lexicon.classes import InflectionClass
from paradigmata.lexicon.drafts import Analogy
from paradigmata.lexicon.facts import NO_FORM
from paradigmata.lexicon.layout import Paradigm, in_order, stem_of
from paradigmata.lexicon.lexicon import Lexicon, merged
from paradigmata.lexicon.questions import Hole
from paradigmata.paradigm.cells import Cell
from paradigmata.store.items import Item
from paradigmata.workspace.paging import Paging
from paradigmata.workspace.review.cells import CellReview, cell_review
from paradigmata.workspace.review.lexicons import lexicon_of
from paradigmata.workspace.review.reviewed import reviewed_corpus
from paradigmata.workspace.workspace import Scope, Workspace

LEMMAS, COLUMNS = 40, 12  # on a page of the grid
MOST_SUSPECTS = 200


class ShownForm(NamedTuple):
    lemma: str
    label: str
    cell: Cell  # where the lemma has no such form, its text is a dash
    item: Item
    review: CellReview | None
    expected: str  # what its class would have, if it may be a typing error


class ParadigmPage(NamedTuple):
    paradigm: Paradigm
    forms: dict[str, ShownForm]  # by label
    is_listed: bool
    word_classes: list[str]


class GridRow(NamedTuple):
    lemma: str
    stem: str
    forms: list[ShownForm | None]  # None where the lemma does not have the cell


class GridPage(NamedTuple):
    size: int  # in forms
    lemma_count: int
    word_classes: list[str]
    word_class: str
    labels: list[str]
    groups: list[tuple[int | None, InflectionClass, list[GridRow]]]  # each class with its number, if it is one
    rows: Paging
    columns: Paging


class FormPanel(NamedTuple):
    form: ShownForm
    cells: list[Cell]
    analogies: list[Analogy]


def shown_forms(
    workspace: Workspace, scope: Scope, lexicon: Lexicon, cells: dict[Hole, Cell], reviewer: str
) -> dict[Hole, ShownForm]:
    standings = reviewed_corpus(workspace, scope.corpus).standings
    expected = {(lemma, label): cell.text for (lemma, _, label), cell in lexicon.suspects(cells).items()}
    shown = {}
    for (lemma, label), given in cells.items():
        cell = given if given.text else Cell(NO_FORM, "attested")
        if cell.confidence == 0:  # nothing speaks for it, so it is not offered
            cell = Cell("?", "generated", 0)
        texts = (cell.text, *cell.others) if cell.kind == "generated" else (cell.text,)
        items = [Item.of_form(scope.language, lemma, text, label) for text in texts]
        review = cell_review(standings, items, reviewer)
        # A form that a reviewer has confirmed is no longer in doubt.
        doubt = "" if review else expected.get((lemma, label), "")
        shown[lemma, label] = ShownForm(lemma, label, cell, items[0], review, doubt)
    return shown


def paradigm_page(workspace: Workspace, scope: Scope, lemma: str, word_class: str, reviewer: str) -> ParadigmPage:
    lexicon = lexicon_of(workspace, scope)
    paradigm = lexicon.paradigm(lemma, word_class or None)
    cells = {(paradigm.lemma, label): cell for label, cell in paradigm.cells.items()}
    forms = {label: form for (_, label), form in shown_forms(workspace, scope, lexicon, cells, reviewer).items()}
    return ParadigmPage(paradigm, forms, lemma in lexicon, list(lexicon.word_classes))


def grid_page(
    workspace: Workspace, scope: Scope, word_class: str, page: int, column_page: int, reviewer: str
) -> GridPage:
    lexicon = lexicon_of(workspace, scope)
    word_class = word_class or next(iter(lexicon.word_classes), "")
    labels = in_order(lexicon.labels_in(word_class))
    classes = lexicon.classes(word_class)
    classed = {*each.lemmas for each in classes}
    rest = InflectionClass([lemma for lemma in lexicon.lemmas_in(word_class) if lemma not in classed], [])
    every = [(number, lemma) for number, each in enumerate([*classes, rest]) for lemma in each.lemmas]
    rows, columns = Paging.within(page, LEMMAS, len(every)), Paging.within(column_page, COLUMNS, len(labels))
    labels, own = labels[columns.span], {lemma: set(lexicon.labels_of(lemma)) for _, lemma in every[rows.span]}
    holes = [(lemma, label) for lemma in own for label in labels if label in own[lemma]]
    cells = dict(zip(holes, map(merged, lexicon.inflect_many(holes)), strict=True))
    forms = shown_forms(workspace, scope, lexicon, cells, reviewer)

    def row_of(lemma: str) -> GridRow:
        found = [forms.get((lemma, label)) for label in labels]
        return GridRow(lemma, stem_of(lemma, [each.cell.text for each in found if each]), found)

    groups = [
        (number + 1 if number < len(classes) else None, [*classes, rest][number], [row_of(lemma) for _, lemma in some])
        for number, some in groupby(every[rows.span], key=lambda each: each[0])
    ]
    return GridPage(
        len(lexicon), len(lexicon.lemmas), list(lexicon.word_classes), word_class, labels, groups, rows, columns
    )


def suspect_forms(workspace: Workspace, scope: Scope, reviewer: str) -> list[ShownForm]:
    lexicon = lexicon_of(workspace, scope)
    holes = [(lemma, label) for lemma, _, label in lexicon.suspects()][:MOST_SUSPECTS]
    cells = dict(zip(holes, map(merged, lexicon.inflect_many(holes)), strict=True))
    return [form for form in shown_forms(workspace, scope, lexicon, cells, reviewer).values() if form.expected]


def form_panel(workspace: Workspace, scope: Scope, lemma: str, features: str, text: str, reviewer: str) -> FormPanel:
    """For the text that the page shows, which verdicts since then may have put out of first place."""
    lexicon = lexicon_of(workspace, scope)
    cells, label = lexicon.inflect(lemma, features), lexicon.label_for(features)
    shown = next((cell for cell in cells if cell.text == text), cells[0])
    [form] = shown_forms(workspace, scope, lexicon, {(lemma, label): shown}, reviewer).values()
    return FormPanel(form, cells, lexicon.analogies(lemma, label, form.expected or shown.text))


def form_records(
    lexicon: Lexicon, lemma: str, label: str, cells: Sequence[Cell], *, explained: bool
) -> list[dict[str, Any]]:
    records = [
        {"text": cell.text, "kind": cell.kind, "confidence": cell.confidence, "likely": cell.likely} for cell in cells
    ]
    if not explained:
        return records
    return [
        record | {"analogies": [each._asdict() for each in lexicon.analogies(lemma, label, cell.text)]}
        for record, cell in zip(records, cells, strict=True)
    ]


def paradigm_record(lexicon: Lexicon, lemma: str, word_class: str) -> dict[str, Any]:
    paradigm = lexicon.paradigm(lemma, word_class or None)
    found = lexicon.inflect_many((lemma, label) for label in paradigm.cells)
    return {
        "lemma": paradigm.lemma,
        "stem": paradigm.stem,
        "row_labels": paradigm.row_labels,
        "column_labels": paradigm.column_labels,
        "features": paradigm.labels,
        "forms": {
            label: form_records(lexicon, lemma, label, cells, explained=False)
            for label, cells in zip(paradigm.cells, found, strict=True)
        },
    }
