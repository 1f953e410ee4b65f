"""The runner of all work that goes on in the background.

A job is a folder, so that any process can follow it or cancel it. Its runner holds a lock there, which the system
lets go if the runner dies.
"""

import hashlib
import logging
import re
import secrets
import shutil
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import Context
from pathlib import Path
from typing import Any, Literal, NamedTuple

import orjson
lazy from filelock import BaseFileLock, FileLock, Timeout

from paradigmata.errors import BusyError, NotFoundError, ParadigmataError
from paradigmata.progress import Progress
from paradigmata.runtime.files import atomic_write
from paradigmata.runtime.requester import requester

AT_ONCE, WAITING = 4, 16  # in one process
KEPT_FOR = 7 * 24 * 3600  # seconds
PULSE = 0.1  # seconds between writes of progress
RESULT_FILE = "result"
DIED = "It stopped before it was done: the server was stopped, or its disk is full. Start it again."

Status = Literal["running", "done", "failed", "cancelled"]
Work = Callable[[Progress], dict[str, Any]]  # the bytes under "file" in its result are kept for download


class Job(NamedTuple):
    id: str
    title: str
    status: Status
    message: str  # how it is going, or why it failed
    result: dict[str, Any]


class CancelledError(Exception):
    """Raised in a job when it reports progress after someone has cancelled it."""


class Jobs:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._places = threading.Semaphore(AT_ONCE + WAITING)
        self._turns = threading.Semaphore(AT_ONCE)
        self._shares: defaultdict[str, _Share] = defaultdict(_Share)

    def start(self, title: str, work: Work, *, key: object, about: str, wait: float = 0.5, once: bool = False) -> Job:
        """Run `work`, unless a job with the same key is running already. Quick work is over before this returns.

        `about` names whose data the job holds, for `erase`. With `once`, a job that is done is not run again.
        """
        self._folder.mkdir(exist_ok=True)
        with FileLock(self._folder.with_suffix(".lock")):
            job = self.latest(key)
            if not job or not (job.status == "running" or (once and job.status == "done")):
                job = self._launch(title, work, _prefix(key), about)
        return self._wait_for(job.id, wait)

    def latest(self, key: object) -> Job | None:
        with suppress(FileNotFoundError, NotFoundError):
            states = self._folder.glob(f"{_prefix(key)}*/state")
            if newest := max(states, key=lambda state: state.stat().st_mtime_ns, default=None):
                return self.state(newest.parent.name)
        return None

    def state(self, job_id: str) -> Job:
        folder = self.folder(job_id)
        try:
            job = _read_state(folder)
            if job.status == "running" and not _is_locked(folder):
                job = _read_state(folder)  # it may have ended just now
                if job.status == "running":
                    return job._replace(status="failed", message=DIED)
        except FileNotFoundError, orjson.JSONDecodeError:
            raise NotFoundError("That job is gone. Start it again.") from None
        return job

    def cancel(self, job_id: str) -> Job:
        """Ask the job to stop, and give it a moment to."""
        (self.folder(job_id) / "cancel").touch()
        return self._wait_for(job_id, 2)

    def folder(self, job_id: str) -> Path:
        folder = self._folder / job_id
        if not re.fullmatch("[0-9a-f]{24,32}", job_id) or not folder.is_dir():
            raise NotFoundError("That job or upload is gone. Start it again.")
        return folder

    def new_folder(self, about: str, prefix: str = "") -> Path:
        """A folder for a job, or for the files that one will read. Old ones are cleared away."""
        self._folder.mkdir(exist_ok=True)
        self._remove(lambda old: old.stat().st_mtime < time.time() - KEPT_FOR)
        folder = self._folder / (prefix + secrets.token_hex(16))[:32]
        folder.mkdir()
        self.label(folder, about)
        return folder

    def label(self, folder: Path, about: str) -> None:
        (folder / "about").write_bytes(about.encode())

    def erase(self, subjects: Collection[str]) -> None:
        """Stop and remove the jobs that are about any of these, and those that do not say what they are about."""

        def is_concerned(folder: Path) -> bool:
            label = folder / "about"
            return not label.exists() or label.read_bytes().decode() in subjects

        self._remove(is_concerned)

    def _remove(self, is_due: Callable[[Path], bool]) -> None:
        for folder in self._folder.glob("*/"):
            with suppress(FileNotFoundError):
                if is_due(folder):
                    shutil.rmtree(folder, ignore_errors=True)

    def _wait_for(self, job_id: str, seconds: float) -> Job:
        deadline = time.monotonic() + seconds
        while (job := self.state(job_id)).status == "running" and time.monotonic() < deadline:
            time.sleep(0.01)
        return job

    def _launch(self, title: str, work: Work, prefix: str, about: str) -> Job:
        share = self._shares[requester.get()]
        with ExitStack() as taken:
            for places, who in ((share.places, "You have"), (self._places, "The server has")):
                if not places.acquire(blocking=False):
                    raise BusyError(f"{who} too many jobs under way already. Try again when some have ended.")
                taken.callback(places.release)
            runner = _Runner(self.new_folder(about, prefix), title)
            held = taken.pop_all()

        def work_in_turn(progress: Progress) -> dict[str, Any]:
            with held, _turn(share.turns, progress), _turn(self._turns, progress):
                return work(progress)

        threading.Thread(target=runner.run, args=[work_in_turn], daemon=True, context=Context()).start()
        return self.state(runner.folder.name)


class _Share:
    """What one user may take."""

    def __init__(self) -> None:
        self.places = threading.Semaphore(AT_ONCE + WAITING - WAITING // 2)
        self.turns = threading.Semaphore(max(1, AT_ONCE - 1))


@contextmanager
def _turn(turns: threading.Semaphore, progress: Progress) -> Iterator[None]:
    while not turns.acquire(timeout=PULSE):
        progress("Waiting for other jobs to end")
    try:
        yield
    finally:
        turns.release()


class _Runner:
    """The side of a job that does the work, and writes how it is going."""

    def __init__(self, folder: Path, title: str) -> None:
        self.folder = folder
        self._title = title
        self._written_at = 0.0
        self._lock = _lock_of(folder)
        self._lock.acquire()
        self._write("running", "Starting")

    def run(self, work: Work) -> None:
        try:
            with suppress(OSError):  # with no room for its state, the job is seen to have died
                self._write(*self._outcome(work))
        finally:
            self._lock.release()

    def _outcome(self, work: Work) -> tuple[Status, str, dict[str, Any]]:
        try:
            result = work(self._progress)
            if "file" in result:
                (self.folder / RESULT_FILE).write_bytes(result.pop("file"))
            return "done", "", result
        except CancelledError:
            return "cancelled", "It was cancelled.", {}
        except (ParadigmataError, OSError) as error:
            return "failed", str(error), {}
        except Exception:
            logging.getLogger("paradigmata").exception("The job “%s” failed.", self._title)
            return "failed", "It met a fault in Paradigmata. The server's log has the details.", {}

    def _progress(self, message: str) -> None:
        if (self.folder / "cancel").exists() or not self.folder.exists():
            raise CancelledError
        if time.monotonic() > self._written_at + PULSE:
            self._write("running", message)
            self._written_at = time.monotonic()

    def _write(self, status: Status, message: str, result: dict[str, Any] | None = None) -> None:
        with atomic_write(self.folder / "state") as draft:
            draft.write_bytes(orjson.dumps([self._title, status, message, result or {}], default=list))


def _prefix(key: object) -> str:
    """Jobs with one key have ids that start alike."""
    return hashlib.blake2b(repr(key).encode(), digest_size=8).hexdigest()


def _read_state(folder: Path) -> Job:
    return Job(folder.name, *orjson.loads((folder / "state").read_bytes()))


def _lock_of(folder: Path) -> BaseFileLock:
    return FileLock(folder / "lock", thread_local=False)


def _is_locked(folder: Path) -> bool:
    try:
        with _lock_of(folder).acquire(blocking=False):
            return False
    except Timeout:
        return True
