"""From the files that a user brings to rows of aligned sentences."""

import re
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from paradigmata.analogy.text import MAX_SYMBOLS, matching_form
from paradigmata.errors import InputError
from paradigmata.formats import registry
from paradigmata.formats.archives import Unpacker, is_workbook
from paradigmata.formats.columns import CREDIT, IGNORED, Plan, UnnamedColumnsError, plan_for
from paradigmata.formats.languages import UNKNOWN, find_language, require_tag
from paradigmata.formats.readers import workbooks
from paradigmata.formats.readers.text import read_together
from paradigmata.formats.sheets import Sheet, Source, TextFile

MAX_LISTED_SKIPS = 10_000
_LINE_BREAK = re.compile(r"\s*[\t\n\r]\s*")


class Row(NamedTuple):
    texts: dict[str, str]  # as given, in the order of their tags, so that equal rows look the same
    forms: list[str]  # their matching forms
    credit: str


class Skip(NamedTuple):
    file: str
    line: int
    reason: str


@dataclass
class ImportCounts:
    read: int = 0  # rows that are not blank
    skipped: int = 0
    skips: list[Skip] = field(default_factory=list)

    def skip(self, file: str, line: int, reason: str) -> None:
        self.skipped += 1
        if len(self.skips) < MAX_LISTED_SKIPS:
            self.skips.append(Skip(file, line, reason))


@dataclass(frozen=True)
class ReadOptions:
    languages: Sequence[str] = ()
    encoding: str | None = None
    existing: Collection[str] = ()  # the languages of the corpus that the rows will join
    likely: Sequence[str] = ()
    has_header: bool | None = None  # None leaves it to be detected


@contextmanager
def open_sheets(sources: Sequence[Source], options: ReadOptions) -> Iterator[list[Sheet]]:
    with tempfile.TemporaryDirectory() as folder:
        unpacker = Unpacker(Path(folder))
        unpacked = [member for source in sources for member in unpacker.unpack(source)]
        yield list(_sheets(unpacked, options))


@contextmanager
def open_files(sources: Sequence[Source], options: ReadOptions) -> Iterator[list[Plan]]:
    with open_sheets(sources, options) as sheets:
        yield [
            plan_for(
                sheet,
                options.languages,
                existing=options.existing,
                likely=options.likely,
                has_header=options.has_header,
            )
            for sheet in sheets
        ]


def _sheets(sources: list[Source], options: ReadOptions) -> Iterator[Sheet]:
    plain: list[TextFile] = []
    for source in sources:
        if is_workbook(source.path) or source.suffix == ".xls":
            yield from workbooks.workbook_sheets(source)
            continue
        file = TextFile(source, options.encoding)
        format = registry.format_of(file)
        if format and format.read:
            yield format.read(file)
        elif not _is_alignment_of_opus(file, sources):
            _refuse_other_formats(file)
            plain.append(file)
    yield from read_together(plain, options.languages)


def _is_alignment_of_opus(file: TextFile, sources: list[Source]) -> bool:
    """An OPUS archive holds its alignment as XML, beside the text."""
    return len(sources) > 1 and file.suffix == ".xml" and file.head.startswith("<?xml")


def _refuse_other_formats(file: TextFile) -> None:
    if file.suffix == ".json":
        raise InputError(f"{file.name} is JSON, but not JSON Lines: put one object on each line.")
    if file.claims_another_format:
        raise InputError(f"{file.name} is not TMX, XLIFF or a spreadsheet, though it looks like one.")


def rows_of(plans: Sequence[Plan], counts: ImportCounts) -> Iterator[Row]:
    for plan in plans:
        plan.check()
    for plan in plans:
        yield from _rows(plan, counts)


def _rows(plan: Plan, counts: ImportCounts) -> Iterator[Row]:
    name, roles = plan.sheet.name, [role for _, role in plan.columns]
    credit_at = roles.index(CREDIT) if CREDIT in roles else len(roles)
    wanted = sorted((role, place) for place, role in enumerate(roles) if role not in (IGNORED, CREDIT))
    # Text under no title at all means that a separator stood inside a sentence.
    width = max([0, *(place + 1 for place, (title, role) in enumerate(plan.columns) if title or role != IGNORED)])
    strays = [line for line in plan.sample if any(line.cells[width:])]
    width = width if len(strays) * 2 < len(plan.sample) or len(strays) < 2 else len(roles)
    for number, cells, problem in plan.sheet.lines():
        texts, forms = {}, []
        for language, place in wanted:
            if place < len(cells) and (form := matching_form(text := cells[place].strip())):
                texts[language] = text if form == text else _LINE_BREAK.sub(" ", text.lstrip("\ufeff"))
                forms.append(form)
                if len(form) > MAX_SYMBOLS:
                    problem = f"a sentence of {len(form):,} characters; the limit is {MAX_SYMBOLS:,}"
        if number == plan.header or not (texts or problem or matching_form("".join(cells))):
            continue
        counts.read += 1
        if number < plan.header:
            problem = "above the header"
        elif len(cells) > width and "".join(cells[width:]).strip():
            problem = "more cells than the other rows: a sentence may hold a separator"
        if problem or not texts:
            counts.skip(name, number, problem or "no text in any language")
        else:
            yield Row(texts, forms, cells[credit_at].strip() if credit_at < min(len(cells), len(roles)) else "")


def read_languages(
    source: Source, languages: Sequence[str | None]
) -> tuple[list[str], list[dict[str, str]], ImportCounts]:
    """The file's tags for these languages, and its rows, for use without storing them. None is its first."""
    named, counts = [require_tag(language) for language in languages if language], ImportCounts()
    with open_files([source], ReadOptions(likely=named if len(named) > 1 else ())) as plans:
        # The first column needs no name when it is the only one wanted.
        if not named and not any(plan.languages for plan in plans):
            plans = [plan_for(plan.sheet, [UNKNOWN]) for plan in plans]
        try:
            rows = [row.texts for row in rows_of(plans, counts)]
        except UnnamedColumnsError as error:
            raise InputError(f"{error.cause} Start it with a row of language tags.") from None
    if not rows:
        raise InputError(f"There is no sentence in {source.name}.")
    tags = list(dict.fromkeys(tag for plan in plans for tag in plan.languages))
    return [find_language(name, tags, source.name) if name else tags[0] for name in languages], rows, counts
