"""Writing a table as JSON, TSV, XLSX, HTML, LaTeX or aligned text."""

import html
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from rich.cells import cell_len

from paradigmata.formats import writing
from paradigmata.formats.handouts import handout
from paradigmata.paradigm.cells import Cell
from paradigmata.paradigm.table import Table

TableFormat = Literal["tsv", "xlsx", "html", "handout", "latex"]
Cells = Sequence[Sequence[Cell]]


class Ruling(NamedTuple):
    """What the reviewers make of a cell."""

    verdict: str  # accepted, rejected or disputed
    text: str  # the solution or correction that they chose, or else the cell's own


Rulings = dict[str, Ruling]  # by the cell's text

IMPOSSIBLE_MARK = "•"
_LOOKS: dict[str, dict[str, Any]] = {
    "seed": {"bg_color": "#F8DEDA", "bold": True},
    "attested": {},
    "generated": {"bg_color": "#DCF3F0", "italic": True},
    "disputed": {"bg_color": "#FBEFCF", "italic": True},
    "accepted": {"bg_color": "#DCE8FA", "underline": 1},
    "rejected": {"bg_color": "#D6D3CD", "font_strikeout": True},
    "impossible": {"bg_color": "#D6D3CD"},
}
_CSS = {"bg_color": "background:{}", "bold": "font-weight:bold", "italic": "font-style:italic"}
_CSS |= {"underline": "text-decoration:underline", "font_strikeout": "text-decoration:line-through"}
_MARKS = {"generated": "*", "disputed": "?", "accepted": "+", "rejected": "×"}
_LATEX_STYLES = {"seed": r"\textbf", "generated": r"\textit", "disputed": r"\textit", "rejected": "*"}
_LATEX = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_{}"}
    | {
        sign: f"\\text{name}{{}}"
        for sign, name in zip(
            "\\~^<>|", ["backslash", "asciitilde", "asciicircum", "less", "greater", "bar"], strict=True
        )
    }
    | {chr(control): " " for control in range(32)}
)


def table_as_json(table: Table, cells: Cells, rulings: Rulings) -> dict[str, Any]:
    """`cells` are the table's, or a page of them."""

    def record(cell: Cell) -> dict[str, Any]:
        text, kind, confidence, others, support = cell
        fields = {
            "text": text,
            "kind": kind,
            "confidence": confidence,
            "likely": cell.likely,
            "others": others,
            "support": support,
        }
        if ruling := rulings.get(text):
            fields["verdict"], fields["chosen"] = ruling
        return fields

    return {
        "seed": cells[0][0].text,
        "view": table.view,
        "rows": [list(map(record, row)) for row in cells],
        "measures": measures(cells, rulings)._asdict(),
        "paradigms": len(table.paradigms),
        "more_rows": table.more_rows,
        "more_columns": table.more_columns,
    }


class Measures(NamedTuple):
    """Attested over possible, which leaves out the seed's row and column, and accepted over judged."""

    attested: int
    possible: int
    accepted: int
    judged: int


def measures(cells: Cells, rulings: Rulings) -> Measures:
    kinds = Counter(cell.kind for row in cells[1:] for cell in row[1:])
    verdicts = [rulings[cell.text].verdict for row in cells for cell in row if cell.text in rulings] if rulings else []
    return Measures(
        kinds["attested"], kinds["attested"] + kinds["generated"], verdicts.count("accepted"), len(verdicts)
    )


def _shown(cells: Cells, rulings: Rulings) -> list[list[Ruling]]:
    """Each cell's look and text."""

    def shown(cell: Cell) -> Ruling:
        own = Ruling(cell.kind, IMPOSSIBLE_MARK if cell.kind == "impossible" else cell.text)
        return own if cell.kind == "seed" else rulings.get(cell.text, own)

    return [list(map(shown, row)) for row in cells]


def write_table(cells: Cells, rulings: Rulings, language: str, format: TableFormat, title: str = "") -> Iterator[bytes]:
    rows = _shown(cells, rulings)
    if format == "tsv":
        # TSV has no other way to show that a sentence is wrong.
        return writing.spreadsheet_tsv(
            ("" if look in ("impossible", "rejected") else text for look, text in row) for row in rows
        )
    if format == "xlsx":
        return writing.xlsx(
            ([text for _, text in row] for row in rows), ([look for look, _ in row] for row in rows), _LOOKS
        )
    if format == "handout":
        return writing.lines(handout(rows, language, title or cells[0][0].text))
    return writing.lines(_html(rows, language) if format == "html" else _latex(rows))


def aligned_text(cells: Cells, rulings: Rulings) -> Iterator[str]:
    rows = [[_MARKS.get(look, " ") + writing.one_line(text) for look, text in row] for row in _shown(cells, rulings)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(text + " " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True)).rstrip()


def _html(rows: list[list[Ruling]], language: str) -> Iterator[str]:
    rules = (
        f".{name}{{{';'.join(_CSS[key].format(value) for key, value in look.items())}}}"
        for name, look in _LOOKS.items()
    )
    yield f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{html.escape(rows[0][0].text)}</title>'
    yield "<style>table{border-collapse:collapse}td{border:1px solid #999;padding:.3em .6em}"
    yield "".join(rules) + "</style>"
    yield f'<table lang="{html.escape(language)}">'
    for row in rows:
        yield (
            "<tr>" + "".join(f'<td class="{look}" dir="auto">{html.escape(text)}</td>' for look, text in row) + "</tr>"
        )
    yield ("</table>\n<p>" + " ".join(f'<span class="{look}">{look}</span>' for look in _LOOKS) + "</p>\n</html>")


def _latex(rows: list[list[Ruling]]) -> Iterator[str]:
    yield "% Bold: the seed. Italic: generated. Starred: rejected. A bullet: impossible."
    yield rf"\begin{{tabular}}{{l|{'l' * (len(rows[0]) - 1)}}}"
    for number, row in enumerate(rows):
        # The braces keep a row that starts with [ or * from being read as part of the line break above.
        cells = (f"{{{_LATEX_STYLES.get(look, '')}{{{text.translate(_LATEX)}}}}}" for look, text in row)
        yield (" & ".join(cells).replace(IMPOSSIBLE_MARK, r"\textbullet{}") + r" \\" + r" \hline" * (number == 0))
    yield r"\end{tabular}"
