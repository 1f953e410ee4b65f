"""TMX translation memories."""

from collections.abc import Iterator

from paradigmata.formats.readers.xml import XML_LANG, Unit, elements, has_root, local_name, sheet_of, text_of
from paradigmata.formats.sheets import Sheet, TextFile

CREDIT_PROPERTY = "x-credit"


def recognises(file: TextFile) -> bool:
    return has_root(file, "tmx")


def read(file: TextFile) -> Sheet:
    def units() -> Iterator[Unit]:
        for unit in elements(file, "tu"):
            texts = []
            for child in unit:
                if local_name(child) == "tuv":
                    language = child.get(XML_LANG) or child.get("lang") or "text"
                    texts += [(language, text_of(segment)) for segment in child if local_name(segment) == "seg"]
                elif child.get("type") == CREDIT_PROPERTY:
                    texts.append(("credit", text_of(child)))
            yield unit.sourceline or 0, texts

    return sheet_of(file, "TMX", units)
