import stat
from compression import zstd

import pytest
from sqlalchemy import select

from paradigmata import InputError
from paradigmata.runtime.settings import Settings
from paradigmata.store.schema import metadata
from paradigmata.workspace.admin import accounts
from paradigmata.workspace.admin.backups import back_up, restore
from paradigmata.workspace.tables import page
from paradigmata.workspace.tables.opening import TableRequest
from paradigmata.workspace.tables.saving import save_table
from paradigmata.workspace.workspace import ANONYMOUS, Workspace


def contents(workspace):
    """All but the corpora's identities, which a restore renews."""
    with workspace.database.reading() as connection:
        return {
            name: connection.execute(
                select(*(c for c in table.c if c.name != "identity")).order_by(*table.primary_key)
            ).all()
            for name, table in metadata.tables.items()
        }


@pytest.fixture
def used(workspace, judge):
    judge("Zoë", "I hate music.", "rejected")
    judge("Zoë", "I hate music.")
    judge("Zoë", "A null \0 and a noncharacter \ufdd00.")
    request = TableRequest(corpus="phrases", seed="I like dogs.")
    save_table(workspace, page.open_table(workspace, request), "Drill", ANONYMOUS)
    page.send_to_queue(workspace, request)
    return workspace


def test_a_backup_goes_to_sqlite_and_back(used, tmp_path, judge):
    accounts.add_account(used, "Ann", "correct horse", is_admin=True)
    before = contents(used)
    other = Workspace(Settings(home=tmp_path / "other", database_url=None))
    back_up(used, tmp_path / "one")
    restore(other, tmp_path / "one")
    back_up(other, tmp_path / "two")
    judge("Zoë", "Later.")
    restore(used, tmp_path / "two")
    assert contents(used) == contents(other) == before
    judge("Zoë", "New ids do not clash.")
    assert len(contents(used)["verdicts"]) == len(before["verdicts"]) + 1


def test_only_its_owner_can_read_a_backup(used, tmp_path):
    back_up(used, tmp_path / "monday")
    assert stat.S_IMODE((tmp_path / "monday").stat().st_mode) == 0o600


def test_a_cut_or_damaged_backup_changes_nothing(used, tmp_path, file):
    before = contents(used)
    back_up(used, tmp_path / "whole")
    packed = (tmp_path / "whole").read_bytes()
    first_lines = zstd.compress(b"".join(zstd.decompress(packed).splitlines(True)[:2]))
    for bad in (packed[:-4], packed[:-1] + bytes([packed[-1] ^ 1]), first_lines, b"Hello", b""):
        with pytest.raises(InputError):
            restore(used, file("bad", bad).path)
        assert contents(used) == before


def test_a_running_server_serves_what_was_restored(workspace, client, judge, file, run, tmp_path):
    def sentences():
        return {
            cell["text"]
            for row in client.get("/api/table?corpus=phrases&seed=I+like+dogs.&view=symmetric").json()["rows"]
            for cell in row
        }

    # Both states have the same ids and revisions.
    run("backup", tmp_path / "start")
    judge("Ann", "I like jam.")
    judge("Ann", "I hate jam.")
    run("backup", tmp_path / "jam")
    run("restore", tmp_path / "start", "--yes")
    judge("Ann", "I like ham.")
    judge("Ann", "I hate ham.")
    assert "I hate ham." in sentences()
    assert run("restore", tmp_path / "jam", "--yes")[0] == 0
    assert {"I hate jam.", "I hate ham."} & sentences() == {"I hate jam."}


def test_restoring_asks_before_it_replaces(used, tmp_path, run):
    run("backup", tmp_path / "a")
    assert "exists already" in run("backup", tmp_path / "a")[2]
    assert "--yes" in run("restore", tmp_path / "a")[2]


def test_a_data_folder_that_was_never_used_is_not_backed_up(run, tmp_path):
    status, _, message = run("backup", tmp_path / "monday")
    assert status and "nothing to back up" in message and not (tmp_path / "monday").exists()
