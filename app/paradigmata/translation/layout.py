"""What stands around and between the parts of a text: white space, line breaks and the frame of an ICU message."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from paradigmata.translation.codes import CLOSING, OPENING, codes_in

# A blank line, a line break after a sentence or before a capital or a list's item, or a gap that lines up a column.
_HARD_BREAK = re.compile(
    r"((?<=\S)(?:[^\S\n]*+\n[^\S\n]*+\n\s*+|(?<=[.!?:。！？])[^\S\n]*+\n\s*+"
    r"|[^\S\n]*+\n\s*+(?=[-–—*•]|[A-Z](?![ '])|A )"
    r"|(?:[^\S\n]*\t| {3}|(?<![.!?:,;]) {2})[^\S\n]*+(?=\S)))"
)
# A list's bullet, or a subtitle's dash, place or speaker.
_LEAD = re.compile(r"(?:[-–—*•] +|\{\\[^{}]*\}|<v[ .][^<>]*>(?!.*</v>))+(?=\S)")
_SOFT_BREAK = re.compile(r"(?<=\S)[^\S\n]*+(\n\s*+)")
_ICU_CHOICE = re.compile(r"\{\s*\w+\s*,\s*(?:plural|selectordinal|select)\s*,\s*(?:offset:\s*\d+\s*)?(?==?\w+\s*\{)")
_ICU_CASE = re.compile(r"\s*=?\w+\s*\{")
ICU_NUMBER = "{__number__}"  # stands for # while a case is translated


class Layout(NamedTuple):
    parts: list[str]  # to be translated, each by itself
    frames: list[str]  # before the first, between each two, and after the last

    def filled(self, translations: Sequence[str]) -> str:
        wrapped = (_wrapped_like(part, text) for part, text in zip(self.parts, translations, strict=True))
        whole = self.frames[0] + "".join(text + frame for text, frame in zip(wrapped, self.frames[1:], strict=True))
        return whole.replace(ICU_NUMBER, "#")


def edges_of(text: str) -> tuple[str, str]:
    return text[: len(text) - len(text.lstrip())], text[len(text.rstrip()) :]


def layout_of(text: str) -> Layout:
    """
    >>> layout_of("  -q   be quiet\\n")
    Layout(parts=['-q', 'be quiet'], frames=['  ', '   ', '\\n'])
    """
    layout = Layout([], [""])
    for stretch, is_frame in _icu_stretches(text):
        if is_frame or not stretch.strip():
            layout.frames[-1] += stretch
            continue
        before, after = edges_of(stretch)
        pieces = _HARD_BREAK.split(stretch.strip())
        layout.frames[-1] += before
        for part, frame in zip(pieces[::2], [*pieces[1::2], after], strict=True):
            start, end = _within_markup(part)
            layout.frames[-1] += part[:start]
            layout.parts.append(part[start:end])
            layout.frames.append(part[end:] + frame)
    return layout


def _within_markup(part: str) -> tuple[int, int]:
    """The span of its words, without a bullet or a pair of tags that holds them all."""
    start = lead.end() if (lead := _LEAD.match(part)) else 0
    tags = [code for code in codes_in(part[start:]) if code.marker in (OPENING, CLOSING)]
    if [tag.marker for tag in tags] == [OPENING, CLOSING] and (tags[0].start, tags[1].end) == (0, len(part) - start):
        inner = part[start + tags[0].end : start + tags[1].start]
        if inner and inner == inner.strip():
            return start + tags[0].end, start + tags[1].start
    return start, len(part)


def _icu_stretches(text: str) -> Iterator[tuple[str, bool]]:
    """The text, cut around the frame of any choice such as {n, plural, one {# file} other {# files}}."""
    start = depth = simple = 0  # how many cases are open, and plain braces within the innermost
    for brace in re.finditer("[{}]", text) if _ICU_CHOICE.search(text) else ():
        place = brace.start()
        if place < start:
            continue
        choice = _ICU_CHOICE.match(text, place)
        if not choice and (brace[0] == "{" or simple or not depth):
            simple = max(0, simple + (1 if brace[0] == "{" else -1))
            continue
        yield text[start:place].replace("#", ICU_NUMBER) if depth else text[start:place], False
        case = _ICU_CASE.match(text, choice.end() if choice else place + 1)
        start = case.end() if case else text.find("}", place + 1) + 1 or len(text)
        depth += bool(choice) - (not case)
        yield text[place:start], True
    yield text[start:], False


def _wrapped_like(source: str, translation: str) -> str:
    """A line that was broken within a sentence is broken at about the same place."""
    breaks = list(_SOFT_BREAK.finditer(source))
    if not breaks or "\n" in translation:
        return translation
    # Neither within a tag nor before a mark that belongs to the word before it.
    words = re.split(r"(?<![«‹]) (?![?!:;»›])(?![^<>]{0,200}>)|(?<=[、。，])(?=\w)", translation)
    ends = list(accumulate(len(word) + 1 for word in words[:-1]))
    gaps = [" " * (not word.endswith(("、", "。", "，"))) for word in words[:-1]]
    free = set(range(len(ends)))
    for line_break in breaks[: len(ends)]:
        wanted = len(translation) * line_break.start() / len(source)
        free.remove(place := min(free, key=lambda n: abs(ends[n] - wanted)))
        gaps[place] = line_break[1]
    return "".join(word + gap for word, gap in zip(words, [*gaps, ""], strict=True))
