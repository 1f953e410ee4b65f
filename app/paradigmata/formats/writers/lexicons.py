"""Labelled forms as UniMorph, as a deck for Anki, or as a table. What was generated stays marked as such."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from paradigmata.formats.contents import TableExport
from paradigmata.formats.paradigm_sheets import GUESSED
from paradigmata.formats.readers.unimorph import GENERATED
from paradigmata.formats.registry import TABLE_WRITERS, Writer
from paradigmata.formats.writers.text import lines, one_line
from paradigmata.formats.writers.tsv import plain_tsv
from paradigmata.lexicon.facts import NO_FORM
from paradigmata.lexicon.layout import Paradigm
from paradigmata.paradigm.cells import Cell

_BLANK = Cell("", "attested")


class LexiconExport(NamedTuple):
    title: str
    language: str
    paradigms: Mapping[str, Mapping[str, Sequence[Cell]]]  # by lemma and label: the known forms, or the best guess

    def forms(self) -> Iterator[tuple[str, str, Sequence[Cell]]]:
        return ((lemma, label, cells) for lemma, own in self.paradigms.items() for label, cells in own.items())


def unimorph_row(lemma: str, label: str, cell: Cell) -> list[str]:
    """A generated form has a fourth field, such as "generated 0.97 likely"."""
    mark = f"{GENERATED} {cell.confidence:.2f}{' likely' * cell.likely}" if cell.kind == "generated" else ""
    return [lemma, cell.text or NO_FORM, label, *filter(None, [mark])]


def write_unimorph(lexicon: LexiconExport) -> Iterator[bytes]:
    return plain_tsv(unimorph_row(lemma, label, cell) for lemma, label, cells in lexicon.forms() for cell in cells)


def write_anki(lexicon: LexiconExport) -> Iterator[bytes]:
    """A card for each cell, in the text that Anki's File > Import reads. A generated one has the tag "generated"."""

    def quoted(text: str) -> str:
        return '"' + one_line(text).replace('"', '""') + '"'

    headers = ["#separator:tab", "#html:false", "#notetype:Basic", f"#deck:{one_line(lexicon.title)}", "#tags column:3"]
    cards = (
        [f"{lemma} ({label})", _together(cells, GUESSED).text, GENERATED * (cells[0].kind == "generated")]
        for lemma, label, cells in lexicon.forms()
        if cells[0].text
    )
    return lines([*headers, *("\t".join(map(quoted, card)) for card in cards)])


def _together(cells: Sequence[Cell], mark: str) -> Cell:
    text = " / ".join(cell.text for cell in cells) or NO_FORM
    return Cell(
        text + mark * (cells[0].kind == "generated"), "generated" if cells[0].kind == "generated" else "attested"
    )


def _write_table(format: str, mark: str, lexicon: LexiconExport) -> Iterator[bytes]:
    """One lemma is set out as a grammar would set it, except in a workbook. Several have a row each."""

    def title(text: str) -> Cell:
        return Cell(text, "seed")

    shown = {
        lemma: {label: _together(cells, mark) for label, cells in own.items()}
        for lemma, own in lexicon.paradigms.items()
    }
    if len(shown) == 1 and format != "xlsx":
        paradigm = Paradigm(*next(iter(shown.items())))
        header = [paradigm.lemma, *paradigm.column_labels]
        rows = [[title(label), *row] for label, row in zip(paradigm.row_labels, paradigm.rows, strict=True)]
    else:
        header = ["lemma", *dict.fromkeys(label for own in shown.values() for label in own)]
        missing = _BLANK if format == "xlsx" else Cell("", "impossible")
        rows = [[title(lemma), *(own.get(label, missing) for label in header[1:])] for lemma, own in shown.items()]
    return TABLE_WRITERS[format](TableExport([list(map(title, header)), *rows], lexicon.language, lexicon.title))


LEXICON_WRITERS: dict[str, Writer[LexiconExport]] = {
    "unimorph": write_unimorph,
    # A style does not outlast a spreadsheet's being read again, so there the text says it too.
    "xlsx": partial(_write_table, "xlsx", GUESSED),
    **{format: partial(_write_table, format, "") for format in ("latex", "handout", "text")},
    "anki": write_anki,
}
