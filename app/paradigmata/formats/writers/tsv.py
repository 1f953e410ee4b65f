"""Tab-separated values."""

from collections.abc import Iterable, Iterator
from itertools import islice

from paradigmata.formats.contents import LEFT_OUT, CorpusExport, Records, TableExport
from paradigmata.formats.readers.delimited import uses_quoting
from paradigmata.formats.writers.text import lines, one_line


def plain_tsv(rows: Iterable[Iterable[str]]) -> Iterator[bytes]:
    return lines("\t".join(map(one_line, row)) for row in rows)


def spreadsheet_tsv(rows: Iterable[Iterable[str]]) -> Iterator[bytes]:
    return plain_tsv(map(_inert, row) for row in rows)


def _inert(text: str) -> str:
    """A cell that a spreadsheet will take as text: neither a formula nor the start of a quoted cell."""
    return _quoted(text) if text.startswith('"') else not_a_formula(text)


def not_a_formula(text: str) -> str:
    return "'" + text if text.startswith(("=", "+", "-", "@")) else text


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def write_corpus(corpus: CorpusExport) -> Iterator[bytes]:
    """Unquoted, unless the sentences' own quotes would then be taken for a spreadsheet's."""
    start = b"".join(plain_tsv(islice(corpus.grid(), 20_000))).decode()[: 1 << 20]
    if not uses_quoting(start):
        return plain_tsv(corpus.grid())
    return plain_tsv([_quoted(cell) if '"' in cell else cell for cell in row] for row in corpus.grid())


def write_table(table: TableExport) -> Iterator[bytes]:
    """A wrong sentence is left out, since TSV has no other way to show that it is wrong."""
    return spreadsheet_tsv(["" if look in LEFT_OUT else text for look, text in row] for row in table.grid)


def write_records(records: Records) -> Iterator[bytes]:
    return spreadsheet_tsv(records.grid())
