"""Giving output the apostrophes, spaces and capitals that the corpus's own sentences have."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from paradigmata.translation.casing import Casing
from paradigmata.translation.codes import CLOSING, MARKERS, OPENING
from paradigmata.translation.suggestions import Pair

_SPACED_MARK = re.compile(r"\s[^\w\s]|[«‹]\s")
_CODE = "".join(marker for marker in MARKERS if marker not in (OPENING, CLOSING))
_FIRST_WORD = re.compile(rf"[^\w{_CODE}]*+(\w+)")
_AFTER_SENTENCE = re.compile(r"(?<=[?!] )\w")


def _start(text: str) -> str:
    match = _FIRST_WORD.match(text)
    return (
        "other" if not match else "capital" if match[1][0].isupper() else "small" if match[1][0].islower() else "other"
    )


class Typography:
    def __init__(self, pairs: Sequence[Pair], patterns: Sequence[Pair], casing: Casing) -> None:
        step = len(pairs) // 20_000 + 1
        text = "\0".join(target for _, target in pairs[::step])
        self._casing = casing
        self._apostrophe = max("'’", key=text.count)
        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for found, count in Counter(_SPACED_MARK.findall(text)).items():
            spellings[re.sub(r"\s", " ", found)][found] += count
        self._spaces = {plain: counts.most_common(1)[0][0] for plain, counts in spellings.items()}
        starts = Counter((_start(source), _start(target)) for source, target in patterns[::step])
        # A transcription may have no capitals, and a source in Japanese has none to follow.
        self._capitalises = {
            "capital": starts["capital", "capital"] >= max(starts["capital", "small"], starts["capital", "other"]),
            "other": sum(count for (_, own), count in starts.items() if own == "capital") * 2 > starts.total(),
        }
        self._lowers = starts["small", "small"] >= starts["small", "capital"]
        inner = Counter(re.findall(r"(?<=\w )\w+|(?<=\w')\w+", text))
        self._names = {word for word, count in inner.items() if word[0].isupper() and count > inner[casing.lower(word)]}

    def capitalised(self, form: str, source: str) -> str:
        """With the source's first capital or lack of one. A name keeps its own."""
        start = _start(source)
        if not (first := _FIRST_WORD.match(form)):
            return form
        word, before, after = first[1], form[: first.start(1)], form[first.start(1) + 1 :]
        if self._capitalises.get(start):
            rest = _AFTER_SENTENCE.sub(lambda match: self._casing.capital(match[0]), after)
            return (
                before
                + (
                    word[0]
                    if word[1:].islower() != word[1:].isalpha() and word in source
                    else self._casing.capital(word[0])
                )
                + rest
            )
        is_common = word not in self._names and word not in source and word[1:] == word[1:].lower()
        return before + self._casing.lower(word[0]) + after if start == "small" and self._lowers and is_common else form

    def typeset(self, form: str) -> str:
        spaced = _SPACED_MARK.sub(lambda match: self._spaces.get(match[0], match[0]), form)
        return spaced.replace("'", self._apostrophe)
