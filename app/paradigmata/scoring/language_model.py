"""A language model of a corpus: its n-grams of words and of characters, and which words occur together."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from paradigmata.analogy.symbols import (
    DIGIT,
    END,
    JOINER,
    KATAKANA,
    LETTER,
    SPACE,
    UNSTABLE,
    Strings,
    Symbols,
    character_kinds,
    kind_of,
    pack,
)
from paradigmata.analogy.text import matching_form
from paradigmata.arrays import Floats, Ints
from paradigmata.jit import kernel, step
from paradigmata.parallel import parallel_map
from paradigmata.scoring.cooccurrence import association, count_pairs
from paradigmata.scoring.halves import count_halves, possible_rectangles
from paradigmata.scoring.ngrams import GAPS, LOG_PROBABILITY, WORST_GAP_END, WORST_GAP_START, count_ngrams, ngram_scores

WORD_ORDER, CHARACTER_ORDER = 5, 6
SHORTEST_INFLECTED = 4  # letters


class NgramScores(NamedTuple):
    """A row of `ngrams.ngram_scores` for each text, from each model."""

    words: Floats
    characters: Floats

    @property
    def fluency(self) -> Floats:
        """Higher is better. It compares texts of about the same length."""
        return (self.words[:, LOG_PROBABILITY] + self.characters[:, LOG_PROBABILITY]) / 2


class Measurements(NamedTuple):
    """A row for each text."""

    words: Floats  # n-gram scores
    characters: Floats
    association: Floats
    agreement: Floats
    rectangles: Floats


class LanguageModel:
    def __init__(self, sentences: Sequence[str]) -> None:
        characters = pack(sentences)
        words, endings = _words_and_endings(characters)
        jobs: list[Callable[[], Any]] = [
            lambda: count_ngrams(characters, CHARACTER_ORDER),
            lambda: count_ngrams(words, WORD_ORDER),
            lambda: count_pairs(words, words.symbols),
            lambda: count_pairs(words, endings),
            lambda: count_halves(characters),
        ]
        self._characters, self._words, self._pairs, self._agreements, self._halves = parallel_map(
            lambda job: job(), jobs
        )

    @property
    def nbytes(self) -> int:
        tables = (self._characters.slots, self._words.slots, self._pairs, self._agreements, self._halves)
        return sum(table.nbytes for table in tables)

    def read(self, texts: Sequence[str]) -> NgramScores:
        characters = pack(texts)
        return NgramScores(ngram_scores(self._words, _words(characters)), ngram_scores(self._characters, characters))

    def read_words(self, texts: Sequence[str]) -> Floats:
        return ngram_scores(self._words, _words(pack(texts)))

    def measure(self, characters: Strings) -> Measurements:
        """All that the model can say of some texts."""
        words, endings = _words_and_endings(characters)
        return Measurements(
            ngram_scores(self._words, words),
            ngram_scores(self._characters, characters),
            association(self._pairs, words, words.symbols),
            association(self._agreements, words, endings),
            possible_rectangles(self._halves, characters),
        )

    def knows_a_word_of(self, text: str) -> bool:
        """Marks and numbers are not words, so a text of those alone lacks none."""
        form = matching_form(text)
        words, places = tokens(pack([form]), character_kinds())
        count = sum(form[place].isalpha() for place in places[:-1].tolist())
        return not count or bool(ngram_scores(self._words, words)[0, GAPS] < count)

    def unseen_stretch(self, text: str) -> tuple[int, int] | None:
        """The span, in the matching form, of the words whose absence from the corpus says the most."""
        words, places = tokens(pack([text]), character_kinds())
        first, end = ngram_scores(self._words, words)[0, [WORST_GAP_START, WORST_GAP_END]].astype(int)
        if first == end:
            return None
        return int(places[first]), len(matching_form(text)[: places[end]].rstrip())


def _words(characters: Strings) -> Strings:
    return tokens(characters, character_kinds())[0]


def _words_and_endings(characters: Strings) -> tuple[Strings, Symbols]:
    words, places = tokens(characters, character_kinds())
    return words, _endings(characters.symbols, words.symbols, places)


@kernel
def _endings(characters: Symbols, words: Symbols, places: Ints) -> Symbols:
    """The last two letters of each word as one symbol. A short word or a mark stands for itself."""
    endings = words.copy()
    for number in range(len(words) - 1):
        end = places[number + 1] - (characters[places[number + 1] - 1] == SPACE)
        if end - places[number] >= SHORTEST_INFLECTED:
            endings[number] = (characters[end - 2] * 0x2F0B4C47 + characters[end - 1]) | 0x80000000
    return endings


@kernel
def tokens(strings: Strings, kinds: NDArray[np.uint8]) -> tuple[Strings, Ints]:
    """The strings with one hashed symbol for each word or mark, and where each of those began.

    A word keeps its apostrophes and hyphens. The hash covers whether a space came before, as part of its spelling.
    """
    symbols, places = np.empty(len(strings.symbols), np.uint32), np.empty(len(strings.symbols), np.int64)
    starts = np.zeros(len(strings.starts), np.int64)
    count = number = 0
    before, run_before = END, 0
    for position in range(len(strings.symbols)):
        symbol = strings.symbols[position]
        run = _run_of(kinds, symbol)
        if symbol != SPACE:
            if not run or run != run_before:  # a new token
                symbols[count] = before in (SPACE, END)
                places[count] = position
                count += 1
            symbols[count - 1] = ((symbols[count - 1] + 1) * 0x2F0B4C47 + symbol) | 0x80000000
        if symbol == END:
            number += 1
            symbols[count - 1] = END
            starts[number] = count
        before, run_before = symbol, run
    return Strings(symbols[:count], starts), places[:count]


@step
def _run_of(kinds: NDArray[np.uint8], symbol: int) -> int:
    """Neighbours with the same non-zero run make one word."""
    # Thai and Lao, Myanmar and Khmer put no space between words.
    if 0x0E00 <= symbol < 0x0F00 or 0x1000 <= symbol < 0x10A0 or 0x1780 <= symbol < 0x1800:
        return 0
    kind = kind_of(kinds, symbol) & (UNSTABLE - 1)
    if kind in (LETTER, DIGIT, JOINER):
        return 1
    return 2 if kind == KATAKANA else 0
