"""Paradigm tables, new sentences and translations from a corpus, by formal analogy."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from paradigmata.analogy.definition import is_analogy
    from paradigmata.analogy.editing import solve_by_edits
    from paradigmata.analogy.solver import solve, solve_many
    from paradigmata.analogy.substrings import Substrings
    from paradigmata.analogy.text import matching_form
    from paradigmata.errors import InputError, LimitError, NotFoundError, ParadigmataError
    from paradigmata.paradigm.cells import Cell
    from paradigmata.paradigm.corpus import Corpus
    from paradigmata.paradigm.table import Table
    from paradigmata.translation.suggestions import Suggestion
    from paradigmata.translation.translator import Translator

__all__ = [
    "Cell",
    "Corpus",
    "InputError",
    "LimitError",
    "NotFoundError",
    "ParadigmataError",
    "Substrings",
    "Suggestion",
    "Table",
    "Translator",
    "is_analogy",
    "matching_form",
    "solve",
    "solve_by_edits",
    "solve_many",
]

# Lightest first. Names load on first use, so that the command line starts without numba.
_HOMES = (
    "errors",
    "analogy.text",
    "analogy.solver",
    "analogy.definition",
    "analogy.editing",
    "analogy.substrings",
    "paradigm.table",
    "paradigm.corpus",
    "translation.translator",
)


def __getattr__(name: str) -> object:
    if name in __all__:
        for home in _HOMES:
            if hasattr(module := import_module(f"{__name__}.{home}"), name):
                globals()[name] = getattr(module, name)
                return globals()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
