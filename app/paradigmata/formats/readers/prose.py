"""Running text, cut into sentences."""

import re
from collections.abc import Iterator
from itertools import pairwise

from paradigmata.analogy.text import MAX_SYMBOLS
from paradigmata.formats.readers.sentences import cut, ends_a_sentence, joined, language_for_cutting
from paradigmata.formats.roles import UNSETTLED
from paradigmata.formats.sheets import Line, Sheet, TextFile

CUT = "it is running text, so it was cut into sentences. To keep each line whole, choose the format “text”."
JOINED = "its lines seem to be broken to fit a page, so those of each paragraph were joined."
PIECE = 4 * MAX_SYMBOLS  # characters that are cut at a time


def recognises(file: TextFile) -> bool:
    """A list of sentences has a line of two now and then. Running text has paragraphs, or lines broken to fit."""
    lines, language = file.first_lines[:200], language_for_cutting(file)
    sizes = [len(cut(line, language)) for line in lines]
    if _is_wrapped(lines):
        return sum(size > 1 for size in sizes) * 10 >= len(lines)
    has_paragraphs = len(re.findall(r"\S[ \t]*(?:\r\n|\r(?!\n)|\n){2}", file.head)) * 2 >= max(2, len(lines) - 1)
    if has_paragraphs and len(lines) > 1:
        return sum(sizes) > 1.5 * len(lines)
    return sum(sizes) >= 2.5 * len(lines) > 0


def _is_wrapped(lines: list[str]) -> bool:
    broken = sum(
        len(line) >= 45 and not ends_a_sentence(line) and following.lstrip()[:1].islower()
        for line, following in pairwise(lines)
    )
    is_transcript = all(line == line.lower() for line in lines)
    return not is_transcript and broken * 5 >= len(lines) * 2 and broken > 1 and max(map(len, lines)) <= 130


def read(file: TextFile) -> Sheet:
    language, is_wrapped = language_for_cutting(file), _is_wrapped(file.first_lines[:200])

    def lines() -> Iterator[Line]:
        held, first = "", 0  # the paragraph so far, and its line
        number, starts_line = 0, True
        with file.open() as text:
            while piece := text.readline(PIECE):
                number += starts_line
                first = first if held else number
                held = joined([held, piece]) + " " * (piece[-1] == " ") if starts_line and held else held + piece
                starts_line = piece.endswith("\n")
                if starts_line and (not is_wrapped or piece.isspace()):
                    yield from (Line(first, [sentence]) for sentence in cut(held.strip("\ufeff \n"), language))
                    held = ""
                elif len(held) > PIECE:
                    *whole, last = cut(held, language) or [""]
                    yield from (Line(first, [sentence]) for sentence in (whole or [last]))
                    held, first = (last + " " * held[-1].isspace() if whole else ""), number
        yield from (Line(first, [sentence]) for sentence in cut(held.strip("\ufeff \n"), language))

    return Sheet(
        file.name, "running text", lines, file.encoding, roles={0: UNSETTLED}, notes=[JOINED] * is_wrapped + [CUT]
    )
