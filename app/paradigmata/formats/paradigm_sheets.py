"""Tables with a row for each lemma and a column for each cell, read as a list of labelled forms."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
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
from paradigmata.lexicon.facts import forms_in
from paradigmata.lexicon.labels import connected

GUESSED = " (?)"  # ends a generated form in an export. Read again, that form is a hole.
TITLES = ["lemma", "form", "features", "notes"]
ROLES = frozendict({0: LEMMA, 1: UNSETTLED, 2: FEATURES, 3: NOTES})
TITLE_LINES = 5  # how many lines may stand above the header

_WORD_CLASS = re.compile(r"pos|upos|part of speech|word class|category", re.IGNORECASE)
_ABOUT = re.compile(
    r"(gloss|meaning|translation|definition|comment|remark|id|no|class|source|speaker|gender|date|page|example|audio"
    r"|pronunciation|ipa|phonetic|transcription|cognate|etymology)(e?s)?",
    re.IGNORECASE,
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
    header, rows, first_title = *_with_subtitles(header, rows), header.number
    columns = _columns(header, rows)
    if not is_asked_for and not _is_plainly_paradigms(columns, rows):
        return None
    if not columns.cells:
        raise InputError(f"{sheet.name} has no column of forms. Give each such column a title, such as “plural”.")
    [(title, count)] = Counter(header.cells[place] for place in columns.cells).most_common(1)
    if count > 1:
        raise InputError(f"{sheet.name} has {count} columns titled “{title}”. Give each cell a title of its own.")
    labels = ", ".join(header.cells[place] for place in columns.cells[:8]) + ", …" * (len(columns.cells) > 8)
    note = f"each row was read as a lemma with its forms under these labels: {labels}."
    body = [line for line in sheet.lines() if line.number > header.number]
    groups = connected({frozenset(_filled(line, columns)) for line in body})
    by_class: defaultdict[str, set[int]] = defaultdict(set)
    for line in body:
        by_class[_class_of(line, columns)].update(_filled(line, columns))
    lemmas = Counter((_at(line, columns.lemma), _class_of(line, columns)) for line in body)
    repeated = [lemma for (lemma, _), count in lemmas.items() if lemma and count > 1]
    joined = f"rows with the same lemma, such as “{''.join(repeated[:1])}”, were taken for one word."
    titled = range(first_title, header.number + 1)
    return replace(
        sheet,
        lines=lambda: _forms((line for line in sheet.lines() if line.number not in titled), columns, groups, by_class),
        titles=TITLES,
        roles=ROLES,
        notes=[*sheet.notes, note, *[joined] * bool(repeated)],
        may_have_header=False,
        workbook="",
    )


def _with_subtitles(header: Line, rows: list[Line]) -> tuple[Line, list[Line]]:
    """A title may span columns that a second row names, as "Present" does over "sg" and "pl"."""
    below = rows[0].cells if rows else []
    if not below or below[0] or not any(cell and not _at(header, place) for place, cell in enumerate(below)):
        return header, rows
    spanning = [next(filter(None, header.cells[place::-1]), "") for place in range(len(below))]
    titles = [
        f"{upper} {lower}" if lower else _at(header, n)
        for n, (upper, lower) in enumerate(zip(spanning, below, strict=True))
    ]
    return Line(rows[0].number, titles), rows[1:]


def _class_of(line: Line, columns: _Columns) -> str:
    return "".join(_at(line, place) for place in columns.word_class)


def _names_a_language(title: str) -> bool:
    return is_major(language_of(title)) and not _NUMBER.fullmatch(title)


def _at(line: Line, place: int) -> str:
    return line.cells[place].strip() if place < len(line.cells) else ""


def _filled(line: Line, columns: _Columns) -> list[int]:
    return [place for place in columns.cells if _at(line, place)]


def _has_a_form_to_a_row(lines: Sequence[Line]) -> bool:
    """Its third column then holds labels, which come again and are unlike the lemmas."""
    labels = [_at(line, 2) for line in lines]
    has_three = not any(any(line.cells[3:]) for line in lines) and all(labels)
    return has_three and not _resembles(lines, 0, 2) and (len(set(labels)) < len(labels) or _resembles(lines[:1], 0, 1))


def _resembles(rows: Sequence[Line], lemma: int, place: int, share: float = 0.5) -> bool:
    """Whether most of a column's cells have over that share of the letters of their lemmas."""
    pairs = [(_at(line, lemma).lower(), _at(line, place).lower()) for line in rows if _at(line, place)]
    alike = [LCSseq.similarity(own, form) > share * len(own) and len(form) < 3 * len(own) + 15 for own, form in pairs]
    return bool(pairs) and 3 * sum(alike) >= 2 * len(alike)


def _columns(header: Line, rows: Sequence[Line]) -> _Columns:
    titled = [place for place, title in enumerate(header.cells) if title]
    named = [place for place in titled if common_role(header.cells[place]) == LEMMA]
    others = [place for place, title in enumerate(header.cells) if not _ABOUT.fullmatch(title)]
    # A first column such as "English" holds glosses, unless the forms are made from its words.
    if len(others) > 2 and _names_a_language(header.cells[others[0]]) and not _resembles(rows, *others[:2]):
        del others[0]
    lemma = (named or others or [0])[0]
    word_class = [place for place in titled if _WORD_CLASS.fullmatch(header.cells[place])][:1]
    others = [place for place in titled if place not in (lemma, *word_class)]

    def is_about_the_lemma(place: int) -> bool:
        title = header.cells[place]
        is_language = _names_a_language(title) and not _resembles(rows, lemma, place, 0.49)
        return is_language or bool(_ABOUT.fullmatch(title)) or common_role(title) in (NOTES, CREDIT, COUNT)

    notes = list(filter(is_about_the_lemma, others))
    return _Columns(header, lemma, word_class, [place for place in others if place not in notes], notes)


def _is_plainly_paradigms(columns: _Columns, rows: Sequence[Line]) -> bool:
    """Word lists of related languages look much the same, and so do a text and its revisions. Their titles tell."""
    titles = [columns.header.cells[place] for place in columns.cells]
    own_title = columns.header.cells[columns.lemma]
    # Pronouns such as "yo" and "he" are languages' tags too, so a few of those do not tell.
    languages = [title for title in titles if _names_a_language(title)]
    are_languages = 2 * len(languages) >= len(titles) or any(len(title) > 2 for title in languages)
    if are_languages or UNSETTLED in map(common_role, titles):
        return False
    alike = sum(_resembles(rows, columns.lemma, place) for place in columns.cells)
    if common_role(own_title) == LEMMA or all(map(_NUMBER.fullmatch, [own_title, *titles])):
        return 2 * alike >= len(titles) > 0
    has_titles = not any(_resembles([columns.header], columns.lemma, place) for place in columns.cells)
    are_words = all(_at(line, columns.lemma).count(" ") < 2 for line in rows)
    names_languages = sum(bool(language_of(title)) and len(title) > 3 for title in (own_title, *titles)) > 1
    return has_titles and are_words and not names_languages and len(rows) > 2 and alike >= max(2, len(titles) * 0.75)


def _forms(
    lines: Iterable[Line], columns: _Columns, groups: dict[int, int], by_class: dict[str, set[int]]
) -> Iterator[Line]:
    """A blank is a hole, unless only other kinds of word fill its column: a verb has no dative."""
    for line in lines:
        if not (line.problem or any(cell.strip() for cell in line.cells)):
            continue
        if problem := line.problem or _problem(line, columns):
            yield Line(line.number, [], problem)
            continue
        lemma, word_class = _at(line, columns.lemma), _class_of(line, columns)
        own_groups = {groups[place] for place in _filled(line, columns)}
        kin = by_class[word_class] if word_class else {place for place in groups if groups[place] in own_groups}
        notes = "; ".join(filter(None, (_at(line, place) for place in columns.notes)))
        for place in columns.cells:
            if not kin or place in kin or place not in groups:
                label = ";".join(filter(None, [word_class, columns.header.cells[place]]))
                known = [form for form in forms_in(_at(line, place)) if not form.endswith(GUESSED)]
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
