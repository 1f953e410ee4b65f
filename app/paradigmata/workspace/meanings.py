"""The optional extra `meaning`: setting it up in the data folder, and loading it."""

import shutil
import tarfile
import tempfile
import urllib.request
import zipfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from paradigmata.analogy.symbols import Ints
from paradigmata.errors import DownloadError, InputError, SetupError
from paradigmata.paradigm.corpus import Corpus
from paradigmata.progress import Progress
from paradigmata.workspace.workspace import Workspace

if TYPE_CHECKING:
    from paradigmata.corpus.indexed import IndexedCorpus
    from paradigmata.meaning.graphs import Graph
    from paradigmata.meaning.reader import Reader
    from paradigmata.meaning.vectors import Concepts

THEME = "theme:"  # what a filter by theme starts with
PARSER = "en_core_web_sm"
SYSTEM_WORDNET = Path("/usr/share/wordnet")
WORDNET_URL = "https://wordnetcode.princeton.edu/3.0/WordNet-3.0.tar.gz"
PARSER_URL = (
    f"https://github.com/explosion/spacy-models/releases/download/{PARSER}-3.8.0/{PARSER}-3.8.0-py3-none-any.whl"
)


def _require_extra() -> None:
    if not (find_spec("spacy") and find_spec("roget")):
        raise SetupError(
            'Meaning needs an extra. In a checkout, run: pip install ".[meaning]", then: paradigmata meaning setup'
        )


def ready_folder(workspace: Workspace) -> Path:
    _require_extra()
    if not (workspace.home / "meaning" / "vectors.npy").exists():
        raise SetupError("Meaning is not set up yet. Run: paradigmata meaning setup")
    return workspace.home / "meaning"


def set_up(workspace: Workspace, wordnet: Path | None, parser: Path | None, progress: Progress) -> None:
    """Copy WordNet and the parser into the data folder, downloading any that is not at hand, and learn the vectors."""
    _require_extra()
    from paradigmata.meaning import roget
    from paradigmata.meaning.vectors import learn_vectors
    from paradigmata.meaning.wordnet import FILES, WordNet

    final = workspace.home / "meaning"
    with tempfile.TemporaryDirectory(dir=workspace.home) as scratch:
        draft, installed = Path(scratch, "meaning"), find_spec(PARSER)
        at_hand = [final / "wordnet", SYSTEM_WORDNET]
        wordnet = wordnet or next((each for each in at_hand if (each / "index.sense").exists()), None)
        words = _holding(wordnet or _download(WORDNET_URL, Path(scratch), "--wordnet", progress), FILES, "WordNet 3.0")
        at_hand = [final / "parser", *map(Path, (installed and installed.submodule_search_locations) or ())]
        parser = parser or next(filter(Path.exists, at_hand), None)
        model = _holding(parser or _download(PARSER_URL, Path(scratch), "--parser", progress), ["config.cfg"], PARSER)
        shutil.copytree(model, draft / "parser")
        (draft / "wordnet").mkdir()
        for name in FILES:
            shutil.copyfile(words / name, draft / "wordnet" / name)
        np.save(draft / "vectors.npy", learn_vectors(WordNet(draft / "wordnet"), roget.heads(), progress))
        if final.exists():
            final.rename(Path(scratch, "old"))
        draft.rename(final)


def _holding(folder: Path, names: list[str], what: str) -> Path:
    """The folder, or the one inside it, that has all these files."""
    for path in (folder / names[0], *folder.glob(f"*/{names[0]}"), *folder.glob(f"*/*/{names[0]}")):
        if all((path.parent / name).is_file() for name in names):
            return path.parent
    raise InputError(f"{folder} does not hold {what}: that has the files {', '.join(names[:3])}.")


def _download(url: str, scratch: Path, option: str, progress: Progress) -> Path:
    name = url.rpartition("/")[2]
    folder = scratch / option.strip("-")
    progress(f"Downloading {name}")
    try:
        with urllib.request.urlopen(url, timeout=30) as response, (scratch / name).open("wb") as file:
            shutil.copyfileobj(response, file)
        if name.endswith(".whl"):
            shutil.unpack_archive(scratch / name, folder, "zip")
        else:
            with tarfile.open(scratch / name) as archive:
                archive.extractall(folder, filter="data")
    except (OSError, EOFError, tarfile.TarError, zipfile.BadZipFile) as error:
        raise DownloadError(
            f"{url} cannot be fetched ({error}). Get it another way, and name its folder with {option}."
        ) from None
    return folder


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


def warm_up_meaning() -> None:
    """Compile the ants' kernel before a request needs it, if the extra is there."""
    if find_spec("spacy"):
        from paradigmata.meaning.ants import Habitat, run_ants

        none = np.zeros(0, np.int64)
        run_ants(
            Habitat(
                np.zeros((0, 0), np.float32), np.zeros(0), none, np.zeros(1, np.int64), none, none, np.zeros(0), none
            ),
            0,
        )
