"""Backing up to one file, and restoring from it."""

import gzip
import shutil
import zlib
from compression import zstd
from pathlib import Path

import orjson

from paradigmata.errors import InputError
from paradigmata.runtime.files import atomic_write
from paradigmata.store import backups, verdicts
from paradigmata.workspace.admin.accounts import every_account
from paradigmata.workspace.workspace import Workspace

GZIP_MAGIC = b"\x1f\x8b"  # release 0.2 packed its backups with gzip


def back_up(workspace: Workspace, path: Path) -> None:
    """The file appears only when it is whole, and only its owner can read it: it holds the accounts too."""
    if path.exists():
        raise InputError(f"{path} exists already. Choose another name.")
    if not workspace.corpora() and not every_account(workspace):
        raise InputError(f"There is nothing to back up in {workspace.database.place}. Check PARADIGMATA_HOME.")
    try:
        with atomic_write(path, durable=True) as draft:
            draft.touch(0o600)
            with zstd.open(draft, "wb", options={zstd.CompressionParameter.checksum_flag: True}) as file:
                file.writelines(line + b"\n" for line in backups.dump(workspace.database))
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None


def restore(workspace: Workspace, path: Path) -> None:
    """A server may go on running: it takes the restored corpora for new ones."""
    replaced = workspace.corpora()
    try:
        with path.open("rb") as packed:
            is_gzip = packed.read(len(GZIP_MAGIC)) == GZIP_MAGIC
        with gzip.open(path) if is_gzip else zstd.open(path) as file:
            while file.read(1 << 20):  # the checksum is at the end, and must be met before anything is replaced
                pass
            file.seek(0)
            backups.load(workspace.database, file)
    except (OSError, EOFError, zlib.error, zstd.ZstdError, orjson.JSONDecodeError) as error:
        raise InputError(f"{path} is not a backup that can be read ({error}). Nothing was changed.") from None
    workspace.jobs.erase([corpus.identity for corpus in replaced])
    shutil.rmtree(workspace.home / "derived", ignore_errors=True)


def summary(workspace: Workspace) -> str:
    found = workspace.corpora()
    with workspace.database.reading() as connection:
        given = sum(verdicts.count(connection, corpus) for corpus in found)
    return f"corpora: {len(found):,}, verdicts: {given:,}, accounts: {len(every_account(workspace)):,}"
