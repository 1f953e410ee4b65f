"""Filling the empty targets of an XLIFF 1.2 or 2 file, with their inline elements."""

import copy
import re
from collections import defaultdict, deque
from collections.abc import Iterator
from typing import NamedTuple

lazy from lxml import etree

from paradigmata.errors import InputError
from paradigmata.formats.documents.document import Document, Filling, Fillings, require_language
from paradigmata.formats.readers.inline_codes import InlineCodes
from paradigmata.formats.readers.xliff import inherited, laid_out, originals_of
from paradigmata.formats.readers.xml import Element, local_name
from paradigmata.formats.sheets import TextFile
from paradigmata.translation.codes import codes_in

_PAIRED = ("g", "pc", "mrk")


class _Segment:
    """A source as text, with a code for each inline element, and the way back from a translation to elements."""

    def __init__(self, source: Element, codes: InlineCodes) -> None:
        self._codes = codes
        self._elements: defaultdict[str, deque[tuple[Element, str]]] = defaultdict(deque)
        self._wrappers = []  # formatting that covers it all is no part of its sentence
        inner = source
        while len(inner) == 1 and _holds_text(inner[0]) and not f"{inner.text or ''}{inner[0].tail or ''}".strip():
            self._wrappers.append(inner := inner[0])
        self._spare = 900
        self.text = laid_out(self._content(inner), source)

    def _content(self, element: Element) -> str:
        parts = [element.text or ""]
        for child in element:
            if _holds_text(child):
                start, end = self._codes.pair_of(child)
                if not (_is_one_code(start + end, 2) and start.startswith("<")):
                    self._spare += 1
                    start, end = f"<g{self._spare}>", f"</g{self._spare}>"
                self._elements[start].append((child, "start"))
                parts += [start, self._content(child), end]
                self._elements[end].append((child, "end"))
            elif isinstance(child.tag, str):  # and not a comment
                if not _is_one_code(code := self._codes.code_of(child), 1):
                    self._spare += 1
                    code = f"<x{self._spare}/>"
                self._elements[code].append((child, "whole"))
                parts.append(code)
            parts.append(child.tail or "")
        return "".join(parts)

    def elements_for(self, translation: str) -> Element | None:
        """An element that holds the translation, or None if that lacks one of the source's."""
        path = [root := etree.Element("target")]
        for wrapper in self._wrappers:
            path.append(etree.SubElement(path[-1], wrapper.tag, wrapper.attrib))
        depth, waiting = len(path), copy.copy(self._elements)
        codes = "|".join(map(re.escape, sorted(waiting, key=len, reverse=True))) or "$^"
        for piece in re.split(f"({codes})", re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", translation)):
            element, part = waiting[piece].popleft() if waiting.get(piece) else (None, "text")
            if element is not None and part == "start":
                path.append(etree.SubElement(path[-1], element.tag, element.attrib))
            elif part == "end" and len(path) > depth:
                path.pop()
            elif part == "whole":
                path[-1].append(copy.deepcopy(element))
                path[-1][-1].tail = None
            elif part == "end":
                return None
            elif len(path[-1]):
                path[-1][-1].tail = (path[-1][-1].tail or "") + piece
            else:
                path[-1].text = (path[-1].text or "") + piece
        return None if any(waiting.values()) else root


def _holds_text(element: Element) -> bool:
    """Text that is protected is carried over whole, as a code is."""
    is_protected = element.get("mtype") == "protected" or element.get("translate") == "no"
    return local_name(element) in _PAIRED and not is_protected


def _is_one_code(text: str, count: int) -> bool:
    """Whether the translator would keep it whole."""
    codes = codes_in(text, joined=False)
    return len(codes) == count and sum(len(code.text) for code in codes) == len(text) and not text[0].isalnum()


class _Slot(NamedTuple):
    holder: Element  # a trans-unit or a segment
    mark: str | None  # the id of one of its sentences, if XLIFF 1.2 has divided it
    segment: _Segment


def open_document(file: TextFile, source: str, target: str) -> Document:
    try:
        with file.open() as text:
            parser = etree.XMLParser(encoding="utf-8", resolve_entities="internal", strip_cdata=False)
            root = etree.fromstring(text.read().lstrip("\ufeff \n").encode(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{file.name} is not well-formed XML: {error.msg}") from None
    is_second = root.get("version", "1").startswith("2") or root.get("srcLang") is not None
    for scope in [root] if is_second else root.findall("{*}file"):
        own, other = ("srcLang", "trgLang") if is_second else ("source-language", "target-language")
        require_language(file.name, scope.get(own), source, "source")
        require_language(file.name, scope.get(other), target, "target")
        scope.set(other, scope.get(other) or target)
    slots = [slot for unit in root.iter("{*}trans-unit", "{*}unit") for slot in _slots(unit)]

    def filled(fillings: Fillings) -> bytes:
        for slot in slots:
            if filling := fillings.get(slot.segment.text):
                _fill(slot, filling, is_second=is_second)
        return bytes(etree.tostring(root.getroottree(), encoding="UTF-8", xml_declaration=True)) + b"\n"

    return Document([slot.segment.text for slot in slots], filled)


def _is_empty(element: Element | None) -> bool:
    return element is None or not (len(element) or (element.text or "").strip())


def _slots(unit: Element) -> Iterator[_Slot]:
    if inherited([unit, *unit.iterancestors()], "translate") == "no":
        return
    for holder in unit.findall("{*}segment") or [unit]:
        marks = holder.findall("{*}seg-source//{*}mrk[@mtype='seg']")
        done = {mark.get("mid"): mark for mark in holder.iterfind("{*}target//{*}mrk[@mtype='seg']")}
        is_new = _is_empty(holder.find("{*}target"))
        sources = [
            (mark, mark.get("mid"))
            for mark in marks
            if is_new or (mark.get("mid") in done and _is_empty(done[mark.get("mid")]))
        ]
        if is_new and not marks:
            sources = [(source, None) for source in holder.findall("{*}source")]
        for source, mark in sources:
            if "".join(source.itertext()).strip():
                yield _Slot(holder, mark, _Segment(source, InlineCodes(originals_of(unit))))


def _fill(slot: _Slot, filling: Filling, *, is_second: bool) -> None:
    if (content := slot.segment.elements_for(filling.text)) is None:
        return
    target = _target_of(slot.holder)
    marks = (mark for mark in target.iterfind(".//{*}mrk[@mtype='seg']") if mark.get("mid") == slot.mark)
    place = next(marks, target)
    place.text = content.text
    place.extend(content)
    if is_second:
        # XLIFF 2 has no state for review, and "initial" is the only one that is not finished.
        slot.holder.set("state", "translated" if filling.is_final else "initial")
        slot.holder.attrib.pop("subState", None)
        if not filling.is_final:
            slot.holder.set("subState", "paradigmata:needs-review")
    elif not filling.is_final or target.get("state") != "needs-review-translation" or slot.mark is None:
        target.set("state", "translated" if filling.is_final else "needs-review-translation")


def _target_of(holder: Element) -> Element:
    """It is made if it is missing, with the same empty sentences as a divided source."""
    before = [*holder.findall("{*}source"), *holder.findall("{*}seg-source")][-1]
    if (target := holder.find("{*}target")) is None:
        target = etree.Element(before.tag.removesuffix(local_name(before)) + "target")
        previous = before.getprevious()
        target.tail, before.tail = before.tail, holder.text if previous is None else previous.tail
        before.addnext(target)
    if local_name(before) == "seg-source" and _is_empty(target):
        target.text = before.text
        target.extend(map(copy.deepcopy, before))
        for mark in target.iterfind(".//{*}mrk[@mtype='seg']"):
            mark.text, mark[:] = None, []
    return target
