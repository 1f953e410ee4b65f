"""Using the optional extra `meaning`, which is loaded only when it is asked for."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from paradigmata.arrays import Ints
from paradigmata.errors import InputError, SetupError
from paradigmata.paradigm.corpus import Corpus
from paradigmata.workspace.workspace import Workspace

if TYPE_CHECKING:
    from paradigmata.corpus.indexed import IndexedCorpus
    from paradigmata.meaning.graphs import Graph
    from paradigmata.meaning.reader import Reader
    from paradigmata.meaning.vectors import Concepts

THEME = "theme:"  # what a filter by theme starts with


def require_extra() -> None:
    if not (find_spec("spacy") and find_spec("roget")):
        raise SetupError(
            'Meaning needs an extra. In a checkout, run: pip install ".[meaning]", then: paradigmata meaning setup'
        )


def ready_folder(workspace: Workspace) -> Path:
    require_extra()
    if not (workspace.home / "meaning" / "vectors.npy").exists():
        raise SetupError("Meaning is not set up yet. Run: paradigmata meaning setup")
    return workspace.home / "meaning"


def concepts(workspace: Workspace) -> "Concepts":
    folder = ready_folder(workspace)

    def load() -> "Concepts":
        from paradigmata.meaning.vectors import Concepts
        from paradigmata.meaning.wordnet import WordNet

        return Concepts(WordNet(folder / "wordnet"), np.load(folder / "vectors.npy", mmap_mode="r"))

    return workspace.cache.get((None, "concepts"), load, lambda _: 120 << 20)


def reader(workspace: Workspace) -> "Reader":
    folder = ready_folder(workspace)

    def load() -> "Reader":
        import spacy

        from paradigmata.meaning.reader import Reader

        return Reader(concepts(workspace), spacy.load(folder / "parser", exclude=["ner"]))

    return workspace.cache.get((None, "concepts", "reader"), load, lambda _: 100 << 20)


def read(workspace: Workspace, text: str, seed: int) -> "list[Graph]":
    loaded = reader(workspace)
    from paradigmata.meaning.reader import Options

    return loaded.read(text, Options(seed))


def filtered(workspace: Callable[[], Workspace], corpus: Corpus, filter: str, language: str) -> Corpus:
    """The sentences that pass a filter of either kind: a pattern, or a theme."""
    return (
        corpus.where(_theme_selector(workspace(), filter, language))
        if filter.startswith(THEME)
        else corpus.filtered(filter)
    )


def _theme_selector(workspace: Workspace, filter: str, language: str) -> "Callable[[IndexedCorpus], Ints]":
    if language.split("-")[0] not in ("en", "und"):
        raise InputError(f"A theme filters English only, and this is {language}.")
    loaded, angles = concepts(workspace), dict[str, float]()
    from paradigmata.meaning.themes import on_theme

    return lambda corpus: on_theme(loaded, filter.removeprefix(THEME).strip(), corpus.forms, angles)
