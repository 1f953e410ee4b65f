"""The choice of symbol: characters or words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np

from paradigmata.analogy.symbols import Strings, pack
from paradigmata.analogy.text import MAX_SYMBOLS, Unit
from paradigmata.analogy.words import Vocabulary
from paradigmata.errors import InputError, LimitError


@dataclass(frozen=True)
class Alphabet:
    """Turns texts into symbols. With no vocabulary, a symbol is a code point."""

    vocabulary: Vocabulary | None

    def pack(self, texts: Sequence[str]) -> Strings:
        """The texts' matching forms as symbols. Refuses a text that is past the limit."""
        return within_limit(self.vocabulary.pack(texts) if self.vocabulary else pack(texts), texts)

    def branch(self) -> Alphabet:
        """The same alphabet, but the words that it goes on to meet stay out of this one."""
        return Alphabet(self.vocabulary and Vocabulary(self.vocabulary))


def within_limit(strings: Strings, texts: Sequence[str]) -> Strings:
    if len(strings.symbols) <= MAX_SYMBOLS:
        return strings
    lengths = np.diff(strings.starts) - 1
    if lengths.max() > MAX_SYMBOLS:
        raise LimitError(
            f"“{texts[int(lengths.argmax())][:30]}…” has {lengths.max():,} symbols, and the limit is "
            f"{MAX_SYMBOLS:,} a sentence. Split it into shorter sentences."
        )
    return strings


def alphabet_for(unit: Unit) -> Alphabet:
    if unit not in get_args(Unit):
        raise InputError(f"“{unit}” is not a unit. Choose character or word.")
    return Alphabet(Vocabulary() if unit == "word" else None)
