"""Many strings packed as integer symbols, which is how kernels read them."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paradigmata.analogy.text import matching_form
from paradigmata.arrays import Ints, appended
from paradigmata.jit import inlined, kernel, step

Symbols = NDArray[np.uint32]

END = ord("\n")  # closes each packed string; no matching form holds it
SPACE = ord(" ")
PLANE = 0x10000  # symbols from here up (rare characters, and words) have no entry in the table of kinds

KINDS = 9  # of character
BLANK, EDGE, PUNCTUATION, JOINER, LETTER, DIGIT, HAN, HIRAGANA, KATAKANA = range(KINDS)
UNSTABLE = 16  # added to the kind of a character that the matching form may change


class Strings(NamedTuple):
    symbols: Symbols
    starts: Ints  # one more than there are strings

    @property
    def size(self) -> int:
        return len(self.starts) - 1


@inlined
def string(strings: Strings, number: int) -> Symbols:
    return strings.symbols[strings.starts[number] : strings.starts[number + 1] - 1]


@step
def same(x: Symbols, y: Symbols) -> bool:
    return len(x) == len(y) and shared_prefix(x, y) == len(x)


@step
def shared_prefix(x: Symbols, y: Symbols) -> int:
    most = min(len(x), len(y))
    for length in range(most):
        if x[length] != y[length]:
            return length
    return most


@step
def shared_suffix(x: Symbols, y: Symbols) -> int:
    most = min(len(x), len(y))
    for length in range(most):
        if x[np.uint64(len(x) - 1 - length)] != y[np.uint64(len(y) - 1 - length)]:
            return length
    return most


@step
def highest_of(strings: Strings) -> int:
    highest = np.uint32(0)
    for position in range(len(strings.symbols)):
        highest = max(highest, strings.symbols[position])
    return int(highest) + 0


@cache
def character_kinds() -> NDArray[np.uint8]:
    """The kind of each code point below PLANE."""
    by_category = {"L": LETTER, "N": DIGIT, "M": LETTER + UNSTABLE, "Z": UNSTABLE, "C": JOINER + UNSTABLE}
    characters = list(map(chr, range(PLANE)))
    kinds = np.array([by_category.get(unicodedata.category(c)[0], PUNCTUATION) for c in characters], np.uint8)
    kinds[0x3400:0xA000] = kinds[0xF900:0xFB00] = kinds[0x3005] = HAN
    kinds[0x3041:0x3097] = HIRAGANA
    kinds[0x30A1:0x30FB] = kinds[0x30FC:0x3100] = KATAKANA
    kinds[[not unicodedata.is_normalized("NFC", c) for c in characters]] |= UNSTABLE
    kinds[0x1160:0x1200] |= UNSTABLE  # Hangul vowels and finals join the letter before them
    kinds[0x2019] |= UNSTABLE
    kinds[ord("'")] = kinds[ord("-")] = JOINER
    kinds[SPACE] = kinds[END] = BLANK
    return kinds


@step
def kind_of(kinds: NDArray[np.uint8], symbol: int) -> int:
    return int(kinds[np.uint32(symbol)] if symbol < PLANE else np.uint8(LETTER + UNSTABLE)) + 0


def pack(texts: Sequence[str]) -> Strings:
    """The matching forms of the texts, as code points."""
    strings, doubtful = _split(_code_points(texts), len(texts), character_kinds())
    if len(doubtful):
        forms = list(texts)
        for number in doubtful.tolist():
            forms[number] = matching_form(forms[number])
        if forms != texts:
            strings, _ = _split(_code_points(forms), len(forms), character_kinds())
    return strings


def unpack(symbols: Symbols) -> list[str]:
    """The strings in a run of code points where END closes each."""
    return str(symbols.data, "utf-32-le", "surrogatepass").split("\n")[:-1]


def _code_points(texts: Sequence[str]) -> Symbols:
    code_points = np.array(["\n".join(texts) + "\n"]).view(np.uint32)
    return code_points if texts else code_points[:0]


@kernel
def _split(symbols: Symbols, count: int, kinds: NDArray[np.uint8]) -> tuple[Strings, Ints]:
    """The `count` strings, and the numbers of those that may not be in matching form."""
    starts = np.zeros(count + 1, np.int64)
    doubtful = np.empty(count, np.int64)
    number = doubts = 0
    before = BLANK
    doubt = False
    for position in range(len(symbols)):
        kind = kind_of(kinds, symbols[position])
        doubt |= (kind >= UNSTABLE) | (kind + before == BLANK)  # the sum is BLANK, or 0, for two blanks in a row
        before = kind
        if symbols[position] == END:
            if number == count:  # a text holds a line break
                return Strings(symbols, starts), np.arange(count)
            doubtful[doubts] = number
            doubts += doubt
            doubt = False
            number += 1
            starts[number] = position + 1
    return Strings(symbols, starts), doubtful[:doubts]


def split_at_ends(symbols: Symbols) -> Strings:
    return Strings(symbols, np.concatenate([[0], np.flatnonzero(symbols == END) + 1]))


def concatenate(first: Strings, second: Strings) -> Strings:
    starts = appended(first.starts, second.starts[1:] + len(first.symbols))
    return Strings(appended(first.symbols, second.symbols), starts)


def select(strings: Strings, numbers: Ints) -> Strings:
    """The strings with these numbers, in this order."""
    lengths = np.diff(strings.starts)[numbers]
    starts = np.concatenate([[0], lengths.cumsum()])
    return Strings(_gather(strings, numbers, starts[-1]), starts)


@kernel
def _gather(strings: Strings, numbers: Ints, total: int) -> Symbols:
    symbols = np.empty(total, np.uint32)
    written = 0
    for number in numbers:
        for position in range(strings.starts[number], strings.starts[number + 1]):
            symbols[written] = strings.symbols[position]
            written += 1
    return symbols
