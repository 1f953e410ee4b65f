import io
import os
import sys
import uuid

import pytest
from fastapi.testclient import TestClient
from hypothesis import settings
from playwright.sync_api import sync_playwright
from sqlalchemy import NullPool, create_engine

from paradigmata import cli
from paradigmata.formats.sheets import Source
from paradigmata.store.items import Item
from paradigmata.store.verdicts import Verdict
from paradigmata.web.app import create_app
from paradigmata.workspace.corpora.importing import add_files
from paradigmata.workspace.review.giving import give
from paradigmata.workspace.workspace import Workspace
from samples import PHRASES
from servers import program

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own data."""
    monkeypatch.setenv("PARADIGMATA_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("PARADIGMATA_DATABASE_URL", raising=False)
    monkeypatch.setenv("PARADIGMATA_LOGIN", "false")
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def database(home, monkeypatch):
    """With TEST_POSTGRES_URL set, each test gets a schema of its own in that database, in place of SQLite."""
    if url := os.environ.get("TEST_POSTGRES_URL"):
        schema, engine = f"test_{uuid.uuid4().hex}", create_engine(url, poolclass=NullPool)
        with engine.begin() as connection:
            connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
        monkeypatch.setenv("PARADIGMATA_DATABASE_URL", url)
        monkeypatch.setenv("PGOPTIONS", f"-c search_path={schema}")


@pytest.fixture
def file(tmp_path):
    def write(name, content, encoding="utf-8"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return Source(name, tmp_path / name)

    return write


@pytest.fixture
def workspace(file):
    opened = Workspace()
    add_files(opened, "phrases", [file("phrases.tsv", PHRASES)])
    yield opened
    opened.database.close()


@pytest.fixture
def judge(workspace):
    """Give a verdict on an English sentence or, with a `source`, on its French translation. Returns the receipt."""

    def give_one(reviewer, text, verdict="accepted", to="", source="", settles=False, corpus="phrases"):
        item = Item("fr", text, "en", source) if source else Item("en", text)
        return give(workspace, workspace.corpus(corpus), [Verdict(item, reviewer, verdict, to, settles)])[0]

    return give_one


@pytest.fixture
def client(workspace):
    return TestClient(create_app(workspace), base_url="http://localhost")


@pytest.fixture
def run(monkeypatch, capfd):
    """Run the command line in this process. Returns its status, stdout and stderr."""

    def run_command(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["paradigmata", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as exit:
            cli.main()
        out, err = capfd.readouterr()
        status = exit.value.code
        return (1, out, err + status) if isinstance(status, str) else (status or 0, out, err)

    return run_command


@pytest.fixture(scope="session")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=path, args=quiet)
