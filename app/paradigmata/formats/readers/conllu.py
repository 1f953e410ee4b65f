"""CoNLL-U treebanks: each sentence, with the translations that its comments give."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

lazy import conllu
lazy from conllu.exceptions import ParseException

from paradigmata.formats.languages import tag_for_code
from paradigmata.formats.readers.units import Unit, sheet_of
from paradigmata.formats.sheets import INCOMPLETE, Sheet, TextFile
from paradigmata.formats.titles import language_of

FIELDS = 10
LEFT_OUT = "the annotations of its words were left out. To import those as labelled forms, choose the format “lexicon”."
_TOKEN = re.compile(r"[0-9]+([-.][0-9]+)?\t")
_TEXT = re.compile(r"#\s*text(?:_([\w-]+)|\[([\w-]+)\])?\s*=(.*)")
_UD_NAME = re.compile(r"([a-z]{2,3})_\w+-ud-")  # Universal Dependencies names its files so


def recognises(file: TextFile) -> bool:
    tokens = [line for line in file.first_lines if not line.startswith("#")]
    whole = [line.split("\t") for line in tokens if _TOKEN.match(line) and line.count("\t") == FIELDS - 1]
    if file.suffix == ".conllu":
        return bool(whole)
    # A table of ten columns may number its rows too, but it has no heads.
    has_heads = all(cells[6].isdigit() or cells[6] == "_" for cells in whole) and any("_" in cells for cells in whole)
    return len(whole) > 0.8 * len(tokens) and has_heads


def language_in_name(file: TextFile) -> str | None:
    in_name = _UD_NAME.match(PurePosixPath(file.name).name)
    return tag_for_code(in_name[1]) if in_name else None


def read(file: TextFile) -> Sheet:
    own = language_in_name(file) or "text"

    def units() -> Iterator[Unit]:
        unit = None
        for number, block in file.blocks():
            yield (unit := _sentence(number, block, own))
        if unit:
            file.check_ending(unit.number, unit.problem)

    return replace(sheet_of(file, "CoNLL-U", units), notes=[LEFT_OUT])


def _sentence(number: int, block: list[str], own: str) -> Unit:
    tokens = [line for line in block if not line.startswith("#")]
    texts = {"": ""}
    for match in filter(None, map(_TEXT.match, block[: len(block) - len(tokens)])):
        key = match[1] or match[2] or ""
        if not key or (language_of(key) and tag_for_code(key) != own):
            texts[key] = match[3]
    if not tokens:
        return Unit(number, [], INCOMPLETE if texts[""] or "sent_id" in block[0] else "")
    if tokens[-1].count("\t") < FIELDS - 1:
        return Unit(number, [], "a word's line does not have ten fields")
    try:
        texts[""] = texts[""].strip() or _written_out(tokens)
    except ParseException as error:
        return Unit(number, [], f"not valid CoNLL-U: {error}")
    return Unit(number, [(key or own, text) for key, text in texts.items()])


def _written_out(lines: list[str]) -> str:
    """A range such as 1-2 gives the written form of its words, and an id such as 2.1 has none."""
    parts, covered = [], 0
    for token in conllu.parse_token_and_metadata("\n".join(lines)):
        identity = token.get("id")
        if isinstance(identity, tuple) and identity[1] == "-":
            covered = identity[2]
        elif not isinstance(identity, int) or identity <= covered:
            continue
        parts += [token.get("form") or "", "" if (token.get("misc") or {}).get("SpaceAfter") == "No" else " "]
    return "".join(parts)
