"""ELAN's tab-delimited export with a line for each annotation: tier, participant, times, text and file.

Annotations that span the same time make one row, with a column for each tier. The export that has a column for each
tier already is plain TSV.
"""

import heapq
import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from paradigmata.errors import LimitError
from paradigmata.formats.sheets import Line, Sheet, TextFile

MAX_TIERS = 100
LEFT_OUT = "its times and participants were left out."
_TIME = r"(?:\d{1,3}:\d\d:\d\d[.:]\d{2,3}|\d{1,9}\.\d{1,3}|\d{1,9})"
_LINE = re.compile(rf"([^\t]+)\t(?:(?!{_TIME}\t)[^\t]*\t)?((?:{_TIME}\t){{2,12}})([^\t]*)(?:\t(.*))?", re.ASCII)
_EXACT_TIME = re.compile(r"\d\d:\d\d:\d\d[.:]\d|\d\.\d")


class _Annotation(NamedTuple):
    span: tuple[int, float, str, str]  # the file's place, the start, all the times, and the speaker
    number: int
    tier: str
    text: str


def recognises(file: TextFile) -> bool:
    lines = [line for line in file.first_lines if not line.startswith(("#", '"#'))]
    matches = [match for line in lines if (match := _LINE.fullmatch(line)) and not match[1][0].isdigit()]
    tiers = {match[1] for match in matches}
    spans = [[*map(_seconds, match[2].split()[:2])] for match in matches]
    are_milliseconds = all(start < end for start, end in spans) and any(end - start > 100 for start, end in spans)
    has_times = are_milliseconds or any(_EXACT_TIME.search(match[2]) for match in matches)
    has_only_files = all(not match[4] or re.search(r"\.eaf\b", match[4]) for match in matches)
    is_few = len(tiers) < len(matches) or len({match[2] for match in matches}) < len(matches)
    return bool(lines) and len(matches) == len(lines) and has_times and has_only_files and is_few


def read(file: TextFile) -> Sheet:
    tiers: dict[str, None] = {}
    documents: dict[str, int] = {}
    for _, line in file.numbered_lines():
        if match := _LINE.fullmatch(line):
            tiers[match[1]] = None
            documents.setdefault(match[4] or "", len(documents))
    if len(tiers) > MAX_TIERS:
        raise LimitError(f"{file.name} has {len(tiers):,} tiers, and the limit is {MAX_TIERS}. Export fewer.")
    # By custom, tx@Ann and tx@Bob are one kind of tier for two speakers.
    titles = list(dict.fromkeys(tier.partition("@")[0] for tier in tiers))
    titles.sort(key=lambda title: title.lower() not in ("tx", "text", "transcription"))

    def annotations(tier: str) -> Iterator[_Annotation]:
        kind, _, speaker = tier.partition("@")
        start = tier + "\t"
        with file.open() as text:
            for number, line in enumerate(text, 1):
                if line.startswith(start, line[0] == "\ufeff") and (match := _LINE.fullmatch(line.rstrip("\n"))):
                    span = documents[match[4] or ""], _seconds(match[2].partition("\t")[0]), match[2], speaker
                    yield _Annotation(span, number, kind, _unquoted(match[3]))

    def lines() -> Iterator[Line]:
        # Each tier is in the order of time, so merging them needs no memory.
        for _, group in groupby(heapq.merge(*map(annotations, tiers)), lambda annotation: annotation.span):
            together = list(group)
            cells = [" ".join(each.text for each in together if each.tier == title) for title in titles]
            yield Line(together[0].number, cells)
        yield from file.unless_cut_short(_bad_lines(file))

    return Sheet(file.name, "ELAN export", lines, file.encoding, titles, notes=[LEFT_OUT])


def _bad_lines(file: TextFile) -> Iterator[Line]:
    for number, line in file.numbered_lines():
        is_sound = not line.strip() or line.startswith(("#", '"#')) or _LINE.fullmatch(line)
        yield Line(number, [], "" if is_sound else "it lacks a tier, times or an annotation")


def _seconds(time: str) -> float:
    total = 0.0
    for part in time.split(":"):
        total = total * 60 + float(part)
    return total


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if '""' in text and text[0] == text[-1] == '"' else text
