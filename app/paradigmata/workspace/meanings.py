"""Using the optional extra `meaning`, which is loaded only when it is asked for."""

from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np
lazy import spacy

from paradigmata.errors import InputError, SetupError
from paradigmata.paradigm.corpus import Corpus
from paradigmata.store.corpora import StoredCorpus
from paradigmata.workspace.derived import remembered
from paradigmata.workspace.workspace import Workspace
lazy from paradigmata.meaning.graphs import Graph
lazy from paradigmata.meaning.reader import Options, Reader
lazy from paradigmata.meaning.themes import index_content_words, on_theme, theme_vector
lazy from paradigmata.meaning.vectors import Concepts
lazy from paradigmata.meaning.wordnet import WordNet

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


def concepts(workspace: Workspace) -> Concepts:
    folder = ready_folder(workspace)

    def load() -> Concepts:
        return Concepts(WordNet(folder / "wordnet"), np.load(folder / "vectors.npy", mmap_mode="r"))

    return workspace.cache.get((None, "concepts"), load, lambda _: 120 << 20)


def reader(workspace: Workspace) -> Reader:
    folder = ready_folder(workspace)

    def load() -> Reader:
        return Reader(concepts(workspace), spacy.load(folder / "parser", exclude=["ner"]))

    return workspace.cache.get((None, "reader"), load, lambda _: 100 << 20)


def read(workspace: Workspace, text: str, seed: int) -> list[Graph]:
    loaded = reader(workspace)
    return loaded.read(text, Options(seed))


def themed(
    workspace: Workspace, corpus: Corpus, theme: str, language: str, stored: StoredCorpus | None = None
) -> Corpus:
    """The sentences on a theme. If they are a stored corpus's, their words' vectors are kept for the next theme."""
    if language.split("-")[0] not in ("en", "und"):
        raise InputError(f"A theme filters English only, and this is {language}.")
    loaded = concepts(workspace)
    vector, build = theme_vector(loaded, theme), partial(index_content_words, loaded, corpus.forms)
    words = (
        remembered(workspace, stored, f"glossary.{language}.{corpus.unit}", build, lambda made: made.nbytes)
        if stored
        else build()
    )
    return corpus.where(
        lambda part: on_theme(words if part is corpus else index_content_words(loaded, part.forms), theme, vector)
    )


def theme_of(filter: str) -> str | None:
    """None if the filter is a pattern."""
    return filter.removeprefix(THEME).strip() if filter.startswith(THEME) else None
