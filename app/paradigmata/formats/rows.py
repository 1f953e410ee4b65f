"""From a sheet's lines to rows of aligned sentences, with a count of all that was passed over."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from paradigmata.analogy.text import MAX_SYMBOLS, matching_form
from paradigmata.formats.cell_kinds import whole_number
from paradigmata.formats.columns import Plan
from paradigmata.formats.roles import COUNT, DETAILS, IGNORED, NO_DETAILS, STATE, Details, is_language
from paradigmata.formats.sheets import UNFINISHED

MAX_LISTED_SKIPS = 10_000
MAX_LISTED_LINES = 5
_UNFINISHED = re.compile(r"fuzzy|draft|untranslated|not[ _-]?translated|needs[ _-](translation|editing)", re.IGNORECASE)
_YES = frozenset(["true", "yes", "y", "1", "x"])


class Row(NamedTuple):
    """One with no text is a hole of a paradigm, and its details say which."""

    texts: dict[str, str]  # as given, in the order of their tags, so that equal rows look the same
    forms: list[str]  # their matching forms
    details: Details


class Skip(NamedTuple):
    file: str
    line: int
    reason: str


@dataclass
class _Remarked:
    count: int = 0
    lines: list[int] = field(default_factory=list)  # the first few


@dataclass
class ImportCounts:
    read: int = 0  # rows that are not blank
    skipped: int = 0
    skips: list[Skip] = field(default_factory=list)
    _remarks: dict[tuple[str, str], _Remarked] = field(default_factory=dict)

    def skip(self, file: str, line: int, reason: str) -> None:
        self.skipped += 1
        if len(self.skips) < MAX_LISTED_SKIPS:
            self.skips.append(Skip(file, line, reason))

    def remark(self, file: str, line: int, remark: str) -> None:
        remarked = self._remarks.setdefault((file, remark), _Remarked())
        remarked.count += 1
        if remarked.count <= MAX_LISTED_LINES:
            remarked.lines.append(line)

    def notes(self) -> Iterator[str]:
        for (file, remark), remarked in self._remarks.items():
            lines = ", ".join(map(str, dict.fromkeys(remarked.lines)))
            where = f"line{'s' * (', ' in lines)} {lines}" + " and later" * (remarked.count > MAX_LISTED_LINES)
            what, _, why = remark.partition(": ")
            yield f"{file}: {remarked.count:,} {what}, at {where}: {why}."


def rows_of(plans: Sequence[Plan], counts: ImportCounts) -> Iterator[Row]:
    for plan in plans:
        plan.check()
    for plan in plans:
        if plan.languages or not plan.sheet.workbook:
            yield from _rows(plan, counts)


def _rows(plan: Plan, counts: ImportCounts) -> Iterator[Row]:
    name, header, width = plan.sheet.name, plan.header, _width(plan)
    wanted = sorted((role, place) for place, role in enumerate(plan.roles) if is_language(role))
    detailed = [(role, place) for place, role in enumerate(plan.roles) if role in DETAILS]
    states = plan.places(STATE) if len(wanted) > 1 else []
    source = [min(wanted, key=lambda column: _source_first(plan, column[1]))] if states else []
    for number, cells, problem, remark in plan.sheet.lines():
        texts, forms = {}, []
        is_unfinished = states and number > header and any(_marks_unfinished(plan, cells, place) for place in states)
        for language, place in source if is_unfinished else wanted:
            if place < len(cells) and (form := matching_form(text := cells[place].strip())):
                if language in texts:
                    problem = f"two columns have text in {language}"
                texts[language] = text if form == text else _tidied(text)
                forms.append(form)
                if len(form) > MAX_SYMBOLS:
                    problem = f"a sentence of {len(form):,} characters; the limit is {MAX_SYMBOLS:,}"
        if remark or is_unfinished:
            counts.remark(name, number, remark or UNFINISHED)
        if number == header or not (texts or problem or matching_form("".join(cells))):
            continue
        counts.read += 1
        if number < header:
            problem = "above the header"
        elif len(cells) > width and "".join(cells[width:]).strip():
            problem = "more cells than the other rows: a sentence may hold a separator"
        details = _details(cells, detailed) if detailed else NO_DETAILS
        is_hole = bool(details.lemma and details.features)  # of a paradigm, if it has no text
        if problem or not (texts or is_hole):
            counts.skip(name, number, problem or "no text in any language")
        else:
            yield Row(texts, forms, details)


def _width(plan: Plan) -> int:
    """Text under no title at all means that a separator stood inside a sentence, unless that is the rule."""
    used = [place + 1 for place, column in enumerate(plan.columns) if column.title or column.role != IGNORED]
    width = max(used, default=0)
    strays = sum(any(line.cells[width:]) for line in plan.sample)
    is_rule = strays * 2 >= len(plan.sample) and (strays > 1 or len(plan.sample) == 1)
    return len(plan.columns) if is_rule or not plan.sheet.may_have_header else width


def _source_first(plan: Plan, place: int) -> tuple[bool, int]:
    return not plan.columns[place].title.lower().startswith(("source", "src", "msgid")), place


def _marks_unfinished(plan: Plan, cells: list[str], place: int) -> bool:
    cell = cells[place].strip().lower() if place < len(cells) else ""
    if cell == "new":  # in a list of words to learn it means something else, but then the two sides differ
        texts = [cells[n].strip() for n, role in enumerate(plan.roles[: len(cells)]) if is_language(role)]
        return len(set(texts)) < len(texts)
    return bool(_UNFINISHED.fullmatch(cell)) or (cell in _YES and plan.columns[place].title.lower() == "fuzzy")


def _tidied(text: str) -> str:
    """Every system's line break is stored alike."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _details(cells: list[str], columns: list[tuple[str, int]]) -> Details:
    found: dict[str, str] = {}
    for role, place in columns:
        if place < len(cells) and (cell := cells[place].strip()):
            found[role] = f"{found[role]}; {cell}" if role in found and role != COUNT else cell
    credit, lemma, features, count, notes = (found.get(role, "") for role in DETAILS)
    return Details(credit, lemma, features, whole_number(count) if count else None, notes)
