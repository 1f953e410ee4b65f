"""Reading gettext catalogues."""

import re
from collections.abc import Iterator
from pathlib import Path

lazy from translate.storage import pypo

from paradigmata.errors import InputError
from paradigmata.formats.languages import is_major, languages_in_file_name
from paradigmata.formats.sheets import Line, Sheet, TextFile


def recognises(file: TextFile) -> bool:
    return file.suffix in (".po", ".pot") or bool(re.search(r'^msgid ".*\s+msgstr "', file.head, re.MULTILINE))


def read(file: TextFile) -> Sheet:
    """A fuzzy translation is a guess, so only its source is kept."""
    with file.open() as stream:
        text = stream.read().lstrip("\ufeff")
    try:
        # The text is decoded already, whatever its header says.
        catalogue = pypo.pofile.parsestring(re.sub(r"charset=[\w-]+", "charset=UTF-8", text, count=1).encode())
    except ValueError as error:
        raise InputError(f"{file.name} is not a valid PO file: {error}") from None
    header = catalogue.parseheader()
    starts = [number for number, line in enumerate(text.split("\n"), 1) if re.match(r'\s*msgid\s*"', line)]

    def lines() -> Iterator[Line]:
        for number, unit in zip(starts, (unit for unit in catalogue.units if not unit.isobsolete()), strict=False):
            if not unit.isheader():
                sources, targets = (getattr(side, "strings", [side]) for side in (unit.source, unit.target))
                for source, target in zip(sources, [*targets, ""], strict=False):
                    yield Line(number, [str(source), "" if unit.isfuzzy() else str(target)])

    in_name = [word for word in Path(file.name).stem.split("-")[1:] if len(word) == 2 and is_major(word)]
    targets = [header.get("Language"), *languages_in_file_name(file.name, 1), *in_name[-1:], "target"]
    titles = [header.get("X-Source-Language") or "en", next(filter(None, targets))]
    return Sheet(file.name, "PO", lines, file.encoding, titles)
