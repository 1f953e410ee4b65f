"""What the user says about the files that are to be read."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

Variants = Literal["same", "apart"]


@dataclass(frozen=True)
class ReadOptions:
    languages: Sequence[str] = ()
    encoding: str | None = None
    has_header: bool | None = None  # None leaves it to be detected
    format: str | None = None  # a name in the registry
    variants: Variants | None = None  # whether pt-BR is the corpus's pt; None asks
    existing: Collection[str] = ()  # the languages of the corpus that the rows will join
    likely: Sequence[str] = ()  # they apply if nothing names any, and there is a column for each
