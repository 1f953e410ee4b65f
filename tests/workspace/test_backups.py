import gzip

import pytest
from sqlalchemy import MetaData, insert, select

from paradigmata import InputError
from paradigmata.store.database import known_revisions, upgrade
from paradigmata.store.schema import metadata
from paradigmata.store.verdicts import Sentence, Verdict
from paradigmata.workspace import access, queueing, review
from paradigmata.workspace.backups import back_up, restore
from paradigmata.workspace.saving import save_table
from paradigmata.workspace.settings import Settings
from paradigmata.workspace.tables import TableRequest, open_table
from paradigmata.workspace.workspace import Workspace


def contents(workspace):
    with workspace.database.reading() as connection:
        return {
            name: connection.execute(select(table).order_by(*table.primary_key)).mappings().all()
            for name, table in metadata.tables.items()
        }


def judge(workspace, text):
    review.give(
        workspace, workspace.corpus("phrases"), [Verdict(Sentence("en", text, origin="abc"), "Zoë", "accepted")]
    )


@pytest.fixture
def used(workspace):
    judge(workspace, "I hate music.")
    table = open_table(workspace, TableRequest(corpus="phrases", seed="I like dogs."))
    save_table(workspace, table, "Drill")
    queueing.enqueue(workspace, table.scope.corpus, queueing.cells_to_queue("en", table.cells()[-1]))
    return workspace


def test_a_backup_goes_to_sqlite_and_back(used, tmp_path):
    access.add_account(used, "Ann", "correct horse", is_admin=True)
    before, other = contents(used), Workspace(Settings(home=tmp_path / "other", database_url=None))
    back_up(used, tmp_path / "one")
    restore(other, tmp_path / "one")
    back_up(other, tmp_path / "two")
    judge(used, "Later.")
    restore(used, tmp_path / "two")
    assert contents(used) == contents(other) == before
    judge(used, "New ids do not clash.")
    assert len(contents(used)["verdicts"]) == 2


def test_a_cut_backup_changes_nothing(used, tmp_path, file):
    before = contents(used)
    back_up(used, tmp_path / "whole")
    packed = (tmp_path / "whole").read_bytes()
    for cut in (packed[:-4], gzip.compress(b"".join(gzip.decompress(packed).splitlines(True)[:2])), b"Hello"):
        with pytest.raises(InputError):
            restore(used, file("cut", cut).path)
        assert contents(used) == before


def test_restoring_asks_before_it_replaces(used, tmp_path, run):
    run("backup", tmp_path / "a")
    assert "exists already" in run("backup", tmp_path / "a")[2]
    assert "--yes" in run("restore", tmp_path / "a")[2]


@pytest.mark.parametrize("revision", known_revisions())
def test_a_database_of_each_migration_opens_whole(used, revision):
    before = contents(used)
    with used.database.writing() as connection:
        (now := MetaData()).reflect(connection)
        now.drop_all(connection)
        upgrade(connection, revision)
        (then := MetaData()).reflect(connection)
        for table in then.sorted_tables:
            for row in before.get(table.name, ()):
                connection.execute(insert(table).values({name: row[name] for name in table.c.keys()}))  # noqa: SIM118
    assert contents(Workspace()) == before


def test_a_data_folder_that_was_never_used_is_not_backed_up(run, tmp_path):
    status, _, message = run("backup", tmp_path / "monday")
    assert status and "nothing to back up" in message and not (tmp_path / "monday").exists()
