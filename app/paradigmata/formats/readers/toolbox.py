"""Toolbox's and Shoebox's standard format, in which each field starts with a backslash and its marker."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from paradigmata.errors import LimitError
from paradigmata.formats.readers.units import MAX_COLUMNS
from paradigmata.formats.roles import IGNORED, NOTES, UNSETTLED
from paradigmata.formats.sheets import Line, Sheet, TextFile

type Field = tuple[int, str, str]  # its line, its marker and its text

_FIELD = re.compile(r"\\(\w[\w@.-]{0,40})(?:\s+|$)")
# Each project chooses its markers. These are the usual ones, the likeliest first.
_TEXTS = ("tx", "t", "trs", "text", "txt")
_TRANSLATIONS = re.compile(r"ft\w{0,3}|f|fe|fn|tf|tl|tr|free")
_NOTES = ("nt", "note", "cmt")
_RECORDS = ("ref", "lx")
# A gloss, a definition or an example's translation: in English, the national or regional language, or any other.
_MEANING = re.compile(r"([gdx])([enr]|_\w+)")
_ANALYSES = re.compile(r"id|ref|mb|m|ge|g|gn|gl|ps|p|dt|ELAN\w+")


def recognises(file: TextFile) -> bool:
    marked = [bool(_FIELD.match(line)) for line in file.first_lines]
    return file.head.startswith("\\_sh ") or (len(marked) > 1 and marked[0] and sum(marked) * 2 > len(marked))


def read(file: TextFile) -> Sheet:
    markers = list(dict.fromkeys(marker for _, marker, _ in fields_of(file)))
    if len(markers) > MAX_COLUMNS:
        raise LimitError(f"{file.name} has {len(markers):,} different markers, and the limit is {MAX_COLUMNS:,}.")
    if "lx" in markers and not set(_TEXTS) & set(markers):
        return _lexicon(file, markers)
    texts = [*islice((marker for marker in _TEXTS if marker in markers), 1)]
    texts += filter(_TRANSLATIONS.fullmatch, markers) if texts else ()
    texts = texts or [marker for marker in markers if not _ANALYSES.fullmatch(marker) and marker not in _NOTES]
    order = [*texts, *(marker for marker in markers if marker not in texts)]
    record = next((marker for marker in _RECORDS if marker in markers), None) or _first_repeated(file)

    def lines() -> Iterator[Line]:
        for number, fields in _sentences(file, record, texts):
            yield Line(number, [fields.get(marker, "") for marker in order])

    roles = {n: UNSETTLED if each in texts else NOTES if each in _NOTES else IGNORED for n, each in enumerate(order)}
    return Sheet(file.name, "Toolbox", lines, file.encoding, [f"\\{marker}" for marker in order], roles)


def fields_of(file: TextFile) -> Iterator[Field]:
    """A field goes on to the next marker. The spaces that line up its words are dropped."""
    first, marker = 0, ""
    words: list[str] = []
    for number, line in file.numbered_lines():
        if match := _FIELD.match(line):
            if marker and not marker.startswith("_"):
                yield first, marker, " ".join(words)
            first, marker, words = number, match[1], line[match.end() :].split()
        else:
            words += line.split()
    if marker and not marker.startswith("_"):
        yield first, marker, " ".join(words)


def _first_repeated(file: TextFile) -> str:
    """Where there is no \\ref, the first marker that comes again starts each record."""
    markers = [marker for _, marker, _ in islice(fields_of(file), 500) if marker != "id"]
    return next((marker for marker in markers if markers.count(marker) > 1), "")


def _sentences(file: TextFile, record: str, texts: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """A long sentence is wrapped into several bundles of lines, and its translation follows the last."""
    first = 0
    parts: dict[str, list[str]] = {}
    for number, marker, text in fields_of(file):
        is_after_translation = marker in texts[:1] and marker in parts and any(each in parts for each in texts[1:])
        if marker in (record, "id") or is_after_translation:
            if any(each in parts for each in texts):
                yield first, {key: " ".join(values) for key, values in parts.items()}
            parts = {}
        first = first if parts else number
        if text:
            parts.setdefault(marker, []).append(text)
    if any(each in parts for each in texts):
        yield first, {key: " ".join(values) for key, values in parts.items()}


def _lexicon(file: TextFile, markers: list[str]) -> Sheet:
    """A dictionary gives each sense of a headword with its glosses, and each example with its translations."""
    meanings = {marker: match for marker in markers if (match := _MEANING.fullmatch(marker))}
    languages = list(dict.fromkeys(match[2] for match in meanings.values()))

    def line(number: int, own: str, fields: dict[str, str], kinds: str) -> Line:
        # A definition serves where there is no gloss.
        found = ([fields[kind + language] for kind in kinds if kind + language in fields] for language in languages)
        return Line(number, [own, *("".join(texts[:1]) for texts in found)])

    def lines() -> Iterator[Line]:
        start, headword, example = 0, "", ""
        sense: dict[str, str] = {}
        translations: dict[str, str] = {}
        for number, marker, text in chain(fields_of(file), [(0, "lx", "")]):
            is_entry = marker in ("lx", "se")
            if (is_entry or marker in sense or (marker == "sn" and sense)) and headword:
                yield line(start, headword, sense, "gd")
                start, sense = number, {}
            if (is_entry or marker == "xv" or marker in translations) and example:
                yield line(start, example, translations, "x")
                example, translations = example * (marker in translations), {}
            if is_entry:
                start, headword = number, text
            elif marker == "xv":
                example = text
            elif marker in meanings and text:
                (translations if marker[0] == "x" else sense)[marker] = text

    titles = ["\\lx", *(" ".join(f"\\{each}" for each in meanings if each[1:] == language) for language in languages)]
    others = [f"\\{marker}" for marker in markers if marker not in ("lx", "se", "xv", *meanings)]
    notes = [f"the fields {', '.join(others)} were left out."] if others else []
    roles = dict.fromkeys(range(len(titles)), UNSETTLED)
    return Sheet(file.name, "Toolbox lexicon", lines, file.encoding, titles, roles, notes=notes)
