"""A table as a LaTeX `tabular`."""

from collections.abc import Iterator

from paradigmata.formats.contents import IMPOSSIBLE_MARK, ShownCell, TableExport
from paradigmata.formats.writers.text import lines

_STYLES = {"seed": r"\textbf", "generated": r"\textit", "disputed": r"\textit", "rejected": "*"}
_NAMED_SIGNS = {
    "\\": "backslash",
    "~": "asciitilde",
    "^": "asciicircum",
    "<": "less",
    ">": "greater",
    "|": "bar",
    IMPOSSIBLE_MARK: "bullet",
}
_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_{}"}
    | {sign: f"\\text{name}{{}}" for sign, name in _NAMED_SIGNS.items()}
    | {chr(control): " " for control in range(32)}
)


def write_table(table: TableExport) -> Iterator[bytes]:
    top, *rest = (" & ".join(map(_cell, row)) + r" \\" for row in table.shown)
    columns = "l|" + "l" * (len(table.shown[0]) - 1)
    legend = "% Bold: the seed. Italic: generated. Starred: rejected. A bullet: impossible."
    return lines([legend, rf"\begin{{tabular}}{{{columns}}}", top + r" \hline", *rest, r"\end{tabular}"])


def _cell(cell: ShownCell) -> str:
    """The outer braces keep a row that starts with [ or * from being read as part of the line break above."""
    return "{" + _STYLES.get(cell.look, "") + "{" + cell.text.translate(_ESCAPES) + "}}"
