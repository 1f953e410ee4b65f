"""What release 0.2.0 stored (schema 0002) opens whole.

That release's own code made the archive, from model-written sentences, once on each kind of database. For each it holds
the data folder as the server left it, a backup, and what that release answered. PostgreSQL's tables are a plain dump.
"""

import json
import os
import shutil
import tarfile
from operator import itemgetter
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import NullPool, create_engine

from paradigmata.web.app import create_app
from paradigmata.workspace.admin import accounts
from paradigmata.workspace.workspace import Workspace
from samples import PHRASES


@pytest.fixture(params=["data folder", "backup of sqlite", "backup of postgresql"])
def expected(request, tmp_path, home, run):
    with tarfile.open(Path(__file__).with_name("release-0.2.0.tar.xz")) as archive:
        archive.extractall(tmp_path)
    url = os.environ.get("PARADIGMATA_DATABASE_URL")
    if request.param == "data folder":
        made = tmp_path / ("postgresql" if url else "sqlite")
        shutil.copytree(made / "home", home)
        if url:
            with create_engine(url, poolclass=NullPool).begin() as connection:
                connection.connection.execute((made / "database.sql").read_text())
    else:
        made = tmp_path / request.param.split()[-1]
        assert run("restore", made / "backup")[0] == 0
    return json.loads((made / "expected.json").read_text()) | {"has atlas": request.param == "data folder"}


@pytest.fixture
def upgraded(expected):
    with TestClient(create_app(Workspace()), base_url="http://localhost") as client:
        yield client


def holds(new, old):
    """Today's answers may have more fields."""
    if isinstance(old, dict):
        return all(holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old, strict=True))
    return new == old


def test_everything_is_there(expected, upgraded, run):
    for path, answer in expected["answers"].items():
        found = upgraded.get(path).json()
        if path.startswith("/api/queue"):  # it is scored anew, and keeps each confidence that was stored
            found["sentences"] = [each | {"confidence": each["when_queued"]} for each in found["sentences"]]
            for each in answer["sentences"]:
                each.pop("likely", None)
            for listed in (found, answer):
                listed["sentences"].sort(key=itemgetter("text"))
        assert holds(found, answer), path
    assert holds(upgraded.get("/api/table?saved=1").json()["rows"], expected["saved cells"])
    assert upgraded.get("/api/saved").json()["tables"][0]["owner"] is None
    assert (upgraded.get("/api/atlas?corpus=phrases").status_code == 200) == expected["has atlas"]
    for name, rows in expected["imported"].items():
        assert run("corpus", "export", name, "--no-accepted")[1] == rows
    workspace = upgraded.app.state.workspace
    assert accounts.account_of(workspace, expected["token"]) == ("Bo", False)
    assert accounts.log_in(workspace, "Ann", "correct horse")


def test_old_verdicts_stand_as_the_changelog_says(upgraded, run):
    added = run("corpus", "export", "phrases", "--only-accepted")[1].splitlines()[1:]
    assert added == ["I hate music.\t", "I like jam.\tJ'aime la confiture.", "Hi.\tSalut."]
    [dispute] = upgraded.get("/api/agreement?corpus=phrases").json()["disputes"]
    assert [verdict["correction"] for verdict in dispute] == ["We want sun.", "We need rain."]
    assert run("corpus", "export", "三つ")[1].splitlines()[1:] == [
        "Good night.\tBonne nuit.\tGute Nacht.\tAnn Corrected by a reviewer."
    ]
    assert upgraded.get("/verdicts?corpus=phrases").text.count("took this one back") == 2
    verdict = {"corpus": "phrases", "language": "en", "text": "I hate music.", "reviewer": "Ann", "verdict": "rejected"}
    assert upgraded.post("/api/verdicts", json=verdict).json()["verdict"] == "rejected"


def test_a_file_that_it_imported_changes_nothing_when_imported_again(upgraded, run):
    workspace = upgraded.app.state.workspace
    before = workspace.corpus("phrases")
    assert run("corpus", "add", "phrases", "-", stdin=PHRASES + "I like tea.\tJ'adore le thé.\n" * 2)[0] == 0
    assert workspace.corpus("phrases") == before
