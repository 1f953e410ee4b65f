"""Plain text, and the lines that the other text formats are made of."""

import re
from collections.abc import Iterable, Iterator
from itertools import batched
from typing import IO

lazy from rich.cells import cell_len

from paradigmata.analogy.text import matching_form
from paradigmata.formats.contents import CorpusExport, TableExport

_BREAKS = re.compile(r"[\t\n\r]")
_SIGNS = {"generated": "*", "disputed": "?", "accepted": "+", "rejected": "×"}


def one_line(text: str) -> str:
    return _BREAKS.sub(" ", text)


def lines(texts: Iterable[str]) -> Iterator[bytes]:
    for batch in batched(texts, 2000, strict=False):
        yield ("\n".join(batch) + "\n").encode()


def rewound(file: IO[bytes]) -> Iterator[bytes]:
    """All that was written to a file, in pieces."""
    file.seek(0)
    while piece := file.read(1 << 20):
        yield piece


def write_corpus(corpus: CorpusExport) -> Iterator[bytes]:
    """The distinct sentences of its first language."""
    return lines(_distinct(corpus, corpus.languages[0]))


def _distinct(corpus: CorpusExport, language: str) -> Iterator[str]:
    seen = {""}
    for texts, _ in corpus.rows():
        form = matching_form(texts.get(language, ""))
        if form not in seen:
            seen.add(form)
            yield one_line(texts[language])


def write_table(table: TableExport) -> Iterator[bytes]:
    """Columns lined up for a terminal."""
    rows = [[_SIGNS.get(look, " ") + one_line(text) for look, text in row] for row in table.grid]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def lined_up(row: list[str]) -> str:
        padded = (text + " " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True))
        return "  ".join(padded).rstrip()

    return lines(map(lined_up, rows))
