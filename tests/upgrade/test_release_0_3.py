"""What release 0.3.0 stored (schema 0003) opens whole. That release's own code made the archive."""

import os
import shutil
import tarfile
from pathlib import Path

import pytest

ROWS = "en\tpt\tcredit\nThe train is late.\tO trem está atrasado.\tAnn\nGo.\tVá.\t\n"


@pytest.mark.parametrize("stored", ["data folder", "backup"])
def test_its_rows_open_and_a_variant_joins_them_only_on_request(stored, tmp_path, home, run, file):
    with tarfile.open(Path(__file__).with_name("release-0.3.0.tar.xz")) as archive:
        archive.extractall(tmp_path / "old")
    if stored == "data folder" and "PARADIGMATA_DATABASE_URL" not in os.environ:
        shutil.copytree(tmp_path / "old/home", home)
    else:
        assert run("restore", tmp_path / "old/backup")[0] == 0
    assert run("corpus", "export", "memory")[1] == ROWS
    again = file("again.tsv", "en\tpt-BR\tnotes\nGo.\tVá.\tpolite\n").path
    assert "Are they the same?" in run("corpus", "add", "memory", again)[2]
    assert "0 added, 1 duplicate" in run("corpus", "add", "memory", again, "--variants", "same")[1]
    assert run("corpus", "export", "memory")[1].endswith("Go.\tVá.\t\tpolite\n")
