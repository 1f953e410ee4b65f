"""SubRip, WebVTT and SubStation subtitles. pysubs2 is given one cue at a time, so memory stays level."""

import html
import re
import warnings
from collections.abc import Iterator
from itertools import islice

lazy import pysubs2

from paradigmata.analogy.text import MAX_SYMBOLS
from paradigmata.formats.readers.sentences import ends_a_sentence, joined
from paradigmata.formats.sheets import INCOMPLETE, Line, Sheet, TextFile

_TIME = r"(?:\d{1,4}:)?\d{1,2}:\d\d[.,]\d{1,3}"
TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}", re.ASCII)
_NOT_A_CUE = re.compile(r"(WEBVTT|NOTE|STYLE|REGION)\b")
_SOUND = re.compile(r"(?:\[[^\[\]]*\]|\([^()]*\)$|（[^（）]*）|[♪♫ ]+$)\s*")
_SPEAKER = re.compile(r"[A-Z][A-Z .\d]{1,20}:(?: |$)")
_DASH = re.compile(r"[-–—]\s*(?=\D)")
_NEXT_TURN = re.compile(r"(?<=[.!?…]) (?=[-–—] )")
_VOICE = re.compile(r"^<v[ .][^<>]*>", re.MULTILINE)
_CUE_TIME = re.compile(rf"<{_TIME}>")  # WebVTT may time single words


def recognises(file: TextFile) -> bool:
    return file.head.startswith(("WEBVTT", "[Script Info]")) or any(map(TIMING.match, file.first_lines[:2]))


def read(file: TextFile) -> Sheet:
    cues = _substation_cues if file.head.startswith("[Script Info]") else _timed_cues
    first = [cue.cells[-1] for cue in islice(cues(file), 200) if "".join(cue.cells[-1:]).strip()]
    has_punctuation = sum(map(ends_a_sentence, first)) * 4 >= len(first)

    def lines() -> Iterator[Line]:
        return _sentences(file.unless_cut_short(cues(file)), has_punctuation)

    return Sheet(file.name, "subtitles", lines, file.encoding)


def _timed_cues(file: TextFile) -> Iterator[Line]:
    """Each cue's cells are its lines."""
    is_vtt = file.head.startswith("WEBVTT")
    for first, block in file.blocks(spaces_are_blank=not is_vtt):
        timings = [place for place, line in enumerate(block) if TIMING.match(line)]
        if not timings:
            if not (is_vtt and _NOT_A_CUE.match(block[0])):
                is_start = block[0].strip().isdigit() and len(block) < 3
                yield Line(first, [], INCOMPLETE if is_start else "a cue without its times")
            continue
        for start, end in zip(timings, [*timings[1:], len(block)], strict=True):
            lines = block[start + 1 : end - (end < len(block) and block[end - 1].strip().isdigit())]
            if not lines and end == len(block) and not file.ends_a_line:
                yield Line(first + start, [], INCOMPLETE)
                continue
            text = _plain_text(_VOICE.sub("- ", "\n".join(lines)) if _voices(lines) > 1 else "\n".join(lines))
            yield Line(first + start + 1, (html.unescape(text) if is_vtt else text).split("\n"))


def _voices(lines: list[str]) -> int:
    return sum(line.startswith("<v") for line in lines)


def _plain_text(text: str) -> str:
    if not any(sign in text for sign in "<{\\"):
        return text
    if len(text) > 4 * MAX_SYMBOLS:
        return text  # it will be skipped for its length
    with warnings.catch_warnings(action="ignore"):
        # The dot keeps pysubs2 from taking a last line of digits for the next cue's number.
        cue = f"00:00:00,000 --> 00:00:01,000\n{_CUE_TIME.sub('', text)}."
        return "\n".join(event.plaintext for event in pysubs2.SSAFile.from_string(cue, "srt")).removesuffix(".")


def _substation_cues(file: TextFile) -> Iterator[Line]:
    fields = 10
    for number, line in file.numbered_lines():
        if line.startswith("Format:") and line.rstrip().endswith("Text"):
            fields = line.count(",") + 1
        elif line.startswith("Dialogue:"):
            values = line.split(",", fields - 1)
            event = pysubs2.SSAEvent(text=values[-1][: 8 * MAX_SYMBOLS])
            if len(values) < fields:
                yield Line(number, [], INCOMPLETE)
            elif not re.search(r"\\p[1-9]", event.text):  # that is a drawing
                yield Line(number, event.plaintext.split("\n"))


def _sentences(cues: Iterator[Line], has_punctuation: bool) -> Iterator[Line]:
    """Lines are broken to fit the screen, so they are joined again. With no punctuation, each cue stands alone."""
    held = Line(0, [""])
    last_line = ""
    for number, cells, problem, _ in cues:
        if problem:
            yield Line(number, [], problem)
        lines = [part for cell in cells for part in _NEXT_TURN.split(cell.strip()) if part]
        if not has_punctuation and lines[:1] == [last_line]:  # automatic captions roll up, and show each line twice
            del lines[0]
        for place, line in enumerate(lines):
            last_line, [before] = line, held.cells
            text, starts_turn, has_sound = _spoken(line)
            if has_sound:
                yield Line(number, [], remark="left out: it describes a sound")
            is_open = has_punctuation and not (
                ends_a_sentence(before) or before.isupper() or before.endswith(("♪", "♫"))
            )
            if before and (place or is_open) and not starts_turn and len(before) + len(text) < MAX_SYMBOLS:
                held.cells[0] = joined([before, text])
            elif text or starts_turn:
                if before:
                    yield held
                held = Line(number, [text])
    if held.cells[0]:
        yield held


def _spoken(line: str) -> tuple[str, bool, bool]:
    """Its words, whether a dash or a name gives them to another speaker, and whether a sound stood before them."""
    marks = []
    for pattern in (_DASH, _SPEAKER, _SOUND):
        marks.append(bool(match := pattern.match(line)))
        line = line[match.end() :] if match else line
    return line, marks[0] or marks[1], marks[2]
