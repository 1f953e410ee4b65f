import random

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from paradigmata import LimitError
from paradigmata.store.schema import metadata
from paradigmata.store.verdicts import Sentence, Verdict
from paradigmata.workspace import outcomes, review
from paradigmata.workspace.acceptance import accepted
from paradigmata.workspace.importing import add_files
from paradigmata.workspace.saving import save_table
from paradigmata.workspace.seeds import suggest_seeds
from paradigmata.workspace.subcorpora import subcorpus
from paradigmata.workspace.tables import TableRequest, open_table
from samples import texts

HOLE = "I hate music."


@pytest.fixture
def give(workspace):
    def give_one(reviewer, verdict, text=HOLE, correction=""):
        given = Verdict(Sentence("en", text), reviewer, verdict, correction)
        return review.give(workspace, workspace.corpus("phrases"), [given])[0].verdict

    return give_one


def english(workspace, filter="", at=None):
    return subcorpus(workspace, workspace.scope("phrases", "en", filter), at)


def test_a_sentence_joins_while_someone_accepts_and_no_one_rejects(workspace, give):
    steps = [
        ("ann", "accepted", "accepted"),
        ("bob", "rejected", "disputed"),
        ("bob", "undecided", "accepted"),
        ("ann", "rejected", "rejected"),
        ("ann", "accepted", "accepted"),
        ("ann", "undecided", "undecided"),
    ]
    for reviewer, verdict, standing in steps:
        assert give(reviewer, verdict) == standing
        assert (HOLE in english(workspace)) == (HOLE in english(workspace, "music")) == (standing == "accepted")
        assert HOLE not in english(workspace, "dogs")


def test_an_accepted_sentence_feeds_later_tables_but_not_pinned_ones(workspace, give):
    give("ann", "accepted")
    assert HOLE in texts(english(workspace).table("I like dogs.").rows, "attested")
    assert HOLE in texts(english(workspace, at=0).table("I like dogs.").rows, "generated")


def test_it_is_the_correction_that_joins(workspace, give):
    give("bob", "accepted")
    assert give("ann", "accepted", correction="I hate jazz.") == "disputed"
    assert ("I hate jazz." in english(workspace), HOLE in english(workspace)) == (True, False)


def test_agreement(workspace, give):
    for number, pair in enumerate(["AA", "AA", "AA", "RR", "AR", "RA"]):
        for reviewer, letter in zip(("ann", "bob"), pair, strict=True):
            give(reviewer, "accepted" if letter == "A" else "rejected", f"Sentence {number}.")
    [pair], disputes = outcomes.agreement(workspace, workspace.corpus("phrases"))
    assert pair == (("ann", "bob"), 6, pytest.approx(4 / 6), pytest.approx(0.25))
    assert [standing.verdicts[0].sentence.text for standing in disputes] == ["Sentence 4.", "Sentence 5."]


def test_a_saved_table_reopens_as_it_was(workspace, file):
    request = TableRequest(corpus="phrases", seed="I like dogs.")
    plain = open_table(workspace, request)
    (first, second, third, _), _ = ([line.key for line in lines] for lines in plain.lines)
    changes = {"swap": [f"{first}-{third}"], "hide": [second], "transposed": True}
    arranged = open_table(workspace, request.model_copy(update=changes))
    heads = [row[0].text for row in plain.cells()]
    assert [cell.text for cell in arranged.cells()[0]] == [heads[n] for n in (0, 3, 1, 4)]
    saved = save_table(workspace, arranged, "Drill")
    add_files(workspace, "phrases", [file("more.en.txt", f"{HOLE}\nWe want rain.\nDo you like snow?\n")])
    assert open_table(workspace, TableRequest(saved=saved)).cells() == arranged.cells()


def test_the_migrations_give_the_schema(workspace):
    with workspace.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_the_ledger_keeps_up_with_any_run_of_verdicts(workspace, give):
    draw, standing, forms = random.Random(3), {}, ["One.", "Two.", "Three.", "Four.", "Five.", "Six."]
    for _ in range(150):
        reviewer, text = draw.choice("abc"), draw.choice(forms)
        verdict = draw.choice(["accepted", "accepted", "rejected", "undecided", "undecided"])
        correction = draw.choice(["", "", draw.choice([form for form in forms if form != text])]) * (
            verdict == "accepted"
        )
        give(reviewer, verdict, text, correction)
        standing[reviewer, text] = verdict, correction
        wanted = {fix or text for (_, text), (verdict, fix) in standing.items() if verdict == "accepted"}
        refused = {text for (_, text), (verdict, fix) in standing.items() if verdict == "rejected" or fix}
        if draw.random() < 0.6:
            assert {each.sentence.text for each in accepted(workspace, workspace.corpus("phrases"))} == wanted - refused
            assert set(english(workspace)) & set(forms) == wanted - refused


@pytest.mark.parametrize("typed", ["i", "I LIKE", "dogs", "o", ".", "do you"])
def test_suggested_seeds_start_with_what_is_typed_or_else_hold_it(workspace, give, typed):
    give("ann", "accepted", "Dogs.")
    holding = [text for text in english(workspace) if typed.lower() in text.lower()]
    expected = sorted(holding, key=lambda text: (not text.lower().startswith(typed.lower()), len(text)))
    assert suggest_seeds(workspace, workspace.scope("phrases"), typed) == expected[:8]


def test_a_sentence_that_is_too_long_once_normalised_is_refused(workspace, give):
    with pytest.raises(LimitError):
        give("ann", "accepted", "\u0958" * 1100)


def test_a_saved_table_is_replaced_under_its_own_name_and_copied_under_another(workspace):
    first = save_table(
        workspace, opened := open_table(workspace, TableRequest(corpus="phrases", seed="I like dogs.")), "A"
    )
    smaller = open_table(workspace, TableRequest(saved=first, hide=[opened.lines[0][0].key]))
    assert save_table(workspace, smaller, "B") != first
    assert open_table(workspace, TableRequest(saved=first)).shape == opened.shape
    assert save_table(workspace, smaller, "A") == first
    assert open_table(workspace, TableRequest(saved=first)).shape == smaller.shape != opened.shape
