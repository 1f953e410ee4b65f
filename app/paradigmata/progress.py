"""How long work says how it is going."""

from collections.abc import Callable

Progress = Callable[[str], None]


def silent(message: str) -> None:
    """Progress that no one follows."""
