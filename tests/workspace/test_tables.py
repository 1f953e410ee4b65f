import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from paradigmata.store.schema import metadata
from paradigmata.workspace.corpora.importing import add_files
from paradigmata.workspace.review.subcorpora import subcorpus
from paradigmata.workspace.tables.opening import TableRequest, open_table
from paradigmata.workspace.tables.saving import save_table
from paradigmata.workspace.tables.seeds import suggest_seeds
from samples import HOLES

REQUEST = TableRequest(corpus="phrases", seed="I like dogs.")


def test_a_saved_table_reopens_as_it_was(workspace, file):
    plain = open_table(workspace, REQUEST)
    first, second, third, _ = (line.key for line in plain.rows)
    changes = {"swap": [f"{first}-{third}"], "hide": [second], "transposed": True}
    arranged = open_table(workspace, REQUEST.model_copy(update=changes))
    heads = [row[0].text for row in plain.cells()]
    assert [cell.text for cell in arranged.cells()[0]] == [heads[n] for n in (0, 3, 1, 4)]
    saved = save_table(workspace, arranged, "Drill")
    add_files(workspace, "phrases", [file("more.en.txt", "\n".join(HOLES))])
    assert open_table(workspace, TableRequest(saved=saved)).cells() == arranged.cells()


def test_a_saved_table_is_replaced_only_when_that_is_confirmed(workspace):
    opened = open_table(workspace, REQUEST)
    first = save_table(workspace, opened, "A")
    assert save_table(workspace, opened, "A") == first
    smaller = open_table(workspace, TableRequest(saved=first, hide=[opened.rows[0].key]))
    assert save_table(workspace, smaller, "B") != first
    assert save_table(workspace, smaller, "A").id == first
    assert open_table(workspace, TableRequest(saved=first)).shape == opened.shape
    assert save_table(workspace, smaller, "A", replacing=first) == first
    assert open_table(workspace, TableRequest(saved=first)).shape == smaller.shape != opened.shape


def test_the_migrations_give_the_schema(workspace):
    with workspace.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.parametrize("typed", ["i", "I LIKE", "dogs", "o", ".", "do you"])
def test_suggested_seeds_start_with_what_is_typed_or_else_hold_it(workspace, judge, typed):
    judge("Ann", "Dogs.")
    judge("Ann", "I like dogs.", "rejected")
    scope = workspace.scope("phrases")
    holding = [text for text in subcorpus(workspace, scope) if typed.lower() in text.lower()]
    expected = sorted(holding, key=lambda text: (not text.lower().startswith(typed.lower()), len(text)))
    assert suggest_seeds(workspace, scope, typed) == expected[:8]
