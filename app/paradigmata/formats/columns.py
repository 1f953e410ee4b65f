"""The plan of how to read a sheet: what each of its columns is."""

from collections.abc import Sequence
from typing import NamedTuple

from paradigmata.errors import InputError
from paradigmata.formats.languages import tag_for
from paradigmata.formats.roles import CREDIT, FEATURES, IGNORED, NOT_TEXT, STATE, UNSETTLED, is_language
from paradigmata.formats.sheets import Line, Sheet

SAMPLE_LINES = 500
_EXAMPLES = ("en", "fr", "ja", "de", "es", "it", "ru", "ar")


class UnnamedColumnsError(InputError):
    def __init__(self, cause: str, first_cells: Sequence[str], example: str) -> None:
        advice = f"Name them in order, as in --languages {example}, with - for a column to leave out."
        super().__init__("\n".join([cause, *first_cells, advice]))
        self.cause = cause


class Column(NamedTuple):
    title: str
    role: str  # a language tag, or one of those in `roles`
    cells: Sequence[str] = ()  # its first ones that are not blank
    not_text: str = ""  # what it holds, if that can never be text
    is_spare: bool = False  # it is left out only because its title is unknown

    def label(self, place: int) -> str:
        return f"column {place + 1}" + (f" ({_shortened(self.title)})" if self.title else "")


class Plan(NamedTuple):
    sheet: Sheet
    columns: list[Column]
    header: int  # the header's line number, or 0
    sample: list[Line]  # the first lines below it
    notes: tuple[str, ...] = ()  # on what was assumed
    likely: tuple[str, ...] = ()  # languages to suggest for the columns that are unsettled

    @property
    def roles(self) -> list[str]:
        return [column.role for column in self.columns]

    @property
    def languages(self) -> list[str]:
        return list(dict.fromkeys(filter(is_language, self.roles)))

    def places(self, role: str) -> list[int]:
        return [place for place, column in enumerate(self.columns) if column.role == role]

    def with_roles(self, roles: dict[int, str]) -> Plan:
        """With these roles for the columns at these places."""
        columns = [column._replace(role=roles.get(place, column.role)) for place, column in enumerate(self.columns)]
        return self._replace(columns=columns)

    def noting(self, note: str) -> Plan:
        return self._replace(notes=(*self.notes, note))

    def check(self) -> None:
        """Ask about the columns that are unsettled."""
        if unsettled := len(self.places(UNSETTLED)):
            texts = [(place, column) for place, column in enumerate(self.columns) if column.role not in NOT_TEXT]
            cause = (
                f"{self.sheet.name} has {len(texts)} columns of text, and does not name the language of {unsettled}."
                if len(texts) > 1
                else f"{self.sheet.name} does not name its language."
            )
            first_cells = [
                f"  {column.label(place)}: {', '.join(f'“{_shortened(cell)}”' for cell in column.cells[:3])}"
                for place, column in texts
                if column.role == UNSETTLED
            ]
            raise UnnamedColumnsError(cause, first_cells[:12], self._example([column for _, column in texts]))

    def _example(self, columns: list[Column]) -> str:
        # A catalogue is asked about its msgids only if they do not seem to be English.
        examples = ("de", *_EXAMPLES) if columns[0].title == "msgid" and 0 not in self.sheet.assumed else _EXAMPLES
        unused = iter(dict.fromkeys(tag for tag in (*self.likely, *examples) if tag not in self.languages))
        tags = [
            column.role
            if column.role != UNSETTLED
            else (len(column.title) == 2 and tag_for(column.title)) or next(unused, IGNORED)
            for column in columns[:8]
        ]
        return ",".join(tags) + ",…" * (len(columns) > 8)

    def report(self) -> list[str]:
        """All that was assumed or left out, for the user."""
        notes = [*self.sheet.notes, *self.notes]
        is_lexicon = FEATURES in self.sheet.roles.values()
        for place, column in enumerate(self.columns):
            # A titled column that is blank in the sample may be filled further down.
            may_be_filled = column.cells or (column.title and len(self.sample) > SAMPLE_LINES * 0.9)
            if column.role in (IGNORED, STATE) and may_be_filled:
                notes.append(f"{column.label(place)} was left out.")
            elif column.role in NOT_TEXT - {IGNORED, STATE, CREDIT} and column.cells and not is_lexicon:
                notes.append(f"{column.label(place)} was left out of the text, and kept as each row's {column.role}.")
        if any(column.is_spare and column.role == IGNORED for column in self.columns):
            notes.append("a column is text only if its title is exactly a language's name or tag, or you name one.")
        return [f"{self.sheet.name}: {note}" for note in notes]


def _shortened(cell: str) -> str:
    text = " ".join("".join(filter(str.isprintable, word)) for word in cell[:60].split())
    return text if len(text) <= 40 else text[:39] + "…"
