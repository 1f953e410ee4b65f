"""Which column of a sheet holds which language."""

import re
from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

from paradigmata.errors import InputError
from paradigmata.formats.languages import (
    UNKNOWN,
    distinct_tags,
    has_speakers,
    is_major,
    languages_in_file_name,
    require_tag,
    tag_for,
    without_region,
)
from paradigmata.formats.sheets import Line, Sheet

# What a column can be, beside a language.
IGNORED, CREDIT, UNSETTLED = "-", "credit", "?"

SAMPLE_LINES = 500
TITLE_LINES = 10  # how many lines may stand above a header
_CREDIT_TITLE = re.compile(r"(credits?|attributions?|licen[cs]es?|authors?)", re.IGNORECASE)
_TEXT_TITLE = re.compile(
    r"(source|target|src|tr?gt?|text|sentences?|translations?|phrases?)([ _]?(text|\d))?", re.IGNORECASE
)
_OTHER_TITLE = re.compile(
    r"(\w+[ _])?(id|key|index|notes?|comments?|category|tags?|date|url)|#|n[or°]\.?", re.IGNORECASE
)
_CREDIT_CELL = re.compile(r"CC[ -]?(BY|0)|Attribution:")
_ID_CELL = re.compile(r"[A-Za-z#_-]{0,8}\d[\d\w./:-]*", re.ASCII)


class UnnamedColumnsError(InputError):
    def __init__(self, cause: str, example: str) -> None:
        super().__init__(f"{cause} Name them in order, as in --languages {example}, with - for a column to leave out.")
        self.cause = cause


class Column(NamedTuple):
    title: str
    role: str  # a language tag, IGNORED, CREDIT or UNSETTLED


class Plan(NamedTuple):
    """How to read a sheet."""

    sheet: Sheet
    columns: list[Column]
    header: int  # the header's line number, or 0
    sample: list[Line]  # the first lines below it

    @property
    def languages(self) -> list[str]:
        return [role for _, role in self.columns if role not in (IGNORED, CREDIT, UNSETTLED)]

    def check(self) -> None:
        unsettled = [role for _, role in self.columns].count(UNSETTLED)
        if unsettled:
            count = unsettled + len(self.languages)
            samples = (tag for tag in ("en", "fr", "ja", "de", "es") if tag not in self.languages)
            roles = [role for _, role in self.columns if role not in (IGNORED, CREDIT)]
            example = ",".join(next(samples, "it") if role == UNSETTLED else role for role in roles[:5]) + ",…" * (
                count > 5
            )
            cause = f"{self.sheet.name} has {count} columns of text, and does not name the language of {unsettled}."
            raise UnnamedColumnsError(cause, example)


def plan_for(
    sheet: Sheet,
    languages: Sequence[str] = (),
    *,
    existing: Collection[str] = (),
    likely: Sequence[str] = (),
    has_header: bool | None = None,
) -> Plan:
    """`languages` and `has_header` are the user's word. `likely` languages apply if nothing names any, and they fit."""
    filled = (line for line in sheet.lines() if any(cell.strip() for cell in line.cells))
    sample = [Line(n, [cell.strip().strip("\ufeff") for cell in cells]) for n, cells, _ in islice(filled, SAMPLE_LINES)]
    titles, header = sheet.titles, 0
    given = [name if name in (IGNORED, CREDIT) else require_tag(name) for name in languages]
    # In a word list, "he" and "el" are words; above sentences, they can only be language codes.
    of_words = all(len(cell) < 25 and " " not in cell for line in sample[1:] for cell in line.cells)
    expected = {*given, *languages_in_file_name(sheet.name, 2)} - {IGNORED, CREDIT}
    # A user who says that there is a header means the first full line. Only a title may stand above it.
    fullest = max(range(len(sample[:TITLE_LINES])), key=lambda n: sum(map(bool, sample[n].cells)), default=0)
    candidates = sample[: fullest + 1] if has_header else sample * (has_header is None)
    if sheet.may_have_header and (place := _header_place(candidates, expected, of_words)) is not None:
        titles, header, sample = sample[place].cells, sample[place].number, sample[place + 1 :]
    elif has_header and sample and (titles is None or sheet.format == "line-aligned"):
        header, sample = sample[0].number, sample[1:]  # its titles name no language, so they are only left out
    width = max([len(titles or ()), *(len(line.cells) for line in sample)])
    contents = [[cell for line in sample for cell in line.cells[place : place + 1] if cell] for place in range(width)]
    padded = [*(titles or ()), *[""] * width][:width]
    roles = [
        _role(title, cells, len(sample), titles is None, of_words)
        for title, cells in zip(padded, contents, strict=True)
    ]
    if not any(role not in (IGNORED, CREDIT) for role in roles):
        roles = [UNSETTLED if cells and role == IGNORED else role for role, cells in zip(roles, contents, strict=True)]
    count, is_unnamed = roles.count(UNSETTLED), set(roles) <= {IGNORED, CREDIT, UNSETTLED}
    guesses = languages_in_file_name(sheet.name, count) if is_unnamed and count else []
    if is_unnamed and not given:
        guesses = guesses or (list(likely) if len(likely) == count else [UNKNOWN] * (count == 1))
    if set(map(without_region, set(given) - {IGNORED, CREDIT})) <= set(guesses):
        remaining = iter(guesses)
        roles = [next(remaining, role) if role == UNSETTLED else role for role in roles]
    roles = _apply(sheet, roles, given) if given else roles
    return with_roles(Plan(sheet, list(map(Column, padded, roles, strict=False)), header, sample), roles, existing)


def with_roles(plan: Plan, roles: Sequence[str], existing: Collection[str]) -> Plan:
    """The plan with these roles for its columns. A language may be given by any of its names."""
    settled = [role.strip() or UNSETTLED for role in roles]
    places = [place for place, role in enumerate(settled) if role not in (IGNORED, CREDIT, UNSETTLED)]
    for place, tag in zip(places, distinct_tags([require_tag(settled[n]) for n in places], existing), strict=True):
        settled[place] = tag
    return plan._replace(columns=[Column(title, role) for (title, _), role in zip(plan.columns, settled, strict=True)])


def _header_place(sample: list[Line], expected: set[str], of_words: bool) -> int | None:
    """The first line that names its columns, if only titles stand above it."""
    width = max((sum(map(bool, line.cells)) for line in sample), default=0)
    for place, line in enumerate(sample[:TITLE_LINES]):
        cells = [cell for cell in line.cells if cell]
        tags = [tag_for(cell) for cell in cells if _names_a_language(cell, of_words) or tag_for(cell) in expected]
        generic = [cell for cell in cells if any(p.fullmatch(cell) for p in (_TEXT_TITLE, _OTHER_TITLE, _CREDIT_TITLE))]
        named = len({*tags, *(cell for cell in generic if not _names_a_language(cell, of_words))})
        is_alone = width == 1 and place == 0 and (len(cells[0]) <= 3 or not of_words or bool(generic))
        is_below_data = any(sum(map(bool, above.cells)) == width for above in sample[:place])
        is_unexpected = bool(expected) and not expected & set(tags)
        are_words = of_words and all(len(cell) <= 3 for cell in cells) and (is_below_data or is_unexpected)
        if (named * 2 > len(cells) or len(set(tags)) > 1) and (named > 1 or is_alone) and not are_words:
            return place
        if len(cells) == width and len(cells) > 1 and place > 2:
            return None
    return None


def _names_a_language(cell: str, of_words: bool) -> bool:
    if re.search(r"[.!?。？！,]", cell) or not tag_for(cell):
        return False
    if is_major(cell) or "-" in cell or cell == UNKNOWN:
        return True
    # Most words of three letters, such as Yes and Oui, are the code of some language.
    return cell.islower() and (has_speakers(cell) or not of_words) if len(cell) == 3 else not of_words


def _role(title: str, cells: list[str], lines: int, is_untitled: bool, of_words: bool) -> str:
    are_ids = bool(cells) and sum(bool(_ID_CELL.fullmatch(cell)) for cell in cells) >= 0.8 * len(cells)
    if _CREDIT_TITLE.fullmatch(title) or (cells and all(_CREDIT_CELL.search(cell) for cell in cells)):
        return CREDIT
    # "id" and "no" are Indonesian and Norwegian when what stands below them is like the other columns.
    is_other = _OTHER_TITLE.fullmatch(title) and (
        title not in ("id", "no") or not (of_words or any(" " in cell for cell in cells))
    )
    if are_ids or is_other:
        return IGNORED
    if _TEXT_TITLE.fullmatch(title):
        return UNSETTLED
    if is_untitled:
        return UNSETTLED if len(cells) * 10 > lines else IGNORED
    is_word = len(title) == 3 and title.istitle() and not is_major(title)  # such as Ref or Bow
    return IGNORED if is_word else tag_for(title) or IGNORED


def _apply(sheet: Sheet, roles: list[str], given: list[str]) -> list[str]:
    """The user's languages pick from columns that are named already, or else name the columns in order."""
    named = {role: without_region(role) for role in roles if role not in (IGNORED, CREDIT, UNSETTLED)}
    picked = {
        role for tag in given for role, base in named.items() if tag == role or (tag not in named and tag == base)
    }
    if not {IGNORED, CREDIT} & set(given):
        given_bases = {without_region(tag) for tag in given}
        if UNSETTLED not in roles and given_bases <= set(named.values()):
            picked = picked or {role for role, base in named.items() if base in given_bases}
            picked |= {role for role, base in named.items() if base in given_bases - set(map(named.get, picked))}
            return [role if role in picked or role == CREDIT else IGNORED for role in roles]
    if named and len(given) == roles.count(UNSETTLED) and not picked:
        missing = iter(given)
        return [next(missing) if role == UNSETTLED else role for role in roles]
    if len(given) == len(roles):
        return given
    texts = [place for place, role in enumerate(roles) if role not in (IGNORED, CREDIT)]
    if len(given) > len(texts) and roles:
        raise InputError(
            f"{len(given)} languages were given, but {sheet.name} has {len(texts)} column{'s' * (len(texts) != 1)} "
            "of text. Columns must be separated by tabs or, in a .csv file, by commas or semicolons."
        )
    chosen = dict(zip(texts, given, strict=False))
    return [chosen.get(place, CREDIT if role == CREDIT else IGNORED) for place, role in enumerate(roles)]
