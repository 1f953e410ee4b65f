"""What a column's first cells show it to be, whatever its title."""

import re
from collections.abc import Sequence
from itertools import pairwise

from paradigmata.formats.languages import is_major, tag_for_code

_LETTER = re.compile(r"[^\W\d_]")
_WHOLE_NUMBER = re.compile(r"[0-9]{1,15}|[0-9]{1,3}([,. \u00a0\u202f'][0-9]{3}){1,4}")
_CREDIT = re.compile(r"CC[ -]?(BY|0)|Attribution:")
_TIME = re.compile(r"\d[\d:.,/~+ T-]*(Z|UTC|[AP]M|ms|s)?", re.IGNORECASE)
_CODE = re.compile(
    r"""[A-Za-z]+[-_.:#/][\w.:#/-]*\d\w*  # farm.001, garden.py:12
    | [A-Z]+\d{2,}\w*                   # AB12
    | (?=.*\d)[0-9a-fA-F-]{8,}          # a hash or a UUID
    | [a-z]+://\S+ | \S+\.(wav|mp3|mp4|ogg|jpg|png|eaf|txt)""",
    re.VERBOSE | re.ASCII,
)
_KEY = re.compile(r"[A-Za-z0-9]{2,}([._:][A-Za-z0-9-]+)+|[a-z]{2,}([A-Z][a-z0-9]{2,})+")
_FEATURE = re.compile(r"[A-Z0-9][A-Za-z0-9.+/(){},:_-]*")
_PARTS_OF_SPEECH = frozenset(
    ["N", "PROPN", "ADJ", "PRO", "CLF", "ART", "DET", "V", "ADV", "AUX", "V.PTCP", "V.MSDR", "V.CVB", "ADP", "NUM"]
)
_ENDINGS = tuple(".!?…。！？؟।")


def _mostly(flags: Sequence[object], share: float = 0.8) -> bool:
    return bool(flags) and sum(map(bool, flags)) >= share * len(flags)


def why_not_text(cells: Sequence[str]) -> str:
    """What the cells are, if they cannot be sentences or words."""
    if are_numbers(cells):
        return "numbers or times"
    if are_ids(cells):
        return "ids or keys"
    if is_constant(cells):
        return f"“{cells[0]}” on every line"
    return ""


def are_numbers(cells: Sequence[str]) -> bool:
    return _mostly([len(cell) < 40 and is_number(cell) for cell in cells])


def is_number(cell: str) -> bool:
    return bool(_TIME.fullmatch(cell)) or (not _LETTER.search(cell) and any(map(str.isdigit, cell)))


def are_ids(cells: Sequence[str]) -> bool:
    """s1, s2 and s3 are ids, but ma1, ni3 and hao3 are words with their tones."""
    short = [cell if len(cell) < 200 and " " not in cell else "" for cell in cells]
    numbered = [re.sub(r"\d+", "0", cell) for cell in short if re.search(r"\d", cell)]
    if len(numbered) >= 0.8 * len(cells) and len(set(numbered)) == 1 < len(cells):
        return True
    return _mostly([_CODE.fullmatch(cell) or _KEY.fullmatch(cell) for cell in short])


def is_constant(cells: Sequence[str]) -> bool:
    """One sentence with several translations is no constant."""
    if len(cells) < 2 or len(set(cells)) > 1 or cells[0].endswith(_ENDINGS):
        return False
    return len(cells) > 2 or is_major(tag_for_code(cells[0]))


def are_labels(cells: Sequence[str]) -> bool:
    """A few short values that come again and again, as speakers and parts of speech do."""
    return bool(cells) and are_words(cells) and len(set(cells)) <= min(20, len(cells) * 2 / 3)


def are_words(cells: Sequence[str]) -> bool:
    return not cells or _mostly([len(cell) < 25 and " " not in cell and not cell.endswith(_ENDINGS) for cell in cells])


def are_features(cells: Sequence[str]) -> bool:
    """UniMorph's, such as V;PST. A bare part of speech may stand beside a word and its translation too."""
    bundles = [re.split("[;|]", cell) for cell in cells]
    sound = [all(map(_FEATURE.fullmatch, each)) and _PARTS_OF_SPEECH.intersection(each) for each in bundles]
    return _mostly(sound, 0.7) and _mostly([len(each) > 1 for each in bundles], 0.5)


def are_credits(cells: Sequence[str]) -> bool:
    return _mostly([_CREDIT.search(cell) for cell in cells], 1)


def are_counts(cells: Sequence[str]) -> bool:
    """Whole numbers that do not simply rise, as ids do."""
    numbers = [number for cell in cells if (number := whole_number(cell)) is not None]
    return len(numbers) >= 0.9 * len(cells) and any(later <= earlier for earlier, later in pairwise(numbers))


def whole_number(cell: str) -> int | None:
    if cell.isascii() and cell.isdigit() and len(cell) < 16:
        return int(cell)
    return int(re.sub(r"\D", "", cell)) if _WHOLE_NUMBER.fullmatch(cell) else None


def could_be_title(cell: str) -> bool:
    return len(cell) <= 40 and len(cell.split()) <= 4 and not cell.endswith(_ENDINGS) and not is_number(cell)


def could_be_term(cell: str) -> bool:
    return len(cell) == 1 or (cell.count(" ") < 4 and not (" " in cell and cell.endswith(_ENDINGS)))


def may_be_glosses(cells: Sequence[str]) -> bool:
    """Linguists write older.brother and go.PST, which look like a program's keys."""
    return (
        _mostly([re.fullmatch(r"[a-z]+(\.[a-z]+)?(\.\d?[A-Z]+)*", cell) for cell in cells], 0.6) and len(set(cells)) > 1
    )
