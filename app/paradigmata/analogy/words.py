"""Words and punctuation marks as symbols."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

import numpy as np
import regex

from paradigmata.analogy.symbols import PLANE, Strings, Symbols, split_at_ends
from paradigmata.analogy.text import matching_form
from paradigmata.arrays import Flags, Ints
from paradigmata.parallel import spans

# As in Unicode's default word boundaries, each ideograph, hiragana and letter of a script like Thai stands alone.
_ALONE = r"\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_PATTERN = rf"[\p{{Katakana}}ー]+|[\w--[{_ALONE}\p{{Katakana}}ー]]+|\S\p{{M}}*"
_WORD = regex.compile(_PATTERN, regex.V1)
_WORD_FORM = regex.compile(r"\p{L}[\p{L}\p{M}\u200c\u200d]*(?:['-]\p{L}[\p{L}\p{M}\u200c\u200d]*)*")
SPACED_WORD = regex.compile(rf" ?(?:{_PATTERN})|\n", regex.V1)  # with the space before it; or a line's end


def words_of(form: str) -> list[str]:
    """The words and punctuation marks of a matching form.

    >>> words_of("I'm here.")
    ['I', "'", 'm', 'here', '.']
    """
    return _WORD.findall(form)


def word_forms(forms: Sequence[str]) -> list[str]:
    """The distinct words of some matching forms. One that also occurs with no capital is given only so.

    >>> word_forms(["The well-fed cat isn't the dog, Tom."])
    ['well-fed', 'cat', "isn't", 'the', 'dog', 'Tom']
    """
    found = dict.fromkeys(_WORD_FORM.findall("\n".join(forms)))
    return [word for word in found if word == word.lower() or word.lower() not in found]


@lru_cache(maxsize=1 << 16)
def is_spaced_letter(character: str) -> bool:
    """Whether it is a letter or a vowel sign of a script that sets spaces between its words."""
    return bool(regex.fullmatch(rf"[[\p{{L}}\p{{M}}]--[{_ALONE}\p{{Katakana}}ー]]", character, regex.V1))


def word_spans(form: str) -> list[tuple[int, int]]:
    return [match.span() for match in _WORD.finditer(form)]


def spelt_words(forms: Sequence[str]) -> tuple[list[str], Ints]:
    """The distinct words, with and without a space before them, and which stands at each place. "\\n" ends a form."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    parts = [np.zeros(0, np.int64)]
    for part in spans(len(forms), 10_000):
        written = SPACED_WORD.findall("\n".join([*forms[part], ""]))
        parts.append(np.fromiter(map(numbers.__getitem__, written), np.int64, len(written)))
    return list(numbers), np.concatenate(parts)


class Vocabulary:
    """Numbers words as it meets them, after those of a base vocabulary, which it leaves unchanged."""

    def __init__(self, base: Vocabulary | None = None) -> None:
        self._base = base
        self._numbers: dict[str, int] = {}
        self._first: int = base._first + len(base._longer) if base else PLANE
        self._longer: list[str] = []  # the words numbered from there

    def extension(self) -> Vocabulary:
        """A vocabulary to add to and keep. However often that is done, a word is looked up in only two."""
        if not self._base:
            return Vocabulary(self)
        larger = Vocabulary(self._base)
        larger._numbers = dict(self._numbers)
        larger._longer = list(self._longer)
        return larger

    def _number(self, word: str) -> int:
        vocabulary: Vocabulary | None = self
        while vocabulary:
            if word in vocabulary._numbers:
                return vocabulary._numbers[word]
            vocabulary = vocabulary._base
        # A lone character keeps its code point, and so its kind, which ranks solutions.
        if len(word) == 1 and ord(word) < PLANE:
            self._numbers[word] = ord(word)
        else:
            self._numbers[word] = self._first + len(self._longer)
            self._longer.append(word)
        return self._numbers[word]

    def pack(self, texts: Sequence[str]) -> Strings:
        return self.pack_spaced(texts)[0]

    def pack_spaced(self, texts: Sequence[str]) -> tuple[Strings, Flags]:
        """The texts as words, and whether a space stands before each."""
        spellings, places = spelt_words(list(map(matching_form, texts)))
        symbols = np.array([self._number(word.lstrip(" ")) for word in spellings], np.uint32)[places]
        spaced = np.array([word[0] == " " for word in spellings], np.bool_)[places]
        return split_at_ends(symbols), spaced

    def words(self, symbols: Symbols) -> list[str]:
        """For symbols that this vocabulary numbered itself."""
        return [chr(symbol) if symbol < PLANE else self._longer[symbol - self._first] for symbol in symbols.tolist()]
