"""Texts whose words are to be given senses, in the XML of Raganato, Camacho-Collados and Navigli (2017)."""

from collections.abc import Iterator
from typing import NamedTuple

from paradigmata.formats.readers.xml import elements
from paradigmata.formats.sheets import TextFile

_PARTS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


class TaggedSentence(NamedTuple):
    words: list[str]
    given: dict[int, tuple[str, str]]  # the lemma and part of speech of some of the words
    ids: dict[int, str]  # of those that are asked for


def tagged_texts(file: TextFile) -> Iterator[list[TaggedSentence]]:
    for text in elements(file, "text"):
        sentences = []
        for sentence in filter(len, text.iter("sentence")):
            tokens = dict(enumerate(sentence))
            given = {
                n: (token.get("lemma", ""), _PARTS[token.get("pos")])
                for n, token in tokens.items()
                if token.get("pos") in _PARTS
            }
            ids = {n: token.get("id") for n, token in tokens.items() if token.tag == "instance" and token.get("id")}
            sentences.append(TaggedSentence([(token.text or "").strip() or "_" for token in sentence], given, ids))
        if sentences:
            yield sentences
