"""Setting up the optional extra `meaning` in the data folder."""

import hashlib
import shutil
import tarfile
import urllib.request
import zipfile
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from paradigmata.errors import DownloadError, InputError
from paradigmata.progress import Progress
from paradigmata.runtime.files import atomic_write
from paradigmata.workspace.meaning.reading import require_extra
from paradigmata.workspace.workspace import Workspace
lazy from paradigmata.meaning import roget
lazy from paradigmata.meaning.learning import learn_vectors
lazy from paradigmata.meaning.wordnet import FILES, WordNet

PARSER = "en_core_web_sm"
SYSTEM_WORDNET = Path("/usr/share/wordnet")
WORDNET_URL = "https://wordnetcode.princeton.edu/3.0/WordNet-3.0.tar.gz"
PARSER_URL = (
    f"https://github.com/explosion/spacy-models/releases/download/{PARSER}-3.8.0/{PARSER}-3.8.0-py3-none-any.whl"
)
SHA256 = {
    WORDNET_URL: "640db279c949a88f61f851dd54ebbb22d003f8b90b85267042ef85a3781d3a52",
    PARSER_URL: "1932429db727d4bff3deed6b34cfc05df17794f4a52eeb26cf8928f7c1a0fb85",
}


def set_up(workspace: Workspace, wordnet: Path | None, parser: Path | None, progress: Progress) -> None:
    """Copy WordNet and the parser into the data folder, downloading any that is not at hand, and learn the vectors."""
    require_extra()
    final = workspace.home / "meaning"
    with atomic_write(final) as draft:
        downloads = draft.parent
        wordnet = wordnet or _wordnet_at_hand(final) or _download(WORDNET_URL, downloads, "--wordnet", progress)
        words = _holding(wordnet, FILES, "WordNet 3.0")
        parser = parser or _parser_at_hand(final) or _download(PARSER_URL, downloads, "--parser", progress)
        shutil.copytree(_holding(parser, ["config.cfg"], PARSER), draft / "parser")
        (draft / "wordnet").mkdir()
        for name in FILES:
            shutil.copyfile(words / name, draft / "wordnet" / name)
        np.save(draft / "vectors.npy", learn_vectors(WordNet(draft / "wordnet"), roget.heads(), progress))
    for made_from_old_vectors in workspace.home.glob("derived/*/*-content-words.*"):
        made_from_old_vectors.unlink(missing_ok=True)


def _wordnet_at_hand(earlier_setup: Path) -> Path | None:
    folders = (earlier_setup / "wordnet", SYSTEM_WORDNET)
    return next((folder for folder in folders if (folder / "index.sense").exists()), None)


def _parser_at_hand(earlier_setup: Path) -> Path | None:
    installed = find_spec(PARSER)
    packages = installed.submodule_search_locations if installed else None
    folders = (earlier_setup / "parser", *map(Path, packages or ()))
    return next(filter(Path.exists, folders), None)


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
        with urllib.request.urlopen(url, timeout=30) as response, (scratch / name).open("wb") as copy:
            shutil.copyfileobj(response, copy)
        with (scratch / name).open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != SHA256[url]:
                raise DownloadError(
                    f"What came from {url} is not the published file: its checksum differs. Try again, or get it "
                    f"another way and name its folder with {option}."
                )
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
