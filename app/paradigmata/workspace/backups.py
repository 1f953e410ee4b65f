"""Backing up to one file, and restoring from it."""

import gzip
import shutil
import tempfile
import zlib
from pathlib import Path

import orjson

from paradigmata.errors import InputError
from paradigmata.store import backups, verdicts
from paradigmata.workspace.access import every_account
from paradigmata.workspace.workspace import Workspace


def back_up(workspace: Workspace, path: Path) -> None:
    """The file appears only when it is whole, and only its owner can read it: it holds the accounts too."""
    if path.exists():
        raise InputError(f"{path} exists already. Choose another name.")
    if not workspace.corpora() and not every_account(workspace):
        raise InputError(f"There is nothing to back up in {workspace.database.place}. Check PARADIGMATA_HOME.")
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            (draft := Path(folder, "draft")).touch(0o600)
            with gzip.open(draft, "wb", compresslevel=3) as file:
                file.writelines(line + b"\n" for line in backups.dump(workspace.database))
            draft.rename(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None


def restore(workspace: Workspace, path: Path) -> None:
    try:
        with gzip.open(path) as file:
            while file.read(1 << 20):  # the checksum is at the end, and must be met before anything is replaced
                pass
            file.seek(0)
            backups.load(workspace.database, file)
    except (OSError, EOFError, zlib.error, orjson.JSONDecodeError) as error:
        raise InputError(f"{path} is not a backup that can be read ({error}). Nothing was changed.") from None
    shutil.rmtree(workspace.home / "derived", ignore_errors=True)


def summary(workspace: Workspace) -> str:
    found = workspace.corpora()
    with workspace.database.reading() as connection:
        given = sum(verdicts.count(connection, corpus.id) for corpus in found)
    return f"corpora: {len(found):,}, verdicts: {given:,}, accounts: {len(every_account(workspace)):,}"
