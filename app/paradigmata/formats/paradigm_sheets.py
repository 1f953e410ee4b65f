"""Tables with a row for each lemma and a column for each cell, read as a list of labelled forms."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from paradigmata.errors import InputError
from paradigmata.formats.columns import SAMPLE_LINES
from paradigmata.formats.languages import is_major
from paradigmata.formats.roles import COUNT, CREDIT, FEATURES, LEMMA, NOTES, UNSETTLED
from paradigmata.formats.sheets import Line, Sheet
from paradigmata.formats.titles import common_role, language_of
from paradigmata.lexicon.labels import connected

GUESSED = " (?)"  # ends a generated form in an export. Read again, that form is a hole.
TITLES = ["lemma", "form", "features", "notes"]
ROLES = frozendict({0: LEMMA, 1: UNSETTLED, 2: FEATURES, 3: NOTES})
TITLE_LINES = 5  # how many lines may stand above the header

_BETWEEN_FORMS = re.compile(r"\s*[/,;\n]\s*")
_WORD_CLASS = re.compile(r"pos|upos|part of speech|word class|category", re.IGNORECASE)
_ABOUT = re.compile(
    r"(gloss|meaning|translation|definition|comment|remark|id|no|class|source|speaker)(e?s)?", re.IGNORECASE
)
_NUMBER = re.compile("sg|pl|du", re.IGNORECASE)  # these are languages' tags too


class _Columns(NamedTuple):
    header: Line
    lemma: int
    word_class: list[int]  # one or none
    cells: list[int]
    notes: list[int]


def as_labelled_forms(sheet: Sheet, *, is_asked_for: bool) -> Sheet | None:
    """Unless it is asked for, only a table whose columns plainly hold forms of one column's words is read so."""
    if sheet.roles or not sheet.may_have_header:
        return None
    filled = (line for line in sheet.lines() if any(cell.strip() for cell in line.cells))
    sample = [Line(line.number, [cell.strip() for cell in line.cells]) for line in islice(filled, SAMPLE_LINES)]
    widths = [sum(map(bool, line.cells)) for line in sample[:TITLE_LINES]]
    if max(widths, default=0) < 2:
        if is_asked_for:
            raise InputError(f"{sheet.name} has only one column. A lexicon needs lemmas, forms and their labels.")
        return None
    header, *rows = sample[next(place for place, width in enumerate(widths) if width > 1) :]
    if FEATURES in map(common_role, header.cells):
        return None
    if is_asked_for and _has_a_form_to_a_row([header, *rows]):
        return replace(sheet, titles=TITLES[:3], roles=ROLES, may_have_header=False)
    columns = _columns(header, rows)
    if not is_asked_for and not _is_plainly_paradigms(columns, rows):
        return None
    if not columns.cells:
        raise InputError(f"{sheet.name} has no column of forms. Give each such column a title, such as “plural”.")
    labels = ", ".join(header.cells[place] for place in columns.cells[:8]) + ", …" * (len(columns.cells) > 8)
    note = f"each row was read as a lemma with its forms under these labels: {labels}."
    groups = connected({frozenset(_filled(line, columns)) for line in sheet.lines() if line.number > header.number})
    return replace(
        sheet,
        lines=lambda: _forms(sheet, columns, groups),
        titles=TITLES,
        roles=ROLES,
        notes=[*sheet.notes, note],
        may_have_header=False,
        workbook="",
    )


def _at(line: Line, place: int) -> str:
    return line.cells[place].strip() if place < len(line.cells) else ""


def _filled(line: Line, columns: _Columns) -> list[int]:
    return [place for place in columns.cells if _at(line, place)]


def _has_a_form_to_a_row(lines: Sequence[Line]) -> bool:
    """Its third column then holds labels, which come again and are unlike the lemmas."""
    labels = [_at(line, 2) for line in lines]
    has_three = not any(any(line.cells[3:]) for line in lines) and all(labels)
    return has_three and not _resembles(lines, 0, 2) and (len(set(labels)) < len(labels) or _resembles(lines[:1], 0, 1))


def _resembles(rows: Sequence[Line], lemma: int, place: int) -> bool:
    """Whether most of a column's cells have half the letters of their lemmas."""
    pairs = [(_at(line, lemma).lower(), _at(line, place).lower()) for line in rows if _at(line, place)]
    alike = [2 * LCSseq.similarity(own, form) > len(own) and len(form) < 3 * len(own) + 15 for own, form in pairs]
    return bool(pairs) and 3 * sum(alike) >= 2 * len(alike)


def _columns(header: Line, rows: Sequence[Line]) -> _Columns:
    titled = [place for place, title in enumerate(header.cells) if title]
    named = [place for place in titled if common_role(header.cells[place]) == LEMMA]
    lemma = (named or [place for place, title in enumerate(header.cells) if not _ABOUT.fullmatch(title)] or [0])[0]
    word_class = [place for place in titled if _WORD_CLASS.fullmatch(header.cells[place])][:1]
    others = [place for place in titled if place not in (lemma, *word_class)]

    def is_about_the_lemma(place: int) -> bool:
        title = header.cells[place]
        is_language = (
            is_major(language_of(title)) and not _NUMBER.fullmatch(title) and not _resembles(rows, lemma, place)
        )
        return is_language or bool(_ABOUT.fullmatch(title)) or common_role(title) in (NOTES, CREDIT, COUNT)

    notes = list(filter(is_about_the_lemma, others))
    return _Columns(header, lemma, word_class, [place for place in others if place not in notes], notes)


def _is_plainly_paradigms(columns: _Columns, rows: Sequence[Line]) -> bool:
    """Word lists of related languages look much the same, and so do a text and its revisions. Their titles tell."""
    titles = [columns.header.cells[place] for place in columns.cells]
    own_title = columns.header.cells[columns.lemma]
    if any(
        common_role(title) == UNSETTLED or (is_major(language_of(title)) and not _NUMBER.fullmatch(title))
        for title in titles
    ):
        return False
    alike = sum(_resembles(rows, columns.lemma, place) for place in columns.cells)
    if common_role(own_title) == LEMMA:
        return 2 * alike >= len(titles) > 0
    has_titles = not any(_resembles([columns.header], columns.lemma, place) for place in columns.cells)
    are_words = all(_at(line, columns.lemma).count(" ") < 2 for line in rows)
    names_languages = sum(bool(language_of(title)) and len(title) > 3 for title in (own_title, *titles)) > 1
    return has_titles and are_words and not names_languages and len(rows) > 2 and alike >= max(2, len(titles) * 0.75)


def _forms(sheet: Sheet, columns: _Columns, groups: dict[int, int]) -> Iterator[Line]:
    """A blank is a hole, unless its column is never filled beside those that the row fills: a verb has no dative."""
    header = columns.header
    for line in sheet.lines():
        if line.number == header.number or not (line.problem or any(cell.strip() for cell in line.cells)):
            continue
        lemma, filled = _at(line, columns.lemma), _filled(line, columns)
        if problem := line.problem or _problem(line, columns):
            yield Line(line.number, [], problem)
            continue
        own_groups = {groups[place] for place in filled}
        notes = "; ".join(filter(None, (_at(line, place) for place in columns.notes)))
        for place in columns.cells:
            if not filled or place not in groups or groups[place] in own_groups:
                label = ";".join(filter(None, [*(_at(line, each) for each in columns.word_class), header.cells[place]]))
                forms = _BETWEEN_FORMS.split(_at(line, place))
                known = [form for form in forms if form.strip("?") and not form.endswith(GUESSED)]
                yield from (Line(line.number, [lemma, form, label, notes]) for form in known or [""])


def _problem(line: Line, columns: _Columns) -> str:
    if line.number < columns.header.number:
        return "above the header"
    if not _at(line, columns.lemma):
        return "it has no lemma"
    is_untitled = (
        cell.strip() and place != columns.lemma and not _at(columns.header, place)
        for place, cell in enumerate(line.cells)
    )
    return "it has a form under no title: a form may hold a separator" * any(is_untitled)
