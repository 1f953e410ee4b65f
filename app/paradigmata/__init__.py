"""Paradigm tables, new sentences and translations from a corpus, by formal analogy."""

# Names load on first use, so that the command line starts without numba.
lazy from paradigmata.analogy.definition import is_analogy
lazy from paradigmata.analogy.editing import solve_by_edits
lazy from paradigmata.analogy.solver import solve, solve_many
lazy from paradigmata.analogy.substrings import Substrings
lazy from paradigmata.analogy.text import matching_form
lazy from paradigmata.errors import InputError, LimitError, NotFoundError, ParadigmataError
lazy from paradigmata.lexicon.lexicon import Lexicon
lazy from paradigmata.paradigm.cells import Cell, Table
lazy from paradigmata.paradigm.corpus import Corpus
lazy from paradigmata.translation.new_pairs import generate_pairs
lazy from paradigmata.translation.suggestions import Suggestion
lazy from paradigmata.translation.translator import Translator

__all__ = [
    "Cell",
    "Corpus",
    "InputError",
    "Lexicon",
    "LimitError",
    "NotFoundError",
    "ParadigmataError",
    "Substrings",
    "Suggestion",
    "Table",
    "Translator",
    "generate_pairs",
    "is_analogy",
    "matching_form",
    "solve",
    "solve_by_edits",
    "solve_many",
]
