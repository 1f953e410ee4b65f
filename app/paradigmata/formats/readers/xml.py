"""What the XML formats share: elements read as a stream, and their text without its inline tags."""

import re
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

lazy from lxml import etree

from paradigmata.errors import InputError, LimitError
from paradigmata.formats.languages import tag_for, without_region
from paradigmata.formats.sheets import Line, Sheet, TextFile

Element = Any  # lxml has no type information
Unit = tuple[int, list[tuple[str, str]]]  # a line number, and the titles and texts that belong together

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_BLANK_CODE = re.compile(r"<br\b|nbsp|\\(line|tab|par)\b|val=.(tab|\s)", re.IGNORECASE)
MAX_VARIANTS = 100  # rows made from one unit that has several texts in a language
_CODES = {"bpt", "ept", "it", "ph", "ut"}  # these hold the original document's markup


def has_root(file: TextFile, name: str) -> bool:
    return file.head.startswith("<") and bool(re.search(rf"<(\w+:)?{name}[\s>]", file.head))


def sheet_of(file: TextFile, name: str, units: Callable[[], Iterator[Unit]]) -> Sheet:
    """es-ES and ES share a column, unless some unit sets them side by side."""
    groups = dict.fromkeys(tuple(dict.fromkeys(title for title, _ in texts)) for _, texts in units())
    tags = {title: tag_for(title) or title for group in groups for title in group}
    bases = {title: without_region(tag) if tag_for(title) else title for title, tag in tags.items()}
    split = {
        bases[x] for group in groups for x, y in product(group, group) if bases[x] == bases[y] and tags[x] != tags[y]
    }
    columns = {title: tags[title] if base in split else base for title, base in bases.items()}
    titles = list(dict.fromkeys(columns.values()))
    places = {title: titles.index(column) for title, column in columns.items()}

    def lines() -> Iterator[Line]:
        for number, texts in units():
            variants: list[list[str]] = [[] for _ in titles]
            for title, text in texts:
                variants[places[title]].append(text)
            for count, cells in enumerate(product(*(texts or [""] for texts in variants))):
                if count == MAX_VARIANTS:
                    yield Line(number, [], f"more than {MAX_VARIANTS} combinations of variants")
                    break
                yield Line(number, list(cells))

    return Sheet(file.name, name, lines, file.encoding, titles)


def elements(file: TextFile, *names: str) -> Iterator[Element]:
    tags = [f"{{*}}{name}" for name in names]
    # libxml2 limits how far internal entities may expand. External ones are never read.
    parser = etree.XMLPullParser(tag=tags, resolve_entities="internal", remove_comments=True, remove_pis=True)
    try:
        with file.open() as text:
            chunk = text.read(1 << 16).lstrip("\ufeff \n")
            while chunk:
                parser.feed(chunk)
                for _, element in parser.read_events():
                    yield element
                    element.clear()
                    while element.getprevious() is not None:
                        del element.getparent()[0]
                chunk = text.read(1 << 16)
        parser.close()
    except etree.XMLSyntaxError as error:
        if "amplification" in error.msg or "entity loop" in error.msg.lower():
            raise LimitError(f"{file.name} has XML entities that expand past the limit.") from None
        raise InputError(f"{file.name} is not well-formed XML: {error.msg}") from None


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def text_of(element: Element) -> str:
    """The text without its inline tags."""
    parts = [element.text or ""]
    for child in element:
        if _stands_for_a_space(child):
            parts.append(" ")
        elif local_name(child) not in _CODES and child.get("mtype") != "x-sdl-deleted":
            parts.append(text_of(child))
        parts.append(child.tail or "")
    return "".join(parts)


def _stands_for_a_space(tag: Element) -> bool:
    """Without it, the words on either side would run together. `cp` is XLIFF 2's control character."""
    kind = tag.get("ctype") or tag.get("type") or tag.get("subType") or ""
    is_break = local_name(tag) in ("ph", "x", "ut") and (kind.endswith("lb") or _BLANK_CODE.search(tag.text or ""))
    return local_name(tag) == "cp" or bool(is_break)
