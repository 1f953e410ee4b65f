"""A user's file that is to be translated, and handed back in its own format."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from paradigmata.errors import InputError
from paradigmata.formats.languages import is_variant_of, tag_for


class Filling(NamedTuple):
    text: str
    is_final: bool  # a stored translation, which needs no review


type Fillings = Mapping[str, Filling]  # by their source; a text that has none keeps its empty target


class Document(NamedTuple):
    texts: list[str]  # those that have no translation yet
    filled: Callable[[Fillings], bytes]  # it may be called once


def require_language(name: str, stated: str | None, wanted: str, side: str) -> None:
    """A catalogue for one language must not be filled with another."""
    own = tag_for(stated or "")
    if own and own != wanted and not is_variant_of(own, wanted) and not is_variant_of(wanted, own):
        raise InputError(f"The {side} language of {name} is {own}, and not {wanted}.")
