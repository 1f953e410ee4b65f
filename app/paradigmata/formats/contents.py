"""What writers are given: a corpus, a table, or records such as verdicts."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from paradigmata.formats.roles import Details
lazy from paradigmata.formats.titles import title_for
lazy from paradigmata.paradigm.cells import Cell

type Cells = Sequence[Sequence[Cell]]

IMPOSSIBLE_MARK = "•"


class CorpusExport(NamedTuple):
    name: str
    languages: list[str]
    credit: str  # of the whole corpus
    details: list[str]  # those that any row has
    rows: Callable[[], Iterable[tuple[dict[str, str], Details]]]  # texts by language

    def grid(self) -> Iterable[list[str]]:
        """A header, then a line of cells for each row."""
        yield [*map(title_for, self.languages), *self.details]
        for texts, details in self.rows():
            cells = [texts.get(language, "") for language in self.languages]
            if self.details:
                given = details.given()
                cells += [str(given.get(name, "")) for name in self.details]
            yield cells


class Records(NamedTuple):
    fields: Sequence[str]
    records: Iterable[Mapping[str, Any]]

    def grid(self) -> Iterable[list[str]]:
        yield list(self.fields)
        for record in self.records:
            yield [record[name] for name in self.fields]


class ShownCell(NamedTuple):
    look: str  # the cell's standing if it has been judged, or else its kind; or title, or hidden
    text: str  # the solution or correction that reviewers chose, or else the cell's own


HIDDEN = ShownCell("hidden", "")
LEFT_OUT = ("impossible", "rejected", "hidden")  # the looks of cells that have no sentence for a pupil
UNCONFIRMED = ("generated", "disputed")


class Titles(NamedTuple):
    """Each begins with the empty one of the seed's line."""

    rows: Sequence[str]
    columns: Sequence[str]


class Measures(NamedTuple):
    """Attested over possible, which leaves out the seed's row and column, and accepted over judged."""

    attested: int
    possible: int
    accepted: int
    judged: int


@dataclass(frozen=True)
class TableExport:
    cells: Cells
    language: str
    title: str = ""
    judged: Mapping[str, ShownCell] = field(default_factory=dict)  # by the cell's own text
    titles: Titles | None = None
    hides_unlikely: bool = False
    second_language: str = ""
    translations: Mapping[str, ShownCell] = field(default_factory=dict)  # by the text that is shown
    blanks: Collection[tuple[int, int]] | None = None  # in a handout; by default, all the inner cells

    @cached_property
    def shown(self) -> list[list[ShownCell]]:
        return [[self._shown(cell) for cell in row] for row in self.cells]

    def _shown(self, cell: Cell) -> ShownCell:
        if cell.kind == "impossible":
            return ShownCell(cell.kind, IMPOSSIBLE_MARK)
        if cell.kind != "seed" and cell.text in self.judged:
            return self.judged[cell.text]
        if self.hides_unlikely and cell.kind == "generated" and not cell.likely:
            return HIDDEN
        return ShownCell(cell.kind, cell.text)

    def translation_of(self, cell: ShownCell) -> ShownCell:
        return HIDDEN if cell.look in LEFT_OUT else self.translations.get(cell.text, HIDDEN)

    @cached_property
    def grid(self) -> list[list[ShownCell]]:
        """For formats with one text to a cell: titles take a row and a column, and translations a row under each."""
        lines = [[HIDDEN, *(ShownCell("title", title) for title in self.titles.columns)]] if self.titles else []
        for number, row in enumerate(self.shown):
            lines.append([ShownCell("title", self.titles.rows[number]), *row] if self.titles else row)
            if self.second_language:
                lines.append([HIDDEN] * bool(self.titles) + [_marked(self.translation_of(cell)) for cell in row])
        return lines

    def title_at(self, row: int, column: int) -> str:
        """For formats that set a line's title over its head."""
        if not self.titles or (row and column):
            return ""
        return self.titles.rows[row] if row else self.titles.columns[column]

    @property
    def measures(self) -> Measures:
        kinds = Counter(cell.kind for row in self.cells[1:] for cell in row[1:])
        standings = [self.judged[cell.text].look for row in self.cells for cell in row if cell.text in self.judged]
        possible = kinds["attested"] + kinds["generated"]
        return Measures(kinds["attested"], possible, standings.count("accepted"), len(standings))


def _marked(translation: ShownCell) -> ShownCell:
    """As the pages mark a suggestion, since plain text has no style to show it by."""
    return translation._replace(text="≈ " * (translation.look in UNCONFIRMED) + translation.text)
