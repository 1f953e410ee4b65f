"""What is judged: a sentence or a pair."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from paradigmata.analogy.text import matching_form
from paradigmata.store.database import digest

Side = tuple[str, str]  # a language and a matching form
ItemKey = tuple[Side, ...]  # one side or two, in order

CELL = "x-cell"  # stands for the source language of a labelled form, whose source is its lemma and its label
_BETWEEN = " ‣ "


def cell_name(lemma: str, label: str) -> str:
    return matching_form(lemma) + _BETWEEN + matching_form(label)


@dataclass(frozen=True)
class Item:
    """A sentence or, with a source, a pair of which `text` is the translation."""

    language: str
    text: str
    source_language: str = ""
    source_text: str = ""
    origin: Sequence[str] = field(default=(), compare=False)  # a, b and c of an equation that gave it

    @classmethod
    def of_form(cls, language: str, lemma: str, form: str, label: str, origin: Sequence[str] = ()) -> Self:
        return cls(language, form, CELL, cell_name(lemma, label), origin)

    @property
    def cell(self) -> tuple[str, str] | None:
        """The lemma and the label, if it is a labelled form."""
        lemma, _, label = self.source_text.partition(_BETWEEN)
        return (lemma, label) if self.source_language == CELL and lemma and label else None

    @property
    def is_pair(self) -> bool:
        return bool(self.source_text)

    @cached_property
    def key(self) -> ItemKey:
        """A pair has the same key in both directions."""
        side = (self.language, matching_form(self.text))
        if not self.source_text:
            return (side,)
        return tuple(sorted([side, (self.source_language, matching_form(self.source_text))]))

    @property
    def texts(self) -> dict[str, str]:
        source = {self.source_language: self.source_text} if self.is_pair else {}
        return source | {self.language: self.text}

    @property
    def digest(self) -> int:
        """What the database finds it by. It differs with a pair's direction."""
        return digest(self.language, self.source_language, matching_form(self.text), matching_form(self.source_text))

    @property
    def digests(self) -> list[int]:
        """Those of every direction."""
        if not self.is_pair:
            return [self.digest]
        return [self.digest, Item(self.source_language, self.source_text, self.language, self.text).digest]

    def with_text(self, text: str) -> Self:
        return replace(self, text=text)

    def as_record(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "language": self.language,
            "origin": list(self.origin),
            "source_language": self.source_language,
            "source_text": self.source_text,
        }
