"""TMX translation memories."""

from collections.abc import Iterator

from paradigmata.formats.readers.inline_codes import InlineCodes
from paradigmata.formats.readers.units import Unit
from paradigmata.formats.readers.xml import XML_LANG, Element, has_root, local_name, xml_sheet
from paradigmata.formats.roles import DETAILS
from paradigmata.formats.sheets import Sheet, TextFile

CREATOR = "Paradigmata"
PROPERTIES = frozendict({f"x-{role}": role for role in DETAILS})


def recognises(file: TextFile) -> bool:
    return has_root(file, "tmx")


def read(file: TextFile) -> Sheet:
    is_own = f'creationtool="{CREATOR}"' in file.head
    return xml_sheet(file, "TMX", ("tu",), _units, forces_regions=not is_own)


def _units(unit: Element) -> Iterator[Unit]:
    texts, codes = [], InlineCodes()
    for child in unit:
        if local_name(child) == "tuv":
            language = child.get(XML_LANG) or child.get("lang") or "text"
            segments = [codes.text_of(segment) for segment in child if local_name(segment) == "seg"]
            if not segments and (child.text or "").strip():
                segments = [codes.text_of(child) if child.find("{*}prop") is None else child.text]
                yield Unit(child.sourceline or 0, [], remark="mended: its text stood outside a <seg>")
            texts += [(language, segment) for segment in segments]
        elif role := PROPERTIES.get(child.get("type")):
            texts.append((role, child.text or ""))
    yield Unit(unit.sourceline or 0, texts)
