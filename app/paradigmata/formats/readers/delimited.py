"""TSV and CSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from paradigmata.errors import InputError
from paradigmata.formats.sheets import Line, Sheet, TextFile
from paradigmata.formats.titles import language_of

SAMPLE_ROWS = 2000
_QUOTED = re.compile(r'"(?:[^"]|"")*"')

csv.field_size_limit(1 << 30)  # a field that is too long is skipped later, with its line


def delimiter_of(file: TextFile, suffix: str = "") -> str | None:
    """What separates the columns, or None for one sentence a line."""
    start, suffix = file.start(), suffix or file.suffix
    if hint := re.match(r"sep=(.)\r?\n", start):  # Excel's own
        return hint[1]
    lines = [line for line in re.split(r"[\r\n]", start, maxsplit=SAMPLE_ROWS)[:SAMPLE_ROWS] if line.strip()]
    is_table = suffix in (".csv", ".tsv", ".tab")
    if sum("\t" in (line if is_table else line.strip()) for line in lines) * 2 >= len(lines) > 0:
        return "\t"
    if not is_table:
        return None
    if suffix != ".csv" and lines and language_of(lines[0].strip()):  # one column, whatever its sentences hold
        return "\t"

    def regularity(delimiter: str) -> tuple[float, int]:
        """The share of rows that have the usual number of cells, if that is two or more."""
        rows = list(filter(None, islice(csv.reader(io.StringIO(start, ""), delimiter=delimiter), SAMPLE_ROWS)))
        width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
        # A comma or semicolon of the sentences' own has a space after it.
        in_prose = sum(cell[:1] == " " for row in rows for cell in row[1:]) * 2 > sum(len(row) - 1 for row in rows)
        return (count / len(rows) - in_prose / 2 if width > 1 else 0), delimiter != ","

    best = max(",;|", key=regularity)
    if regularity(best)[0] >= 0.5:
        return best
    return "\t" if suffix != ".csv" or not re.search(r'^"', start, re.MULTILINE) else ","


def recognises(file: TextFile) -> bool:
    return file.suffix != ".json" and not file.head.startswith("<?xml") and delimiter_of(file) is not None


def read_csv(file: TextFile) -> Sheet:
    """Whatever the file is called."""
    return read(file, ".csv")


def read(file: TextFile, suffix: str = "") -> Sheet:
    delimiter = delimiter_of(file, suffix) or "\t"

    def raw_lines() -> Iterator[Line]:
        with file.open() as text:
            yield from (Line(number, line.split("\t")) for number, line in enumerate(text, 1))

    def quoted_lines() -> Iterator[Line]:
        with file.open() as text:
            yield from quoted_rows(file, (line.lstrip("\ufeff") for line in text), delimiter)

    is_raw = delimiter == "\t" and not uses_quoting(file.start())
    name = "TSV" if delimiter == "\t" else "CSV"
    return Sheet(file.name, name, raw_lines if is_raw else quoted_lines, file.encoding, may_have_header=True)


def quoted_rows(file: TextFile, lines: Iterator[str], delimiter: str, comment: str | None = None) -> Iterator[Line]:
    """Rows as RFC 4180 has them. A line whose quotes break those rules is read as it stands."""
    held: list[str] = []  # the lines of the row being read
    again: list[str] = []

    def feed() -> Iterator[str]:
        while line := again.pop() if again else next(lines, ""):
            is_comment = comment and not held and line.startswith(comment)
            held.append(line)
            yield "\n" if is_comment else line

    number = 1
    while True:
        try:
            for cells in csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=delimiter != " "):
                if not (number == 1 and held[0].startswith("sep=")):
                    yield Line(number, cells)
                number += len(held)
                held.clear()
            return
        except csv.Error as error:
            if "end of data" in str(error) and len(held) == 1 and number > 1 and not held[0].endswith("\n"):
                raise InputError(f"{file.name} is cut short: it ends within a quoted cell, at line {number}.") from None
            yield Line(number, held[0].split(delimiter))
            number += 1
            again += reversed(held[1:])
            held.clear()


def uses_quoting(start: str) -> bool:
    """Whether a spreadsheet quoted this TSV's cells, as against quotes that belong to the sentences."""
    complete = re.sub(r"\r\n?", "\n", start if len(start) < 1 << 20 else start[: start.rfind("\n")])
    cells = re.findall(r'(?:^|(?<=\t))("(?:[^"\t]|"")*"(?=\t|$)|[^\t\n]+)', complete, re.MULTILINE)
    quoted = [cell for cell in cells if '"' in cell]
    if not quoted or not all(map(_QUOTED.fullmatch, quoted)):
        return False
    plain = [cell for cell in cells if '"' not in cell and not cell.isdigit()]
    # Excel also quotes each cell that has a comma.
    for_commas = all("," in cell for cell in quoted) and not any("," in cell for cell in plain)
    has_columns = "\t" in complete
    return any('""' in cell[1:-1] or ("\n" in cell and has_columns) for cell in quoted) or not plain or for_commas
