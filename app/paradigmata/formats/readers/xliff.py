"""XLIFF 1.2 and 2."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from paradigmata.formats.cell_kinds import are_ids
from paradigmata.formats.columns import SAMPLE_LINES
from paradigmata.formats.languages import UNKNOWN
from paradigmata.formats.readers.inline_codes import InlineCodes
from paradigmata.formats.readers.units import Unit
from paradigmata.formats.readers.xml import XML_LANG, Element, has_root, xml_sheet
from paradigmata.formats.roles import IGNORED
from paradigmata.formats.sheets import UNFINISHED, Sheet, TextFile

XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
NO_TARGET = "it does not name its translations' language, so they are stored as und."
_INDENTATION = re.compile(r" *\n(?:\t| {2})\s*")
_DONE = frozenset(["translated", "reviewed", "signed-off", "final"])
_GUESSES = frozenset(["fuzzy-match", "mt-suggestion", "tm-suggestion", "leveraged-mt"])
# Trados and memoQ keep the state in attributes of their own.
_TRADOS_UNFINISHED = frozenset(["Unspecified", "Draft", "RejectedTranslation", "RejectedSignOff"])
_MEMOQ_UNFINISHED = frozenset(
    ["NotStarted", "PreTranslated", "AssembledFromFragments", "MachineTranslated", "Rejected"]
)


def recognises(file: TextFile) -> bool:
    return has_root(file, "xliff")


def read(file: TextFile) -> Sheet:
    sheet = xml_sheet(file, "XLIFF", ("trans-unit", "unit"), _units, forces_regions=True)
    titles = sheet.titles or []
    if len(titles) > 1 and are_ids(
        [line.cells[0].strip() for line in islice(sheet.lines(), SAMPLE_LINES) if line.cells and line.cells[0]]
    ):
        sheet = replace(sheet, roles={**sheet.roles, 0: IGNORED}, notes=["its sources are keys, and not sentences."])
    if "target" in titles and "source" not in titles:
        return replace(sheet, assumed={titles.index("target"): (UNKNOWN, NO_TARGET)})
    return sheet


def _units(unit: Element) -> Iterator[Unit]:
    scopes = [unit, *unit.iterancestors()]
    if inherited(scopes, "translate") == "no":
        yield Unit(unit.sourceline or 0, [], remark="left out: the file marks it as not to be translated")
        return
    source_language = inherited(scopes, "source-language", "srcLang") or "source"
    target_language = inherited(scopes, "target-language", "trgLang") or "target"
    originals = originals_of(unit)
    for source, target in _segments(unit):
        codes = InlineCodes(originals)
        texts = [(source.get(XML_LANG) or source_language, laid_out(codes.text_of(source), source))]
        translation = "" if target is None else laid_out(codes.text_of(target), target)
        is_unfinished = bool(translation.strip()) and _is_unfinished(unit, target)
        if target is not None and translation.strip() and not is_unfinished:
            texts.append((target.get(XML_LANG) or target_language, translation))
        yield Unit(source.sourceline or 0, texts, remark=UNFINISHED * is_unfinished)


def originals_of(unit: Element) -> dict[str, str]:
    return {data.get("id"): data.text or "" for data in unit.iterfind("{*}originalData/{*}data")}


def inherited(scopes: list[Element], *names: str) -> str | None:
    return next((value for scope in scopes for name in names if (value := scope.get(name))), None)


def _segments(unit: Element) -> Iterator[tuple[Element, Element | None]]:
    for holder in unit.findall("{*}segment") or [unit]:
        source, target = holder.find("{*}source"), holder.find("{*}target")
        # XLIFF 1.2 marks the sentences of a paragraph in both its segmented source and its target.
        marks = holder.findall("{*}seg-source//{*}mrk[@mtype='seg']")
        translated = (
            {mark.get("mid"): mark for mark in holder.iterfind("{*}target//{*}mrk[@mtype='seg']")} if marks else {}
        )
        if marks and (translated or target is None or not "".join(target.itertext()).strip()):
            yield from ((mark, translated.get(mark.get("mid"))) for mark in marks)
        elif source is not None:
            yield source, target


def laid_out(text: str, side: Element) -> str:
    """Unless white space is to be preserved, an indented line break only lays out the XML."""
    if "\n" in text and inherited([side, *side.iterancestors()], XML_SPACE) != "preserve":
        return _INDENTATION.sub(" ", text)
    return text


def _is_unfinished(unit: Element, target: Element) -> bool:
    scopes = [target, *target.iterancestors("{*}target", "{*}segment")]
    state = inherited(scopes, "state") or ""
    if state in ("new", "initial") or state.startswith("needs-"):
        return True
    if inherited(scopes, "state-qualifier") in _GUESSES and state not in _DONE and unit.get("approved") != "yes":
        return True
    if unit.get("{MQXliff}status") in _MEMOQ_UNFINISHED:
        return True
    definitions = (each for each in unit.iterfind("{*}seg-defs/{*}seg") if each.get("id") == target.get("mid"))
    return any(each.get("conf", "Unspecified") in _TRADOS_UNFINISHED for each in definitions)
