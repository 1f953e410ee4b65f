"""WordNet 3.0's database files, as wndb(5WN) and senseidx(5WN) describe them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
FILES = ["index.sense", *(f"data.{name}" for name in PARTS.values()), *(f"{name}.exc" for name in PARTS.values())]
HYPERNYM = "@"

_PART_OF_TYPE = dict(zip("12345", "nvara", strict=True))
_ENDINGS = {
    "n": [
        ("s", ""),
        ("ses", "s"),
        ("xes", "x"),
        ("zes", "z"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("men", "man"),
        ("ies", "y"),
    ],
    "v": [("s", ""), ("ies", "y"), ("es", "e"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    "a": [("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
    "r": [],
}


class Sense(NamedTuple):
    key: str
    synset: int  # its place among all synsets
    rank: int  # 1 for the word's first sense
    uses: int  # how often it was tagged


class Synset(NamedTuple):
    part: str
    category: int  # its lexicographer file, such as 18 for persons
    words: list[str]
    pointers: list[tuple[str, int]]
    frames: set[int]
    definition: str
    examples: list[str]


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._lines: list[str] = []
        self._places: dict[str, int] = {}
        self._exceptions: dict[tuple[str, str], list[str]] = {}
        for part, name in PARTS.items():
            lines = [line for line in (folder / f"data.{name}").read_text("latin-1").splitlines() if line[0] != " "]
            self._places |= {part + line[:8]: place for place, line in enumerate(lines, len(self._lines))}
            self._lines += lines
            for form, *bases in map(str.split, (folder / f"{name}.exc").read_text("latin-1").splitlines()):
                self._exceptions[form, part] = bases
        self._index: defaultdict[str, list[str]] = defaultdict(list)
        for line in (folder / "index.sense").read_text("latin-1").splitlines():
            self._index[line[: line.index("%")]].append(line)

    def __len__(self) -> int:
        return len(self._lines)

    def synset(self, place: int) -> Synset:
        head, _, gloss = self._lines[place].partition(" | ")
        fields = head.split()
        _offset, category, synset_type, word_count = fields[:4]
        after_words = 4 + 2 * int(word_count, 16)
        words = [re.sub(r"\(\w+\)$", "", word) for word in fields[4:after_words:2]]
        pointer_count = int(fields[after_words])
        after_pointers = after_words + 1 + 4 * pointer_count
        links = (fields[at : at + 3] for at in range(after_words + 1, after_pointers, 4))
        # A satellite (s) is filed with the adjectives.
        pointers = [(symbol, self._places[part.replace("s", "a") + offset]) for symbol, offset, part in links]
        frames = set(map(int, fields[after_pointers + 2 :: 3]))
        definition = gloss.split('"')[0].strip("; ")
        examples = re.findall('"(.*?)"', gloss)
        return Synset(synset_type.replace("s", "a"), int(category), words, pointers, frames, definition, examples)

    def senses(self, lemma: str, part: str) -> list[Sense]:
        """In WordNet's order, which is by frequency."""
        found = []
        for line in self._index.get(lemma.lower().replace(" ", "_"), ()):
            key, offset, rank, uses = line.split()
            synset_type = key.split("%")[1][0]
            if _PART_OF_TYPE[synset_type] == part:
                found.append(Sense(key, self._places[part + offset], int(rank), int(uses)))
        return sorted(found, key=lambda sense: sense.rank)

    def lemmas(self, word: str, part: str) -> Iterator[str]:
        """The base forms of an inflected word that WordNet has, by the rules of morphy(7WN)."""
        word = word.lower()
        stems = (word.removesuffix(ending) + base for ending, base in _ENDINGS[part] if word.endswith(ending))
        forms = dict.fromkeys([*self._exceptions.get((word, part), ()), word, *stems])
        return (form for form in forms if self.senses(form, part))

    def word_senses(self, word: str) -> list[Sense]:
        """All that a word may mean when its part of speech is not known."""
        return [sense for part in PARTS for lemma in self.lemmas(word, part) for sense in self.senses(lemma, part)]

    def shortened_from(self, noun: str) -> list[Sense]:
        """Senses of the compounds that a noun may stand for, as sperm may for sperm whale, which is a whale."""
        found = []
        for compound in self._compounds.get(noun.lower(), ()):
            head = compound.partition("_")[2]
            for sense in self.senses(compound, "n"):
                if any(head in self.synset(kind).words for kind in self.ancestors(sense.synset)):
                    found.append(sense)
        return found

    @cached_property
    def _compounds(self) -> dict[str, list[str]]:
        compounds = defaultdict(list)
        for lemma in self._index:
            if "_" in lemma:
                compounds[lemma.partition("_")[0]].append(lemma)
        return compounds

    def ancestors(self, place: int, depth: int = 20) -> Iterator[int]:
        if not depth:
            return
        for symbol, other in self.synset(place).pointers:
            if symbol[0] == HYPERNYM:
                yield other
                yield from self.ancestors(other, depth - 1)
