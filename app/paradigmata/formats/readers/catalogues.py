"""What gettext's PO and MO catalogues share: their header, their plurals and their two languages."""

import gettext
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple

from paradigmata.formats.cell_kinds import are_ids
from paradigmata.formats.columns import SAMPLE_LINES
from paradigmata.formats.file_names import languages_in_file_name
from paradigmata.formats.languages import UNKNOWN, is_major, tag_for, tag_for_code
from paradigmata.formats.readers.xliff import NO_TARGET
from paradigmata.formats.roles import IGNORED, UNSETTLED
from paradigmata.formats.sheets import UNFINISHED, Line, Sheet

A_USUAL_PLURAL = 5  # one, two and a few have forms of their own in many languages
ENGLISH_BY_CUSTOM = "it does not name the language of its msgids, so they were taken for English, as is usual."
KEYS = "its msgids are keys, and not sentences."
_CREDITS = frozenset(["translator-credits", "translator_credits", "Your names", "Your emails"])
_ENGLISH_WORDS = re.compile(
    r"\b(the|to|of|and|is|are|not|for|you|your|this|with|be|from|has|have|can|it)\b", re.IGNORECASE
)


class Entry(NamedTuple):
    number: int  # of its line, or its place in an MO file
    sources: Sequence[str]  # the msgid, and its plural if it has one
    targets: Sequence[str]
    is_fuzzy: bool = False
    problem: str = ""


def sheet_of(name: str, format: str, entries: Callable[[], Iterator[Entry]], encoding: str) -> Sheet:
    header = header_of(entries())
    forms = _forms_of_one_and_many(header.get("plural-forms", ""))

    def lines() -> Iterator[Line]:
        for entry in entries():
            if entry.problem:
                yield Line(entry.number, [], entry.problem)
            elif entry.sources[0] in _CREDITS:
                yield Line(entry.number, [], remark="left out: it names the translators")
            elif entry.sources[0]:
                yield from _lines(entry, *forms)

    msgids = [line.cells[0].strip() for line in islice(lines(), SAMPLE_LINES) if line.cells]
    source = IGNORED if are_ids(msgids) else tag_for(header.get("x-source-language", "")) or UNSETTLED
    is_template = not any(line.cells[1] for line in lines() if line.cells)
    target = _target_language(name, header) or (IGNORED if is_template else UNSETTLED)
    assumed = {1: (UNKNOWN, NO_TARGET)}
    if _may_be_english(msgids) and target != "en":
        assumed[0] = "en", ENGLISH_BY_CUSTOM
    roles, notes = {0: source, 1: target}, [KEYS] * (source == IGNORED)
    return Sheet(name, format, lines, encoding, ["msgid", "msgstr"], roles, assumed, notes)


def header_of(entries: Iterator[Entry]) -> dict[str, str]:
    text = next((entry.targets[0] for entry in islice(entries, 1) if not entry.problem and not entry.sources[0]), "")
    fields = (line.partition(":") for line in text.split("\n"))
    return {key.strip().lower(): value.strip() for key, _, value in fields}


def _forms_of_one_and_many(plural_forms: str) -> tuple[int, int]:
    formula = re.search(r"\bplural\s*=\s*([^;]+)", plural_forms)
    try:
        form_of = gettext.c2py(formula[1].strip() if formula else "n != 1")
        return form_of(1), form_of(A_USUAL_PLURAL)
    except ValueError, ZeroDivisionError:  # a template has the word EXPRESSION there
        return 0, 1


def _lines(entry: Entry, one: int, many: int) -> Iterator[Line]:
    """Each further plural form is another translation of the plural."""
    number, sources, targets, is_fuzzy, _ = entry
    if is_fuzzy and any(targets):
        yield from (Line(number, [source, ""], remark=UNFINISHED * (not n)) for n, source in enumerate(sources))
    elif len(sources) == 1:
        yield Line(number, [sources[0], targets[0]])
    else:
        by_form = {form: target for form, target in enumerate(targets) if target}
        yield Line(number, [sources[0], by_form.get(one, "")])
        plurals = [by_form.get(many), *(target for form, target in by_form.items() if form != one)]
        for target in dict.fromkeys(filter(None, plurals)) or [""]:
            yield Line(number, [sources[1], target])


def _target_language(name: str, header: dict[str, str]) -> str | None:
    """By gettext's custom, a catalogue may also be named after its locale, as fr.po is."""
    team = header.get("language-team", "").partition("<")[0]
    in_name = [*languages_in_file_name(name, 1), *filter(is_major, [tag_for_code(PurePosixPath(name).stem)])]
    named = tag_for(header.get("language", "")) or tag_for(header.get("x-poedit-language", ""))
    return named or next(iter(in_name), None) or (tag_for(team) if is_major(tag_for(team)) else None)


def _may_be_english(msgids: list[str]) -> bool:
    foreign = sum(any(letter.isalpha() and not letter.isascii() for letter in msgid) for msgid in msgids)
    sentences = [msgid for msgid in msgids if msgid.count(" ") >= 3]
    english = sum(bool(_ENGLISH_WORDS.search(sentence)) for sentence in sentences)
    if foreign * 4 > len(msgids) and english * 2 <= len(sentences):
        return False
    return (
        len(sentences) < 3
        or english * 10 > len(sentences)
        or (len(sentences) < 10 and not foreign and not all(sentence.endswith(".") for sentence in sentences))
    )
