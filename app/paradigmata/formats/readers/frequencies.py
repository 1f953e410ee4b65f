"""Frequency lists with a space between each word and its count, in either order, and perhaps a rank first."""

import re
from collections.abc import Iterator
from itertools import pairwise

from paradigmata.formats.cell_kinds import whole_number
from paradigmata.formats.roles import COUNT, UNSETTLED
from paradigmata.formats.sheets import Line, Sheet, TextFile
from paradigmata.formats.titles import common_role

_NUMBER = r"(?P<count>[0-9]{1,15}|[0-9]{1,3}(?:[,.][0-9]{3}){1,4})"
_SHAPES = (
    re.compile(rf"[0-9]+\.? (?P<word>\S+) {_NUMBER}"),
    re.compile(rf"(?P<word>.*\S)[ ,;:]{_NUMBER}"),
    re.compile(rf"{_NUMBER} (?P<word>\S.*)"),
)


def recognises(file: TextFile) -> bool:
    return any(_fits(shape, _without_header(file)) for shape in _SHAPES)


def _without_header(file: TextFile) -> list[str]:
    lines = [" ".join(line.split()) for line in file.first_lines]
    return lines[1:] if lines and _is_header(lines[0]) else lines


def _is_header(line: str) -> bool:
    return {*map(common_role, re.split("[ ,;:]+", line))} in ({UNSETTLED, COUNT}, {"lemma", COUNT})


def _fits(shape: re.Pattern[str], lines: list[str]) -> bool:
    """Gate 12 and Room 7 are no counts: a list is of different words, and is long or in falling order."""
    matches = [match for line in lines if len(line) < 200 and (match := shape.fullmatch(line))]
    words, counts = [match["word"] for match in matches], [whole_number(match["count"]) or 0 for match in matches]
    if len(matches) < max(2, 0.95 * len(lines)) or len(set(words)) < 0.9 * len(words):
        return False
    steps = [later - earlier for earlier, later in pairwise(counts)]
    is_falling, is_numbering = max(steps) <= 0, all(step == 1 for step in steps)
    are_words = sum(" " not in word for word in words) * 2 > len(words)
    is_short_list = is_falling and (len(words) > 2 or not any(map(str.istitle, words)))
    return (are_words and is_short_list) or (len(words) >= 10 and (is_falling or (are_words and not is_numbering)))


def read(file: TextFile) -> Sheet:
    first = _without_header(file)
    shape = max(_SHAPES, key=lambda each: sum(len(line) < 200 and bool(each.fullmatch(line)) for line in first))

    def lines() -> Iterator[Line]:
        is_first = True
        for number, whole in file.numbered_lines():
            line = " ".join(whole.split())
            if match := shape.fullmatch(line):
                yield Line(number, [match["word"].rstrip(",;:") or match["word"], match["count"]])
            elif is_first and _is_header(line):
                yield Line(number, [], remark="left out: it holds the titles")
            elif line:
                yield Line(number, [line, ""])
            is_first = is_first and not line

    return Sheet(file.name, "frequency list", lines, file.encoding, ["word", "count"], {0: UNSETTLED, 1: COUNT})
