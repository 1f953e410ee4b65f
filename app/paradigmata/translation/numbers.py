"""Writing a number as the corpus's translations write theirs."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable

LEAST_EXAMPLES = 2
_AMOUNT = re.compile(r"(\D*)(\d{1,3}(?:([., ٬])\d{3})(?:\3\d{3})*|\d+)([.,٫]\d+)?(\D*)")


def _separators(number: str) -> list[tuple[str, str]]:
    """Its sign for thousands and its sign for decimals. Neither for a date or a version."""
    if not (match := _AMOUNT.fullmatch(number)) or (match[3] and match[2][0] == "0"):
        return []
    return [(role, sign) for role, sign in (("thousands", match[3]), ("decimals", (match[4] or "")[:1])) if sign]


class NumberStyle:
    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        """Each pair is one number as a source and its translation write it."""
        votes: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        zeros: Counter[int] = Counter()
        for source, target in pairs:
            zeros[_zero(target)] += 1
            theirs = dict(_separators(target))
            for role, sign in _separators(source):
                if role in theirs:
                    votes[role, sign][theirs[role]] += 1
        self._signs = {
            key: best
            for key, counts in votes.items()
            for best, count in counts.most_common(1)
            if count >= max(LEAST_EXAMPLES, counts.total() * 2 / 3)
        }
        self._zeros = [zero for zero, count in zeros.most_common() if count * 20 >= zeros.total()]

    def is_clear(self, numbers: list[str]) -> bool:
        """Whether restyling leaves no sign with two meanings in one sentence, as with 1,000 beside 2,5."""
        signs = {(role, self._signs.get((role, sign), sign)) for each in numbers for role, sign in _separators(each)}
        return len(signs) == len({sign for _, sign in signs})

    def written(self, number: str) -> str:
        if (match := _AMOUNT.fullmatch(number)) and (own := _separators(number)):
            signs = {role: self._signs.get((role, sign), sign) for role, sign in own}
            if len(set(signs.values())) == len(signs):  # 1,250.5 must never become 1,250,5
                whole = match[2].replace(match[3], signs["thousands"]) if match[3] else match[2]
                number = match[1] + whole + (signs["decimals"] + match[4][1:] if match[4] else "") + match[5]
        zero = _zero(number)
        if zero != ord("0") and self._zeros and zero not in self._zeros:  # such as the wide digits of Japanese
            return "".join(
                chr(self._zeros[0] + unicodedata.decimal(each)) if each.isdecimal() else each for each in number
            )
        return number


def _zero(number: str) -> int:
    """Which script's digits it has."""
    return next((ord(digit) - unicodedata.decimal(digit) for digit in number if digit.isdecimal()), ord("0"))
