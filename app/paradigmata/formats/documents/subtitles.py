"""Translating subtitles cue by cue. Their numbers, times and styles stay."""

import re

from paradigmata.formats.documents.document import Document, Fillings
from paradigmata.formats.readers.subtitles import TIMING
from paradigmata.formats.sheets import TextFile

_CUE = re.compile(
    rf"^({TIMING.pattern.removeprefix('\\s*')}[^\n]*\n)((?:[^\n]*\S[^\n]*(?:\n|\Z))+)", re.MULTILINE | re.ASCII
)
_DIALOGUE = re.compile(r"^(Dialogue:(?:[^,\n]*,){9})(?![^\n]*\\p[1-9])([^\n]+)", re.MULTILINE)


def open_document(file: TextFile, source: str, target: str) -> Document:
    with file.open() as stream:
        whole = stream.read().lstrip("\ufeff")
    is_substation = file.head.startswith("[Script Info]")
    pattern, line_break = (_DIALOGUE, "\\N") if is_substation else (_CUE, "\n")

    def text_of(cue: re.Match[str]) -> str:
        return cue[2].strip().replace(line_break, "\n")

    def filled(fillings: Fillings) -> bytes:
        def translated(cue: re.Match[str]) -> str:
            if text_of(cue) not in fillings:
                return cue[0]
            lines = filter(str.strip, fillings[text_of(cue)].text.split("\n"))  # a blank one would end the cue
            return cue[1] + line_break.join(lines) + "\n" * cue[2].endswith("\n")

        return pattern.sub(translated, whole).replace("\n", "\r\n" if "\r\n" in file.head else "\n").encode()

    return Document(list(filter(None, map(text_of, pattern.finditer(whole)))), filled)
