"""Work that goes on in the background. Its state is a file, so any process can follow it or cancel it."""

import contextvars
import logging
import re
import secrets
import shutil
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

import orjson

from paradigmata.errors import NotFoundError, ParadigmataError
from paradigmata.progress import Progress
from paradigmata.workspace.workspace import Workspace

KEPT_FOR = 7 * 24 * 3600  # seconds
HEARTBEAT, SILENCE = 2, 20

Status = Literal["running", "done", "failed", "cancelled"]


class JobState(NamedTuple):
    id: str
    title: str
    status: Status
    message: str  # how it is going, or why it failed
    result: dict[str, Any]


class CancelledError(Exception):
    """Raised in a job when it reports progress after someone has cancelled it."""


def new_folder(workspace: Workspace) -> Path:
    """A folder for a job or an upload. Old ones are cleared away."""
    (parent := workspace.home / "jobs").mkdir(exist_ok=True)
    for old in parent.iterdir():
        with suppress(FileNotFoundError):
            if old.stat().st_mtime < time.time() - KEPT_FOR:
                shutil.rmtree(old, ignore_errors=True)
    (folder := parent / secrets.token_hex(12)).mkdir()
    return folder


def folder_of(workspace: Workspace, job_id: str) -> Path:
    folder = workspace.home / "jobs" / job_id
    if not re.fullmatch("[0-9a-f]{24}", job_id) or not folder.is_dir():
        raise NotFoundError("That job or upload is gone. Start it again.")
    return folder


def start(folder: Path, title: str, work: Callable[[Progress], dict[str, Any]], *, wait: float = 0.5) -> str:
    """Run `work`, which is given a function to report progress with. Quick work is over before this returns."""
    finished = threading.Event()

    def write(status: Status, message: str, result: dict[str, Any] | None = None) -> None:
        draft = folder / "state.new"
        draft.write_bytes(orjson.dumps([title, status, message, result or {}], default=list))
        draft.replace(folder / "state")

    def progress(message: str) -> None:
        if (folder / "cancel").exists():
            raise CancelledError
        write("running", message)

    def run() -> None:
        try:
            write("done", "", work(progress))
        except CancelledError:
            write("cancelled", "It was cancelled.")
        except (ParadigmataError, OSError) as error:
            write("failed", str(error))
        except Exception:
            logging.getLogger("paradigmata").exception("The job “%s” failed.", title)
            write("failed", "It met a fault in Paradigmata. The server's log has the details.")
        finally:
            finished.set()

    def beat() -> None:
        while not finished.wait(HEARTBEAT):
            (folder / "state").touch()

    write("running", "Starting")
    for target in (run, beat):
        threading.Thread(target=contextvars.copy_context().run, args=[target], daemon=True).start()
    finished.wait(wait)
    return folder.name


def state(workspace: Workspace, job_id: str) -> JobState:
    path = folder_of(workspace, job_id) / "state"
    if not path.exists():
        raise NotFoundError("That job has not been started.")
    found = JobState(job_id, *orjson.loads(path.read_bytes()))
    if found.status == "running" and path.stat().st_mtime < time.time() - SILENCE:
        return found._replace(status="failed", message="The server stopped before it was done. Start it again.")
    return found


def cancel(workspace: Workspace, job_id: str) -> None:
    """Ask the job to stop, and give it a moment to."""
    (folder_of(workspace, job_id) / "cancel").touch()
    deadline = time.monotonic() + HEARTBEAT
    while state(workspace, job_id).status == "running" and time.monotonic() < deadline:
        time.sleep(0.05)
