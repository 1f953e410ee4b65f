"""Words and punctuation marks as symbols."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

import numpy as np
import regex

from paradigmata.analogy.symbols import END, PLANE, Strings, Symbols
from paradigmata.analogy.text import matching_form

# As in Unicode's default word boundaries, each ideograph, hiragana and letter of a script like Thai stands alone.
_ALONE = r"\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_PATTERN = rf"[\p{{Katakana}}ー]+|[\w--[{_ALONE}\p{{Katakana}}ー]]+|\S\p{{M}}*"
_WORD = regex.compile(_PATTERN, regex.V1)
SPACED_WORD = regex.compile(rf" ?(?:{_PATTERN})|\n", regex.V1)  # with the space before it; or a line's end


def words_of(form: str) -> list[str]:
    """The words and punctuation marks of a matching form.

    >>> words_of("I'm here.")
    ['I', "'", 'm', 'here', '.']
    """
    return _WORD.findall(form)


def word_spans(form: str) -> list[tuple[int, int]]:
    return [match.span() for match in _WORD.finditer(form)]


class Vocabulary:
    """Numbers words as it meets them, after those of a base vocabulary, which it leaves unchanged."""

    def __init__(self, base: "Vocabulary | None" = None) -> None:
        self._base = base
        self._numbers: dict[str, int] = {}
        self._next: int = base._next if base else PLANE

    def _number(self, word: str) -> int:
        vocabulary: Vocabulary | None = self
        while vocabulary:
            if word in vocabulary._numbers:
                return vocabulary._numbers[word]
            vocabulary = vocabulary._base
        # A lone character keeps its code point, and so its kind, which ranks solutions.
        lone = len(word) == 1 and ord(word) < PLANE
        self._numbers[word] = ord(word) if lone else self._next
        self._next += not lone
        return self._numbers[word]

    def pack(self, texts: Sequence[str]) -> Strings:
        words = list(chain.from_iterable([*words_of(matching_form(text)), "\n"] for text in texts))
        numbers = {word: self._number(word) for word in dict.fromkeys(words)}
        symbols = np.fromiter(map(numbers.__getitem__, words), np.uint32, len(words))
        return Strings(symbols, np.concatenate([[0], np.flatnonzero(symbols == END) + 1]))

    def unpack(self, symbols: Symbols, models: Iterable[Sequence[str]]) -> list[str]:
        """The sentences in a run of this vocabulary's own words, each spaced like its model sentences."""
        by_number = {number: word for word, number in self._numbers.items()}
        lines = " ".join(map(by_number.__getitem__, symbols.tolist())).split("\n")[:-1]
        return [_join_words(line.split(), like) for line, like in zip(lines, models, strict=True)]


def _join_words(words: Sequence[str], models: Sequence[str]) -> str:
    """A sentence of these words, spaced as the model sentences space them."""
    spaced_pairs: dict[tuple[str, str], bool] = {}
    holds_next, holds_previous = set(), set()
    for model in map(matching_form, models):
        for (start, end), (next_start, next_end) in pairwise(word_spans(model)):
            left, right = model[start:end], model[next_start:next_end]
            spaced_pairs.setdefault((left, right), end < next_start)
            if end == next_start:
                holds_next.add(left)
                holds_previous.add(right)

    def gap(left: str, right: str) -> str:
        # A word touches its neighbour because of the neighbour; a mark, because of itself.
        touches = (left in holds_next and _stands_alone(left)) or (right in holds_previous and _stands_alone(right))
        spaced = spaced_pairs.get((left, right), not touches)
        return " " if spaced or len(words_of(left + right)) != 2 else ""

    return "".join([*words[:1], *(gap(left, right) + right for left, right in pairwise(words))])


def _stands_alone(word: str) -> bool:
    return len(words_of(word + "a")) > 1
