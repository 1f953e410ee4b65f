"""What release 0.4.0 stored (schema 0004) opens whole. That release's own code made the archive."""

import os
import shutil
import tarfile
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from paradigmata.web.app import create_app
from paradigmata.workspace.workspace import Workspace


@pytest.mark.parametrize("stored", ["data folder", "backup"])
def test_its_rows_verdicts_queue_and_saved_table_open(stored, tmp_path, home, run):
    with tarfile.open(Path(__file__).with_name("release-0.4.0.tar.xz")) as archive:
        archive.extractall(tmp_path / "old")
    if stored == "data folder" and "PARADIGMATA_DATABASE_URL" not in os.environ:
        shutil.copytree(tmp_path / "old/home", home)
    else:
        assert run("restore", tmp_path / "old/backup")[0] == 0
    exported = run("corpus", "export", "verbs")[1].splitlines()
    assert (len(exported), "old" in exported[1], exported[-1].split("\t")[0]) == (12, True, "jumped")
    assert "has no reference" in run("corpus", "reference", "verbs")[2]

    client = TestClient(create_app(Workspace()), base_url="http://localhost")
    assert {each["text"] for each in client.get("/api/queue?corpus=verbs").json()["sentences"]} == {"plays", "jumped"}
    cells = [cell for row in client.get("/api/table?saved=1").json()["rows"] for cell in row if cell["confidence"]]
    assert [(cell["confidence"], cell["likely"]) for cell in cells] == [(0.8283, False), (0.8247, False)]
