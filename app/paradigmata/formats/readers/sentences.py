"""Where sentences end, and how broken lines are joined."""

from collections.abc import Iterable

lazy import regex
lazy import sentencex

from paradigmata.formats.file_names import languages_in_file_name
from paradigmata.formats.languages import UNKNOWN, tag_for
from paradigmata.formats.sheets import TextFile

MOST_PIECES = 20
_CLOSERS = "\"'”’»)]」』 \u00a0\u202f"
_UNSPACED = (
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}\u3000-\u303f\uff00-\uff65ー]"
)


def ends_a_sentence(text: str) -> bool:
    last = text.rstrip(_CLOSERS)[-1:]
    return last in ".!?…" if last.isascii() or last == "…" else bool(regex.match(r"\p{Sentence_Terminal}", last))


def joined(lines: Iterable[str]) -> str:
    """With a space between them, except in scripts that have none."""
    parts: list[str] = []
    for line in filter(None, map(str.strip, lines)):
        meeting = parts[-1][-1] + line[0] if parts else ""
        is_unspaced = not meeting or (not meeting.isascii() and regex.fullmatch(_UNSPACED + "{2}", meeting))
        is_hyphenated = meeting[:1] == "-" and parts[-1][-2:-1].isalpha() and line[0].islower()
        parts.append(line if is_unspaced or is_hyphenated else " " + line)
    return "".join(parts)


def language_for_cutting(file: TextFile) -> str:
    """Its abbreviations are known for some languages. The rest get general rules."""
    named = [*filter(None, map(tag_for, file.languages)), *languages_in_file_name(file.name, 1), UNKNOWN]
    return named[0].split("-")[0]


def cut(paragraph: str, language: str) -> list[str]:
    has_capitals = paragraph != paragraph.lower()
    sentences: list[list[str]] = []
    for piece in sentencex.segment(language, paragraph):
        if sentences and len(sentences[-1]) < MOST_PIECES and _goes_on("".join(sentences[-1]), piece, has_capitals):
            sentences[-1].append(piece)
        else:
            sentences.append([piece])
    return [sentence for pieces in sentences if (sentence := "".join(pieces).strip())]


def _goes_on(before: str, after: str, has_capitals: bool) -> bool:
    """sentencex also cuts after a list's number, within !Kung, and between a quotation and its frame."""
    first = after.lstrip(" —–-")[:1]
    is_within_word = before[-2:] in (" !", " ?") and after[:1].isalpha()
    is_quoted = before.endswith(("」", "』")) and after.startswith(("と", "って"))
    return (has_capitals and first.islower()) or is_within_word or is_quoted or not any(map(str.isalpha, before))
