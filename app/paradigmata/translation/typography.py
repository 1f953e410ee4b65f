"""Giving output the apostrophes, spaces and capitals that the corpus's own sentences have."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

_SPACED_MARK = re.compile(r"\s[^\w\s]|[«‹]\s")
_SENTENCE_START = re.compile(r"(^\W*|[?!] )(\w)")


class Typography:
    def __init__(self, sentences: Sequence[str]) -> None:
        sample = sentences[:: len(sentences) // 20_000 + 1]
        text = "\0".join(sample)
        self._apostrophe = max("'’", key=text.count)
        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for found, count in Counter(_SPACED_MARK.findall(text)).items():
            spellings[re.sub(r"\s", " ", found)][found] += count
        self._spaces = {plain: counts.most_common(1)[0][0] for plain, counts in spellings.items()}
        capitals = sum(sentence[0].isupper() for sentence in sample)
        small_letters = sum(sentence[0].islower() for sentence in sample)
        self._capitalises = capitals > small_letters

    def capitalised(self, form: str, source: str) -> str:
        """With a capital to start each sentence, if that is the corpus's way and the source does not start small."""
        if not self._capitalises or source[:1].islower():
            return form
        return _SENTENCE_START.sub(lambda match: match[1] + match[2].title(), form)

    def typeset(self, form: str) -> str:
        spaced = _SPACED_MARK.sub(lambda match: self._spaces.get(match[0], match[0]), form)
        return spaced.replace("'", self._apostrophe)
