"""A table as a LaTeX document. A wide one is set in parts, and a long one runs on over pages."""

from collections.abc import Iterator

lazy from rich.cells import cell_len

from paradigmata.formats.contents import ShownCell, TableExport
from paradigmata.formats.writers.latex_text import Typesetter, unbreakable_parts
from paradigmata.formats.writers.text import lines
from paradigmata.parallel import even_spans
lazy from paradigmata.paradigm.titles import is_right_to_left

LINE = 135  # about how many letters fit across the page
COMFORTABLE, MOST_LINES = 22, 14  # the letters in a column's line, and the lines in a cell
_STYLES = {"seed": r"\bfseries ", "generated": r"\itshape ", "disputed": r"\itshape ", "rejected": "*"}
_START = r"""% !TEX program = xelatex
% Compile it with XeLaTeX or LuaLaTeX. pdfLaTeX serves for the Latin script.
\documentclass[10pt]{article}
\usepackage[a4paper,landscape,margin=15mm,footskip=7mm]{geometry}
\usepackage{array,longtable}"""
_LAYOUT = r"""\newcolumntype{S}[1]{>{\raggedright\arraybackslash\hspace{0pt}}p{\dimexpr(\linewidth-\arrayrulewidth)/#1-2\tabcolsep}}
\setlength{\LTleft}{0pt}\setlength{\parindent}{0pt}\renewcommand{\arraystretch}{1.25}
\makeatletter
\def\@oddfoot{\footnotesize Italic: generated, and not confirmed. Starred: rejected. A bullet: impossible.\hfil\thepage}
\makeatother
\begin{document}"""  # noqa: E501


def write_table(table: TableExport) -> Iterator[bytes]:
    typesetter = Typesetter([table.language, table.second_language])
    body = list(_parts(table, typesetter))
    return lines([_START, *typesetter.preamble(), _LAYOUT, *body, r"\end{document}"])


def _parts(table: TableExport, typesetter: Typesetter) -> Iterator[str]:
    """Each has the first column again, and the first row on each of its pages."""
    inner = range(1, len(table.shown[0]))
    parts = even_spans(len(inner), _columns_that_fit(table) - 1) or [slice(0)]
    count = 1 + len(inner[parts[0]])
    for part in parts:
        columns = [0, *inner[part]]
        rows = [[_cell(table, row, column, typesetter) for column in columns] for row in range(len(table.shown))]
        top, *rest = (" & ".join(row) + r" \\" for row in rows)
        yield rf"\begin{{longtable}}{{S{{{count}}}|{f'S{{{count}}}' * (len(columns) - 1)}}}"
        yield top + r" \hline\endhead"
        yield from rest
        yield r"\end{longtable}" + r"\clearpage" * (len(rows) > 6)


def _columns_that_fit(table: TableExport) -> int:
    texts = {cell.text for row in table.grid for cell in row}
    longest = max(map(cell_len, texts))
    longest_word = max(cell_len(word) for text in texts for word in unbreakable_parts(text))
    letters = max(min(longest, COMFORTABLE), longest // MOST_LINES, round(1.25 * longest_word))
    return max(2, LINE // (letters + 3))


def _cell(table: TableExport, row: int, column: int, typesetter: Typesetter) -> str:
    """The braces keep a row that starts with [ or * from being read as part of the line break above."""
    cell = table.shown[row][column]
    title, translation = ShownCell("title", table.title_at(row, column)), table.translation_of(cell)
    paragraphs = (
        "{" + size + _STYLES.get(look, "") + typesetter.paragraph(text) + "}"
        for size, (look, text) in ((r"\scriptsize ", title), ("", cell), (r"\footnotesize ", translation))
        if text
    )
    return r"\raggedleft\arraybackslash " * is_right_to_left(cell.text) + r"\par ".join(paragraphs)
