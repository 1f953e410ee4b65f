"""Sentences as they are compared."""

import unicodedata
from typing import Literal

Unit = Literal["character", "word"]

MAX_SYMBOLS = 2000


def matching_form(text: str) -> str:
    """The sentence without the differences that readers do not see.

    >>> matching_form("  I\\u2019m\\u00a0here. ")
    "I'm here."
    """
    if not text.isascii():
        visible = text.replace("\ufeff", "").replace("\u200b", "")
        text = unicodedata.normalize("NFC", visible).replace("\u2019", "'")
    return " ".join(text.split())
