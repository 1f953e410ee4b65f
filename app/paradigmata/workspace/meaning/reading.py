"""Using the optional extra `meaning`, which is loaded only when it is asked for."""

from importlib.util import find_spec
from pathlib import Path

lazy import numpy as np
lazy import spacy

from paradigmata.errors import SetupError
from paradigmata.runtime.files import MAY_MAP
from paradigmata.workspace.workspace import Workspace
lazy from paradigmata.meaning.graphs import Graph
lazy from paradigmata.meaning.reader import Options, Reader
lazy from paradigmata.meaning.vectors import Concepts
lazy from paradigmata.meaning.wordnet import WordNet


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
        return Concepts(
            WordNet(folder / "wordnet"), np.load(folder / "vectors.npy", mmap_mode="r" if MAY_MAP else None)
        )

    return workspace.cache.get((None, "concepts"), load, lambda _: 120 << 20)


def reader(workspace: Workspace) -> Reader:
    folder = ready_folder(workspace)

    def load() -> Reader:
        return Reader(concepts(workspace), spacy.load(folder / "parser", exclude=["ner"]))

    return workspace.cache.get((None, "reader"), load, lambda _: 100 << 20)


def read(workspace: Workspace, text: str, seed: int) -> list[Graph]:
    return reader(workspace).read(text, Options(seed))
