"""The text of a TMX or XLIFF segment, with its placeholders and inline codes kept as text.

A code is written as it stood in the original document, such as {0} or <b>. One that the file does not spell out, or
that is very long, gets a number that is the same on each side of its unit: <x1/>, or <g1> and </g1> for a pair.
"""

import html
import re

from paradigmata.formats.readers.xml import Element, local_name

MAX_CODE = 60  # characters
_SHAPES = frozendict(ph="<x{}/>", x="<x{}/>", ut="<x{}/>", it="<x{}/>", bpt="<g{}>", bx="<g{}>", sc="<g{}>")
_CLOSING = frozenset(["ept", "ex", "ec"])
_BREAK = re.compile(r"<(\w+:)?(br|lb)\b[^<>]*>|\\(line|par)\b ?|\\n|\r?\n", re.IGNORECASE)
_BLANKS = frozendict({"&nbsp;": "\u00a0", "\\~": "\u00a0", "\\tab": "\t", "\\tab ": "\t"})
_MEMOQ = re.compile(r'<mq:\w+ [^<>]*?\bval="([^"]*)"')  # it wraps the original's code in one of its own
_NUMBERED = re.compile(r"</?g\d+>|<x\d+/>")


class InlineCodes:
    """For the segments of one unit. `originals` holds the codes that XLIFF 2 keeps beside them, by id."""

    def __init__(self, originals: dict[str, str] = {}) -> None:  # noqa: B006
        self._originals = originals
        self._numbers: dict[tuple[bool, str], int] = {}
        self._pairs: dict[str, int] = {}  # the numbers of the open pairs that have one
        self._unnamed = 0

    def text_of(self, segment: Element) -> str:
        if not len(segment):
            return segment.text or ""
        self._unnamed = 0
        text = self._content(segment).strip()
        # Formatting that covers the whole segment is no part of its sentence.
        while (whole := re.fullmatch(r"<(g\d+)>(.*)</\1>", text, re.DOTALL)) and f"</{whole[1]}>" not in whole[2]:
            text = whole[2].strip()
        return text if _NUMBERED.sub("", text).strip() else ""

    def _content(self, element: Element) -> str:
        return (element.text or "") + "".join(self._inline(child) + (child.tail or "") for child in element)

    def _inline(self, tag: Element) -> str:
        name = local_name(tag)
        if name in _SHAPES or name in _CLOSING:
            return self.code_of(tag)
        if name in ("g", "pc"):
            start, end = self.pair_of(tag)
            return start + self._content(tag) + end
        if name == "cp":  # XLIFF 2's way to write a control character
            return " "
        return "" if tag.get("mtype") == "x-sdl-deleted" else self._content(tag)

    def pair_of(self, tag: Element) -> tuple[str, str]:
        """The codes before and after an element that holds text."""
        start, end = (self._original(tag, f"dataRef{side}", f"equiv{side}") for side in ("Start", "End"))
        if start and end and len(start) <= MAX_CODE:
            return start, end
        number = self._number(tag, is_pair=True)
        return f"<g{number}>", f"</g{number}>"

    def code_of(self, tag: Element) -> str:
        name = local_name(tag)
        code = "".join(tag.itertext()) or self._original(tag, "dataRef", "equiv-text") or tag.get("equiv") or ""
        if wrapped := _MEMOQ.match(code):
            code = html.unescape(wrapped[1])
        kind = tag.get("ctype") or tag.get("type") or tag.get("subType") or ""
        if _BREAK.fullmatch(code) or (name in ("ph", "x") and re.fullmatch(r"(xlf:|x-)?(lb|br)", kind)):
            return "\n"
        pair = tag.get("i") or tag.get("rid") or tag.get("startRef") or tag.get("id") or ""
        if name in _CLOSING:
            if pair not in self._pairs and code and len(code) <= MAX_CODE:
                return code
            return f"</g{self._pairs.pop(pair, None) or self._number(tag, is_pair=True)}>"
        if code and len(code) <= MAX_CODE:
            return _BLANKS.get(code, code)
        shape = _SHAPES.get(name, "<x{}/>")
        is_pair = shape == "<g{}>"
        number = self._number(tag, is_pair=is_pair)
        if is_pair:
            self._pairs[pair] = number
        return shape.format(number)

    def _original(self, tag: Element, reference: str, equivalent: str) -> str:
        return self._originals.get(tag.get(reference)) or tag.get(equivalent) or ""

    def _number(self, tag: Element, *, is_pair: bool) -> int:
        """Codes are matched across the sides by their ids, or else by their order."""
        identity = tag.get("x") or tag.get("id") or tag.get("i")
        self._unnamed += not identity
        return self._numbers.setdefault((is_pair, identity or f"#{self._unnamed}"), len(self._numbers) + 1)
