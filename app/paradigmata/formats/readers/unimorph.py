"""UniMorph's tables: a lemma, one of its forms, and that form's features."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from paradigmata.formats.cell_kinds import are_features
from paradigmata.formats.languages import tag_for_code
from paradigmata.formats.roles import FEATURES, IGNORED, LEMMA, UNSETTLED
from paradigmata.formats.sheets import Line, Sheet, TextFile
from paradigmata.formats.titles import common_role

GENERATED = "generated"  # starts a fourth field, in an export
_MARK = re.compile(rf"{GENERATED} [01]\.\d\d( likely)?")


def recognises(file: TextFile) -> bool:
    rows = [line.rstrip().split("\t") for line in file.first_lines]
    has_header = bool(rows) and len(rows[0]) > 2 and common_role(rows[0][2]) is not None
    if any(len(cells) == 4 and _MARK.fullmatch(cells[3]) for cells in rows):  # an export, under any labels
        return True
    return are_features([cells[2] if len(cells) in (3, 4) else "" for cells in rows]) and not has_header


def read(file: TextFile) -> Sheet:
    def lines() -> Iterator[Line]:
        labels: dict[frozenset[str], str] = {}  # in UniMorph, the order of the features says nothing
        for number, line in file.numbered_lines():
            cells = line.split("\t")
            if len(cells) > 2 and cells[2].isupper() and len(set(features := cells[2].split(";"))) == len(features):
                cells[2] = labels.setdefault(frozenset(features), cells[2])
            if "".join(cells[3:]).startswith(GENERATED):
                yield Line(number, [cells[0], "", cells[2]], remark="taken for holes: they are marked as generated")
            elif line.strip():
                yield Line(number, cells, "it lacks a lemma, a form or features" * (len(cells) < 3))

    # UniMorph names each file with its language's code of three letters, and nothing else.
    code = PurePosixPath(file.name).name
    own = tag_for_code(code) if re.fullmatch("[a-z]{3}", code) and not common_role(code) else None
    roles = {0: LEMMA, 1: own or UNSETTLED, 2: FEATURES, 3: IGNORED}
    return Sheet(
        file.name,
        "UniMorph",
        lambda: file.unless_cut_short(lines()),
        file.encoding,
        ["lemma", "form", "features"],
        roles,
    )
