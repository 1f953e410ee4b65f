"""Anki's notes in plain text, with the # headers that say how to read them."""

import html
import re
from collections.abc import Iterator
from itertools import takewhile

from paradigmata.errors import InputError
from paradigmata.formats.readers.delimited import quoted_rows
from paradigmata.formats.roles import IGNORED
from paradigmata.formats.sheets import Line, Sheet, TextFile

_HEADER = re.compile(
    r"#\s*(separator|html|tags|columns|notetype|deck|if matches|(?:notetype|deck|tags|guid) column)\s*:(.*)",
    re.IGNORECASE,
)
_SEPARATORS = frozendict(tab="\t", pipe="|", semicolon=";", colon=":", comma=",", space=" ")  # as Anki tries them
_BREAK = re.compile(r"(?:<br\s*/?>|</?(?:div|p|li)\b[^<>]*>)", re.IGNORECASE)
_TAG = re.compile(r"<(?:rt|rp)>[^<>]*|</?[A-Za-z][^<>]*>|<!--[^<>]*-->")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*?)(?:::[^{}]*)?\}\}")
_SOUND = re.compile(r"\[sound:[^\[\]]*\]")


def recognises(file: TextFile) -> bool:
    # Older releases write no headers.
    has_media = "\t" in file.head and bool(_SOUND.search(file.head) or _CLOZE.search(file.head))
    return has_media or bool(file.first_lines and _HEADER.match(file.first_lines[0]))


def read(file: TextFile) -> Sheet:
    top = list(takewhile(lambda line: line.startswith("#"), file.first_lines))
    headers = {match[1].lower(): match[2] for line in top if (match := _HEADER.match(line))}
    separator = _separator(file, headers, "".join(file.first_lines[len(top) :][:1]))
    is_html = headers.get("html", "true").strip().lower() != "false"

    def lines() -> Iterator[Line]:
        with file.open() as text:
            for line in quoted_rows(file, (line.lstrip("\ufeff") for line in text), separator, comment="#"):
                yield line._replace(cells=[_plain(cell, is_html) for cell in line.cells])

    special = {
        int(value.strip()) - 1: key.split()[0]
        for key, value in headers.items()
        if key.endswith(" column") and re.fullmatch(r"\s*[1-9][0-9]{0,2}\s*", value)
    }
    titles = [title.strip(' "') for title in headers["columns"].split(separator)] if "columns" in headers else []
    width = max([len(titles), *(place + 1 for place in special)])
    named = [special.get(place) or "".join(titles[place : place + 1]) for place in range(width)]
    return Sheet(file.name, "Anki", lines, file.encoding, named, dict.fromkeys(special, IGNORED))


def _separator(file: TextFile, headers: dict[str, str], first_note: str) -> str:
    if "separator" not in headers:
        return next((each for each in _SEPARATORS.values() if each in first_note and each != " "), "\t")
    given = headers["separator"]
    separator = _SEPARATORS.get(given.strip().lower(), given.strip() or given)
    if separator not in _SEPARATORS.values():
        raise InputError(f"{file.name} names the separator “{given}”, which Anki does not have.")
    return separator


def _plain(field: str, is_html: bool) -> str:
    if "{{" in field or "[sound:" in field:
        field = _SOUND.sub("", _CLOZE.sub(r"\1", field))
    if is_html and ("<" in field or "&" in field):
        lines = _TAG.sub("", _BREAK.sub("\n", " ".join(field.split()))).split("\n")
        field = html.unescape("\n".join(filter(None, map(str.strip, lines))).replace("&nbsp;", " "))
    return field
