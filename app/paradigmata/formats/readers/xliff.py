"""XLIFF 1.2 and 2."""

from collections.abc import Iterator

from paradigmata.formats.readers.xml import XML_LANG, Element, Unit, elements, has_root, sheet_of, text_of
from paradigmata.formats.sheets import Sheet, TextFile


def recognises(file: TextFile) -> bool:
    return has_root(file, "xliff")


def read(file: TextFile) -> Sheet:
    def units() -> Iterator[Unit]:
        for unit in elements(file, "trans-unit", "unit"):
            scopes = [unit, *unit.iterancestors()]
            if _inherited(scopes, "translate") == "no":
                continue
            languages = (
                _inherited(scopes, "source-language", "srcLang"),
                _inherited(scopes, "target-language", "trgLang"),
            )
            for source, target in _segments(unit):
                sides = zip((source, target), languages, ("source", "target"), strict=True)
                titled = [(side, language or role) for side, language, role in sides if side is not None]
                yield (source.sourceline or 0, [(side.get(XML_LANG) or title, text_of(side)) for side, title in titled])

    return sheet_of(file, "XLIFF", units)


def _inherited(scopes: list[Element], *names: str) -> str | None:
    return next((value for scope in scopes for name in names if (value := scope.get(name))), None)


def _segments(unit: Element) -> Iterator[tuple[Element, Element | None]]:
    for holder in unit.findall("{*}segment") or [unit]:
        source, target = holder.find("{*}source"), holder.find("{*}target")
        # XLIFF 1.2 marks the sentences of a paragraph in both its segmented source and its target.
        marks = holder.findall("{*}seg-source//{*}mrk[@mtype='seg']")
        translated = {mark.get("mid"): mark for mark in holder.findall("{*}target//{*}mrk[@mtype='seg']")}
        if marks and (translated or target is None or not text_of(target).strip()):
            yield from ((mark, translated.get(mark.get("mid"))) for mark in marks)
        elif source is not None:
            yield source, target
