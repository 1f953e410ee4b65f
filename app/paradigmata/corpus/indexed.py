"""Sentences held in memory and indexed for analogies."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Self

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from paradigmata.analogy.symbols import Strings, pack, select, unpack
from paradigmata.analogy.text import Unit, matching_form
from paradigmata.analogy.units import Alphabet, alphabet_for
from paradigmata.arrays import Ints
from paradigmata.corpus.filters import matching_lines
from paradigmata.corpus.grams import Grams, grams_of
from paradigmata.corpus.hashing import hash_table, hashes_of, places_in
from paradigmata.corpus.index import build_index, extend_index, numbers_of
from paradigmata.corpus.search import most_analogies, most_repeats, seed_analogies
from paradigmata.errors import InputError


class IndexedCorpus:
    """Distinct sentences, each as it was first given. It never changes, so threads can share it."""

    def __init__(self, sentences: Iterable[str], *, unit: Unit = "character") -> None:
        if isinstance(sentences, str):
            raise InputError("A corpus is made from many sentences, not from one string: try text.splitlines().")
        self.unit = unit
        self.alphabet = alphabet_for(unit)
        texts = [sentence.strip() for sentence in sentences]
        strings = self.alphabet.pack(texts)
        firsts = _firsts(strings)
        has_copies = len(firsts) < len(texts)
        self.sentences = [texts[number] for number in firsts.tolist()] if has_copies else texts
        self.index = build_index(select(strings, firsts) if has_copies else strings)
        self._grams: list[Grams] = []

    def __len__(self) -> int:
        return len(self.sentences)

    def __iter__(self) -> Iterator[str]:
        return iter(self.sentences)

    def __contains__(self, sentence: str) -> bool:
        return bool(self.numbers([sentence])[0] >= 0)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self):,} sentences, by {self.unit}>"

    @cached_property
    def forms(self) -> list[str]:
        """The matching form of each sentence."""
        forms = unpack(pack(self.sentences).symbols)
        return [text if text == form else form for text, form in zip(self.sentences, forms, strict=True)]

    @property
    def nbytes(self) -> int:
        """About how much memory the sentences and the index take."""
        return 16 * len(self.index.strings.symbols) + 150 * len(self)

    def pack(self, texts: Sequence[str]) -> Strings:
        """Any texts, in this corpus's symbols."""
        return self.alphabet.branch().pack(texts)

    def numbers(self, texts: Sequence[str]) -> Ints:
        """The place of each text in `sentences`, or -1."""
        return numbers_of(self.index, self.pack(texts))

    def as_stored(self, text: str) -> str:
        """With the corpus's own apostrophes and spaces, if it has the sentence."""
        [number] = self.numbers([text]).tolist()
        return self.sentences[number] if number >= 0 else text.strip()

    def grams(self) -> Grams:
        """Built on first use, and shared with the extensions of this corpus."""
        if not self._grams:
            self._grams.append(grams_of(self.index.strings, self.index.postings[0].size))
        return self._grams[0]

    def analogy_numbers(self, seed: str, *, exact: bool = True) -> Ints:
        packed = self.pack([seed])
        return seed_analogies(self.index, packed) if exact else most_analogies(self.index, self.grams, packed)

    def analogies(self, seed: str, *, exact: bool = True) -> list[tuple[str, str, str]]:
        """Each non-trivial seed : b :: c : d with b, c and d in the corpus. (b, c) and (c, b) count once.

        A search that need not be exact is quick in any corpus, and may miss those whose b and c are far from the seed.
        """
        texts = self.sentences
        return [(texts[b], texts[c], texts[d]) for b, c, d in self.analogy_numbers(seed, exact=exact).tolist()]

    def repeats(self, terms: Strings, ratios: Ints) -> Ints:
        """Rows (ratio, C, D): most of the pairs that make the same change as each ratio among the terms."""
        return most_repeats(self.index, self.grams, terms, ratios)

    def shortest(self, count: int) -> Ints:
        """The places of the shortest sentences, which take part in far more analogies than the others."""
        return np.argsort(np.diff(self.index.strings.starts).astype(np.int16), kind="stable")[:count]

    def nearest(self, text: str, limit: int = 10) -> list[str]:
        """The other sentences that are most like the text, nearest first."""
        form = matching_form(text)
        found = process.extract(form, self.forms, scorer=Indel.normalized_similarity, limit=limit + 1)
        return [self.sentences[number] for _, similarity, number in found if 0 < similarity < 1][:limit]

    def matching(self, pattern: str) -> Ints:
        """The places of the sentences that pass a filter."""
        return matching_lines(pattern, self._lines)

    @cached_property
    def _lines(self) -> bytes:
        return "\n".join([*self.forms, ""]).encode(errors="surrogatepass")

    def subset(self, numbers: Ints) -> Self:
        """A corpus of only the sentences at these places."""
        part = self._copy()
        listed = numbers.tolist()
        part.sentences = [self.sentences[number] for number in listed]
        part.forms = [self.forms[number] for number in listed]
        part.index = build_index(select(self.index.strings, numbers))
        part._grams = []
        return part

    def extended(self, sentences: Iterable[str]) -> Self:
        """A corpus with these sentences too. It shares this one's index, so it is quick to make."""
        texts = [sentence.strip() for sentence in sentences]
        alphabet = Alphabet(self.alphabet.vocabulary and self.alphabet.vocabulary.extension())
        strings = alphabet.pack(texts)
        firsts = _firsts(strings)
        new = firsts[numbers_of(self.index, strings)[firsts] < 0]
        if not len(new):
            return self
        added = [texts[number] for number in new.tolist()]
        larger = self._copy()
        larger.alphabet = alphabet
        larger.index = extend_index(self.index, select(strings, new))
        larger.sentences = self.sentences + added
        larger.forms = self.forms + list(map(matching_form, added))
        return larger

    def _copy(self) -> Self:
        copied = copy.copy(self)
        vars(copied).pop("_lines", None)
        return copied


def _firsts(strings: Strings) -> Ints:
    """The number of the first copy of each distinct string."""
    return np.flatnonzero(places_in(strings, hash_table(hashes_of(strings)), strings) == np.arange(strings.size))
