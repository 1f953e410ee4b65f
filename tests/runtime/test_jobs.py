import subprocess
import sys
import threading
import time

import pytest

from paradigmata.errors import BusyError, InputError, NotFoundError
from paradigmata.runtime import jobs as module
from paradigmata.runtime.files import atomic_write
from paradigmata.runtime.jobs import Jobs


@pytest.fixture
def jobs(tmp_path):
    return Jobs(tmp_path / "jobs")


@pytest.fixture
def endless():
    """Work that goes on until it is cancelled, and counts its runs."""
    stop = threading.Event()

    def work(progress):
        work.runs += 1
        while not stop.wait(0.01):
            progress("Working")
        return {}

    work.runs = 0
    yield work
    stop.set()


def test_the_same_job_asked_for_twice_runs_once(jobs, endless, tmp_path):
    first = jobs.start("A", endless, key="a", about="x", wait=0.1)
    in_another_worker = Jobs(tmp_path / "jobs").start("A", endless, key="a", about="x", wait=0.1)
    assert (in_another_worker.id, in_another_worker.status, endless.runs) == (first.id, "running", 1)
    assert jobs.cancel(first.id).status == "cancelled"
    assert jobs.start("A", endless, key="a", about="x", wait=0).id == jobs.latest("a").id != first.id


def test_jobs_take_turns_and_too_many_are_refused(tmp_path, endless, monkeypatch):
    monkeypatch.setattr(module, "AT_ONCE", 1)
    monkeypatch.setattr(module, "WAITING", 1)
    jobs = Jobs(tmp_path / "jobs")
    first = jobs.start("A", endless, key=1, about="x", wait=0.1)
    second = jobs.start("B", lambda _: {"answer": 42}, key=2, about="x", wait=0.3)
    assert second.status == "running"
    with pytest.raises(BusyError):
        jobs.start("C", endless, key=3, about="x")
    jobs.cancel(first.id)
    assert jobs.start("B", lambda _: {"answer": 42}, key=2, about="x", wait=5).result == {"answer": 42}


def test_a_job_whose_process_died_is_reported(jobs, tmp_path):
    script = f"""
import pathlib, time
from paradigmata.runtime.jobs import Jobs
jobs = Jobs(pathlib.Path({str(tmp_path / "jobs")!r}))
print(jobs.start("A", lambda _: time.sleep(60), key="a", about="x").id, flush=True)
time.sleep(60)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as process:
        job_id = process.stdout.readline().strip()
        status_before = jobs.state(job_id).status
        process.kill()
    assert (status_before, jobs.state(job_id).status) == ("running", "failed")
    assert jobs.start("A", lambda _: {}, key="a", about="x", wait=5).status == "done"


def test_a_failure_says_why(jobs):
    def fail(progress):
        raise InputError("The file is empty.")

    assert jobs.start("A", fail, key="a", about="x", wait=5)[2:4] == ("failed", "The file is empty.")


def test_erasing_stops_a_job_and_leaves_the_others(jobs, endless):
    mine, other = (jobs.start("A", endless, key=about, about=about, wait=0.05) for about in ("mine", "other"))
    jobs.erase(["mine"])
    time.sleep(0.2)
    with pytest.raises(NotFoundError):
        jobs.state(mine.id)
    assert jobs.state(other.id).status == "running"


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")
    with pytest.raises(ZeroDivisionError), atomic_write(path) as draft:
        draft.write_text("new")
        draft.write_text(str(1 / 0))
    assert ([*tmp_path.iterdir()], path.read_text()) == ([path], "old")
