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
from paradigmata.formats import delimited, json_lines, po, workbooks, xml
from paradigmata.formats.archives import Unpacker, is_workbook
from paradigmata.formats.columns import CREDIT, IGNORED, Plan, UnnamedColumnsError, plan_for
from paradigmata.formats.languages import UNKNOWN, find_language, languages_in_file_name, require_tag, tag_for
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
class Tally:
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
        start = file.start(1 << 14).lstrip()
        if start.startswith("<") and re.search(r"<(\w+:)?tmx[\s>]", start):
            yield xml.tmx_sheet(file)
        elif start.startswith("<") and re.search(r"<(\w+:)?xliff[\s>]", start):
            yield xml.xliff_sheet(file)
        elif start.startswith("<?xml") or source.suffix in (".tmx", ".xlf", ".xliff", ".sdlxliff", ".xlsx", ".ods"):
            # An OPUS archive holds its alignment as XML, beside the text.
            if len(sources) == 1 or source.suffix != ".xml":
                raise InputError(f"{source.name} is not TMX, XLIFF or a spreadsheet, though it looks like one.")
        elif source.suffix in (".po", ".pot") or re.search(r'^msgid ".*\s+msgstr "', start, re.MULTILINE):
            yield po.po_sheet(file)
        elif source.suffix in (".jsonl", ".ndjson") or re.match(r'\{\s*".*\}\s*$', start.split("\n")[0]):
            yield json_lines.json_lines_sheet(file)
        elif source.suffix == ".json":
            raise InputError(f"{source.name} is JSON, but not JSON Lines: put one object on each line.")
        elif delimiter := delimited.delimiter_of(file, source.suffix):
            yield delimited.delimited_sheet(file, delimiter)
        else:
            plain.append(file)
    yield from _plain_sheets(plain, options.languages)


def _plain_sheets(files: list[TextFile], languages: Sequence[str]) -> Iterator[Sheet]:
    """Files are line-aligned if their names differ only in a language, or if each was given a language."""
    if len(files) == len(languages) > 1:
        yield delimited.aligned_sheet(files, [_split_name(file.name)[1] or "text" for file in files])
        return
    groups: dict[str, list[TextFile]] = {}
    for file in files:
        groups.setdefault(_split_name(file.name)[0], []).append(file)
    for group in groups.values():
        titles = [_split_name(file.name)[1] for file in group]
        if len(set(titles) - {""}) == len(group) > 1:
            yield delimited.aligned_sheet(group, titles)
        else:
            yield from map(delimited.plain_sheet, group)


def _split_name(name: str) -> tuple[str, str]:
    """A name such as train.fr or train_fr.txt, without its language, and that language."""
    stem, last = re.fullmatch(r"(.*?)\.?([^.]*)", name.removesuffix(".txt")).groups()  # type: ignore[union-attr]
    if (stem and tag_for(last)) or last in ("src", "tgt", "source", "target") or languages_in_file_name(last, 1):
        return stem, last
    short = re.fullmatch(r"(.+)[_-]([a-z]{2,3})", stem + last)
    return (short[1], short[2]) if short and languages_in_file_name(short[2], 1) else (name, "")


def rows_of(plans: Sequence[Plan], tally: Tally) -> Iterator[Row]:
    for plan in plans:
        plan.check()
    for plan in plans:
        yield from _rows(plan, tally)


def _rows(plan: Plan, tally: Tally) -> Iterator[Row]:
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
        tally.read += 1
        if number < plan.header:
            problem = "above the header"
        elif len(cells) > width and "".join(cells[width:]).strip():
            problem = "more cells than the other rows: a sentence may hold a separator"
        if problem or not texts:
            tally.skip(name, number, problem or "no text in any language")
        else:
            yield Row(texts, forms, cells[credit_at].strip() if credit_at < min(len(cells), len(roles)) else "")


def read_languages(source: Source, languages: Sequence[str | None]) -> tuple[list[str], list[dict[str, str]], Tally]:
    """The file's tags for these languages, and its rows, for use without storing them. None is its first."""
    named, tally = [require_tag(language) for language in languages if language], Tally()
    with open_files([source], ReadOptions(likely=named if len(named) > 1 else ())) as plans:
        # The first column needs no name when it is the only one wanted.
        if not named and not any(plan.languages for plan in plans):
            plans = [plan_for(plan.sheet, [UNKNOWN]) for plan in plans]
        try:
            rows = [row.texts for row in rows_of(plans, tally)]
        except UnnamedColumnsError as error:
            raise InputError(f"{error.cause} Start it with a row of language tags.") from None
    if not rows:
        raise InputError(f"There is no sentence in {source.name}.")
    tags = list(dict.fromkeys(tag for plan in plans for tag in plan.languages))
    return [find_language(name, tags, source.name) if name else tags[0] for name in languages], rows, tally
