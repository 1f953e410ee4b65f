import os
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from paradigmata.errors import NotFoundError
from paradigmata.runtime.settings import Settings
from paradigmata.store.items import Item
from paradigmata.store.queues import Queued
from paradigmata.store.verdicts import Verdict
from paradigmata.web.app import create_app
from paradigmata.workspace.corpora import catalogue
from paradigmata.workspace.corpora.importing import add_files
from paradigmata.workspace.review import giving, listing, queue
from paradigmata.workspace.tables import atlases
from paradigmata.workspace.workspace import Workspace
from samples import PHRASES
from servers import Server, finished

VERDICT = {"corpus": "phrases", "language": "en", "text": "I hate music.", "verdict": "accepted"}
sqlite_only = pytest.mark.skipif("TEST_POSTGRES_URL" in os.environ, reason="It is about SQLite's file.")


def command(*arguments, before="", **options):
    """In a process of its own, after a line of Python."""
    script = f"{before}\nfrom paradigmata.cli import main\nmain()"
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([sys.executable, "-c", script, *map(str, arguments)], text=True, check=False, **options)


def from_the_file_alone(home, tmp_path):
    (tmp_path / "copy").mkdir()
    shutil.copy(home / "paradigmata.sqlite3", tmp_path / "copy")
    return Workspace(Settings(home=tmp_path / "copy"))


@sqlite_only
def test_the_database_is_one_whole_file_after_a_command(home, tmp_path):
    command("corpus", "add", "phrases", "-", input=PHRASES)
    assert [path.name for path in home.glob("*.sqlite3*")] == ["paradigmata.sqlite3"]
    assert from_the_file_alone(home, tmp_path).corpus("phrases").size == 17


@sqlite_only
@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_the_database_is_whole_however_the_server_ends(home, tmp_path, ending):
    server = Server()
    server.start()
    # A new server reads its corpora, and a reader in mid-query puts off the copying of the log.
    server.client().get("/api/table?corpus=travel&seed=Hello.").raise_for_status()
    server.client().post("/api/verdicts", json=VERDICT | {"corpus": "travel"}).raise_for_status()
    getattr(server.process, ending)()
    server.process.communicate()
    assert ending == "kill" or not (home / "paradigmata.sqlite3-wal").exists()
    copy = from_the_file_alone(home, tmp_path)
    assert listing.verdict_records(copy, copy.corpus("travel"), slice(0, 9))["total"] == 1


@pytest.fixture
def small_disk(tmp_path, monkeypatch):
    """A data folder on a real file system of 4 MB."""
    disk = tmp_path / "disk"
    disk.mkdir()
    mounting = ["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", disk]
    if not shutil.which("mount") or subprocess.run(mounting, capture_output=True, check=False).returncode:
        pytest.skip("Only root can make a small disk.")
    monkeypatch.setenv("PARADIGMATA_HOME", str(disk / "home"))
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


@sqlite_only
def test_on_a_full_disk_reading_and_backing_up_go_on_and_a_write_says_why_not(small_disk, tmp_path):
    command("corpus", "add", "phrases", "-", input=PHRASES)
    with pytest.raises(OSError, match="No space"):
        (small_disk / "filler").write_bytes(bytes(5 << 20))
    assert command("corpus", "export", "phrases").stdout == PHRASES
    assert command("backup", tmp_path / "backup").returncode == 0
    assert "disk is full" in command("corpus", "add", "more", "-", input="Go.").stderr
    with TestClient(create_app(Workspace()), base_url="http://localhost") as client:
        for path in ("/table?seed=I+like+dogs.&", "/translate?text=I+hate+music.&", "/verdicts?", "/queue?"):
            assert "Je déteste" in client.get(f"{path}corpus=phrases").raise_for_status().text or "text=" not in path
        refusal = client.post("/api/verdicts", json=VERDICT)
        assert refusal.status_code == 503 and "disk is full" in refusal.text
        assert "No space left" in client.post("/imports", files={"files": ("a.txt", "Go.")}).text
        (small_disk / "filler").unlink()
        assert client.post("/api/verdicts", json=VERDICT).json()["verdict"] == "accepted"


@sqlite_only
def test_a_data_folder_on_a_read_only_disk_can_be_read(small_disk):
    command("corpus", "add", "phrases", "-", input=PHRASES)
    subprocess.run(["mount", "-o", "remount,ro", small_disk], check=True)
    assert command("corpus", "export", "phrases").stdout == PHRASES
    assert "read-only" in command("corpus", "remove", "phrases").stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs a device that is always full.")
@pytest.mark.parametrize("arguments", [["corpus", "list"], ["corpus", "export", "travel"]])
def test_a_full_stdout_is_a_clear_error(arguments):
    with Path("/dev/full").open("w") as full:
        done = command(*arguments, stdout=full)
    assert (done.returncode, done.stderr) == (1, "Error: The output cannot be used: No space left on device.\n")


@sqlite_only
def test_an_installation_where_nothing_can_be_written_still_works():
    """No folder suits numba here, as when both the package and the user's home are read-only."""
    script = "from paradigmata.analogy.symbols import pack; print(pack(['ab']).size)"
    environment = os.environ | {"NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator", "NUMBA_CACHE_DIR": ""}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True) == "1\n"


def test_verdicts_that_wait_for_an_import_hold_up_nothing_else(workspace, file):
    importing, may_end = threading.Event(), threading.Event()

    def pause(message):
        importing.set()
        may_end.wait()

    with TestClient(create_app(workspace), base_url="http://localhost") as client, ThreadPoolExecutor(70) as pool:
        pool.submit(add_files, workspace, "phrases", [file("more.en.txt", "Go.")], progress=pause)
        importing.wait()
        verdicts = [pool.submit(client.post, "/api/verdicts", json=VERDICT | {"text": f"{n}."}) for n in range(60)]
        time.sleep(1)
        reads = [
            pool.submit(client.get, path) for path in ("/api/corpora", "/api/table?corpus=phrases&seed=a", "/queue")
        ]
        try:
            assert [each.result(timeout=10).status_code for each in reads] == [200] * 3
        finally:
            may_end.set()
        assert {each.result().status_code for each in verdicts} == {200}


def test_writes_for_a_corpus_that_has_just_been_deleted_say_so(workspace):
    corpus = workspace.corpus("phrases")
    catalogue.remove(workspace, corpus)
    with pytest.raises(NotFoundError, match="deleted"):
        giving.give(workspace, corpus, [Verdict(Item("en", "Go."), "Ann", "accepted")])
    with pytest.raises(NotFoundError, match="deleted"):
        queue.enqueue(workspace, corpus, [Queued(Item("en", "Go."), 1)])


def test_a_deleted_corpus_leaves_no_sentence_on_disk(workspace, client, judge, monkeypatch):
    def files_with_a_sentence():
        return [path.name for path in workspace.home.rglob("*") if path.is_file() and b"hate tea" in path.read_bytes()]

    way = {"corpus": "phrases", "source": "en", "target": "fr"}
    judge("Ann", "I hate tea.")
    finished(client, client.post("/translate/file", data=way, files={"file": ("a.txt", "I hate tea.")}))
    client.post("/imports", files={"files": ("a.tsv", PHRASES)}, data={"name": "phrases"})
    assert {"result", "0"} <= set(files_with_a_sentence())

    # The corpus is deleted just before its atlas is done.
    built = threading.Event()

    def build_then_delete(work, progress):
        content = work(progress)
        client.post("/corpus/delete?corpus=phrases")
        built.set()
        return content

    monkeypatch.setattr(atlases, "in_process", build_then_delete)
    threads = set(threading.enumerate())
    client.post("/api/atlas?corpus=phrases")
    assert built.wait(60)
    for thread in set(threading.enumerate()) - threads:
        thread.join(2)
    assert files_with_a_sentence() == []


def test_a_damaged_atlas_is_as_if_it_were_not_built(workspace, client):
    job = client.post("/api/atlas?corpus=phrases").json()
    while client.get(f"/api/jobs/{job['id']}").json()["status"] == "running":
        time.sleep(0.05)
    assert client.get("/api/atlas?corpus=phrases").json()["current"]
    [path] = workspace.home.glob("derived/*/atlas.en.json")
    whole = path.read_bytes()
    for damaged in (whole.replace(b"dogs", b"digs", 1), whole[:50], b"[]", b"{}"):
        path.write_bytes(damaged)
        assert client.get("/api/atlas?corpus=phrases").status_code == 404


def test_only_its_owner_can_enter_a_new_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PARADIGMATA_HOME", str(tmp_path / "new"))
    workspace = Workspace()
    workspace.corpora()
    workspace.database.close()
    assert (tmp_path / "new").stat().st_mode & 0o777 == 0o700
