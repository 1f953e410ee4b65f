"""Capitals and small letters, by the rules of a language."""

from collections.abc import Sequence
from typing import NamedTuple


class Casing(NamedTuple):
    is_turkic: bool = False  # then i goes with İ, and ı with I

    @classmethod
    def of(cls, sentences: Sequence[str], language: str | None) -> Casing:
        if language and language.lower().split("-")[0] in ("tr", "tur", "az", "aze"):
            return cls(True)
        text = "".join(sentences[:: len(sentences) // 2000 + 1])
        return cls((text.count("ı") + text.count("İ")) * 200 > len(text))

    def lower(self, text: str) -> str:
        """It keeps its length: Python would add a dot to the i of İ."""
        return (text.replace("I", "ı") if self.is_turkic else text).replace("İ", "i").lower()

    def capital(self, letter: str) -> str:
        return "İ" if self.is_turkic and letter == "i" else letter.title()
