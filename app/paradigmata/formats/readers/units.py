"""Sheets for formats whose units name their own languages, as those of a translation memory do."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from paradigmata.errors import LimitError
from paradigmata.formats.languages import tag_for
from paradigmata.formats.roles import DETAILS, UNSETTLED
from paradigmata.formats.sheets import Line, Sheet, TextFile

MAX_VARIANTS = 100  # rows made from one unit that has several texts in a language
MAX_COLUMNS = 1000


class Unit(NamedTuple):
    number: int  # of its line
    texts: list[tuple[str, str]]  # each with its language, or another title
    problem: str = ""
    remark: str = ""


def sheet_of(file: TextFile, name: str, units: Callable[[], Iterator[Unit]], *, forces_regions: bool = False) -> Sheet:
    """It has a column for each language, however that is spelt."""
    spellings = dict.fromkeys(title for unit in units() for title, _ in unit.texts)
    if len(spellings) > MAX_COLUMNS:
        raise LimitError(f"{file.name} names {len(spellings):,} languages, and the limit is {MAX_COLUMNS:,}.")
    columns = {spelling: _role(spelling) or spelling for spelling in spellings}
    titles = list(dict.fromkeys(columns.values()))
    places = {spelling: titles.index(title) for spelling, title in columns.items()}

    def lines() -> Iterator[Line]:
        for number, texts, problem, remark in units():
            cells = [""] * len(titles)
            for title, text in texts:
                if cells[places[title]]:
                    yield from _combinations(number, texts, places, len(titles))
                    break
                cells[places[title]] = text
            else:
                yield Line(number, cells, problem, remark)

    roles = {place: _role(title) or UNSETTLED for place, title in enumerate(titles)}
    return Sheet(file.name, name, lines, file.encoding, titles, roles, forces_regions=forces_regions)


def _role(title: str) -> str | None:
    return title if title in DETAILS else None if title in ("source", "target", "text") else tag_for(title)


def _combinations(number: int, texts: list[tuple[str, str]], places: dict[str, int], width: int) -> Iterator[Line]:
    variants: list[list[str]] = [[] for _ in range(width)]
    for title, text in texts:
        variants[places[title]].append(text)
    for count, cells in enumerate(product(*(texts or [""] for texts in variants))):
        if count == MAX_VARIANTS:
            yield Line(number, [], f"more than {MAX_VARIANTS} combinations of variants")
            return
        yield Line(number, list(cells))
