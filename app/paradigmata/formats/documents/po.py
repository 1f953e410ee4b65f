"""Filling the empty translations of a PO or POT file. Every other line stays as it is."""

import gettext
import re
from collections.abc import Iterator
from typing import NamedTuple

lazy from babel import UnknownLocaleError
lazy from babel.messages import plurals, pofile

from paradigmata.errors import InputError
from paradigmata.formats.documents.document import Document, Fillings, require_language
from paradigmata.formats.readers.catalogues import Entry, header_of
from paradigmata.formats.readers.po import MAX_FORMS, entry_lines, entry_of
from paradigmata.formats.sheets import TextFile
from paradigmata.translation.codes import placeholders_of

type Lines = list[tuple[int, str]]


class _Plurals(NamedTuple):
    formula: str
    count: int  # type: ignore[assignment]
    singular: int  # the form for 1
    is_only_for_one: bool  # in Russian it also serves for 21


def open_document(file: TextFile, source: str, target: str) -> Document:
    entries = [(lines, entry) for lines in entry_lines(file) if (entry := entry_of(lines))]
    for _, entry in entries:
        if entry.problem:
            raise InputError(f"The entry at line {entry.number} of {file.name} cannot be read: {entry.problem}.")
    header = header_of(entry for _, entry in entries)
    require_language(file.name, header.get("language"), target, "target")
    require_language(file.name, header.get("x-source-language"), source, "source")
    empty = [(lines, entry) for lines, entry in entries if entry.sources[0].strip() and not any(entry.targets)]
    has_plurals = any(len(entry.sources) > 1 for _, entry in empty)
    forms = _plurals(header.get("plural-forms", "")) or _plurals(_usual_formula(target))
    if has_plurals and not forms:
        raise InputError(f"{file.name} has plurals, but no Plural-Forms in its header. Add that line for {target}.")

    def filled(fillings: Fillings) -> bytes:
        written = dict(file.numbered_lines())
        edits = dict(_header_edits(entries, header, target, forms))
        for lines, entry in empty:
            if all(text in fillings for text in entry.sources):
                edits |= _entry_edits(lines, entry, fillings, forms)
        start = edits.pop(0, [])
        out = [*start, *(line for number, old in written.items() for line in edits.get(number, [old]))]
        return "".join(line + ("\r\n" if "\r\n" in file.head else "\n") for line in out).encode() if out else b""

    return Document([text for _, entry in empty for text in entry.sources], filled)


def _usual_formula(language: str) -> str:
    try:
        usual = plurals.get_plural(language.split("-")[0])
    except UnknownLocaleError, ValueError:
        return ""
    if "1000000" in usual.plural_expr and usual.num_plurals == 3:  # gettext's catalogues have no form for millions
        return f"nplurals=2; plural=({'n != 1' if gettext.c2py(usual.plural_expr)(0) else 'n > 1'});"
    return str(usual.plural_forms)


def _plurals(formula: str) -> _Plurals | None:
    if not (match := re.search(r"nplurals\s*=\s*(\d+)\s*;\s*plural\s*=\s*([^;]+)", formula)):
        return None
    try:
        forms = list(map(gettext.c2py(match[2].strip()), range(1, 200)))
    except ValueError, ZeroDivisionError:
        return None
    return _Plurals(formula, min(int(match[1]), MAX_FORMS), forms[0], forms.count(forms[0]) == 1)


def _header_edits(
    entries: list[tuple[Lines, Entry]], header: dict[str, str], target: str, forms: _Plurals | None
) -> Iterator[tuple[int, list[str]]]:
    """The file is written as UTF-8, and a template gains its language and its plurals."""
    wanted = {"Content-Type": "text/plain; charset=UTF-8"}
    if not header.get("language"):
        wanted["Language"] = target.replace("-", "_")
    if forms and not _plurals(header.get("plural-forms", "")):
        wanted["Plural-Forms"] = forms.formula
    changed = {name: value for name, value in wanted.items() if header.get(name.lower(), "").lower() != value.lower()}
    lines, entry = entries[0] if entries and not entries[0][1].sources[0] else ([], None)
    fields = [field for field in (entry.targets[0].split("\n") if entry else ()) if field]
    for name, value in changed.items():
        place = next((n for n, field in enumerate(fields) if field.lower().startswith(name.lower() + ":")), len(fields))
        fields[place : place + 1] = [f"{name}: {value}"]
    statement = ['msgstr ""', *(pofile.escape(field + "\n") for field in fields)]
    if not entry:
        yield 0, ['msgid ""', *statement, ""]
    elif changed:
        yield from _with_msgstr(lines, statement).items()


def _entry_edits(lines: Lines, entry: Entry, fillings: Fillings, forms: _Plurals | None) -> dict[int, list[str]]:
    own = [fillings[text] for text in entry.sources]
    is_final = all(filling.is_final for filling in own)
    if len(own) == 1 or not forms:
        statement = _statement("msgstr", own[0].text)
    else:
        fits = forms.is_only_for_one or placeholders_of(entry.sources[0]) == placeholders_of(entry.sources[1])
        singular = forms.singular if forms.count > 1 and fits else None
        texts = [own[form != singular].text for form in range(forms.count)]
        statement = [line for form, text in enumerate(texts) for line in _statement(f"msgstr[{form}]", text)]
        is_final = is_final and forms.count <= 2 and fits  # one stored plural cannot be right for several forms
    edits = _with_msgstr(lines, statement)
    if not is_final and not entry.is_fuzzy:
        flags = [(number, line) for number, line in lines if line.startswith("#,")]
        number, line = (flags or [(n, text) for n, text in lines if text.startswith(("#|", "msg"))])[0]
        edits[number] = ["#, fuzzy," + line[2:]] if flags else ["#, fuzzy", line]
    return edits


def _with_msgstr(lines: Lines, statement: list[str]) -> dict[int, list[str]]:
    first = next(number for number, line in lines if line.startswith("msgstr"))
    return {number: statement * (number == first) for number, _ in lines if number >= first}


def _statement(keyword: str, text: str) -> list[str]:
    pieces = re.findall(r"[^\n]*\n|[^\n]+", text)
    return [f"{keyword} {pofile.escape(text)}"] if len(pieces) < 2 else [f'{keyword} ""', *map(pofile.escape, pieces)]
