import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import obvious
from paradigmata import Corpus, InputError, LimitError
from paradigmata.analogy.changes import changed_spans
from paradigmata.paradigm.grown import opposite_heads
from paradigmata.paradigm.symmetric import best_cut
from paradigmata.resources import resource
from samples import ENGLISH, HOLES, texts

VIEWS = ["grown", "compact", "sorted", "symmetric"]
PREFER, LIKE, HAVE = "I prefer {}.", "I like {}.", "I'd like to have some {}."
FAVORITE = "My favorite food is Italian."
# The example of Peralta and Lepage (2003), figure 2.
FOODS = [PREFER.format(food) for food in ("Japanese food", "French food", "seafood")]
FRAMES = [LIKE.format("Italian food"), HAVE.format("Italian food"), FAVORITE]
INNER = [LIKE.format("Japanese food"), LIKE.format("seafood"), HAVE.format("Japanese food"), HAVE.format("French food")]
REPORT = [*FOODS, *FRAMES, *INNER, PREFER.format("Chinese food"), "My favorite food is Chinese."]
SEED = PREFER.format("Italian food")


def by_heads(table):
    rows = table.rows
    return {(row[0].text, head.text): cell for row in rows[1:] for head, cell in zip(rows[0][1:], row[1:], strict=True)}


@pytest.fixture(scope="module")
def travel():
    return Corpus(line.split("\t")[0] for line in (resource("corpora") / "travel.tsv").read_text("utf-8").splitlines())


def test_the_reports_figure_2():
    cells = by_heads(Corpus(REPORT).table(SEED, "symmetric"))
    for one in FOODS + FRAMES:
        for other in FOODS + FRAMES:
            is_black = (one in FOODS) == (other in FOODS) or {one, other} == {FAVORITE, FOODS[2]}
            assert (cells[one, other].kind == "impossible") == is_black, (one, other)
    assert {cell.text for cell in cells.values() if cell.kind == "attested"} == {*INNER, "My favorite food is Chinese."}


def test_the_reports_compact_table():
    table = Corpus(REPORT).table(SEED, "compact")
    assert set(table.layout.column_heads[1:]) == set(FRAMES)
    assert texts(table.rows, "generated") == {
        *(LIKE.format(f"{food} food") for food in ("French", "Chinese")),
        *(HAVE.format(food) for food in ("Chinese food", "seafood")),
        *(f"My favorite food is {food}." for food in ("French", "Japanese")),
    }


@pytest.mark.parametrize("most_cells", [25, 15], ids=["every column", "a sample of the columns"])
def test_the_chanter_table(most_cells, monkeypatch):
    monkeypatch.setattr("paradigmata.paradigm.symmetric.MOST_CELLS", most_cells)
    stems, persons = ["chant", "valid", "travaill"], ["{}er", "je {}e", "tu {}es", "il {}e"]
    corpus = Corpus(person.format(stem) for stem in stems for person in persons)
    for view in ("compact", "grown"):
        assert {frozenset(cell.text for cell in row) for row in corpus.table("chanter", view).rows} == {
            frozenset(person.format(stem) for stem in stems) for person in persons
        }
    order = "".join(
        "v" if head.endswith("er") else "p" for head in corpus.table("chanter", "sorted").layout.row_heads[1:]
    )
    assert order in ("vvppp", "pppvv")


@given(st.integers(2, 7), st.integers(0, 10**6))
def test_the_cut_is_the_best_of_all(size, seed):
    kinds = np.triu(np.random.default_rng(seed).integers(0, 3, (size, size)), 1)
    black, attested = kinds + kinds.T == 1, kinds + kinds.T == 2
    scores = [(attested[:n, n:].any(), attested[:n, n:].sum() - black[:n, n:].sum()) for n in range(1, size)]
    assert scores[best_cut(black, np.arange(size), np.argwhere(np.triu(attested))) - 1] == max(scores)


@settings(max_examples=60)
@given(obvious.strings("abc", 3).filter(bool), st.lists(obvious.strings("abc", 3), max_size=20), st.sampled_from(VIEWS))
def test_every_cell_is_what_it_says(seed, sentences, view):
    table = Corpus(sentences).table(seed, view)
    for (c, b), cell in by_heads(table).items():
        attested = {d for d in sentences if obvious.holds(seed, b, c, d)}
        assert cell.kind == ("attested" if attested else "generated" if obvious.solutions(seed, b, c) else "impossible")
        assert cell.kind == "impossible" or obvious.holds(seed, b, c, cell.text)
        assert not attested or {cell.text, *cell.others} == attested


@pytest.mark.parametrize("unit", ["character", "word"])
def test_a_grown_table_may_have_holes_in_its_first_row(unit):
    table = Corpus(ENGLISH, unit=unit).table("I like music.")
    assert table.shape == (5, 4)
    assert texts(table.rows, "generated") == HOLES
    assert "I hate music." in table.layout.column_heads


def test_a_seed_with_no_analogy_borrows_a_paradigm():
    corpus = Corpus(ENGLISH)
    assert not corpus.analogies("I like kayaks.")
    cells = {cell.text: cell for row in corpus.table("I like kayaks.").rows for cell in row}
    assert {"Do you like kayaks?", "I hate kayaks.", "I hate dogs."} <= cells.keys()
    assert cells["I hate kayaks."].confidence > 0.5


def test_unrelated_paradigms_are_each_offered():
    first = [
        f"{who} here {when}"
        for who in ("Ann is", "Bob was", "Cy sat", "Di ran")
        for when in ("now", "today", "at six", "often")
    ]
    # These change the same words as the first do, so no line of one fits the other.
    second = [f"{who} {rest}" for who in ("Ann", "Jo", "Mum") for rest in ("is here now", "slept", "left")]
    corpus = Corpus(first + second)
    tables = [corpus.table("Ann is here now", paradigm=number) for number in range(2)]
    assert texts(tables[0].rows) >= set(first)
    assert texts(tables[1].rows) == set(second)
    with pytest.raises(InputError, match="the seed has 2"):
        corpus.table("Ann is here now", paradigm=2)


def test_more_rows_keep_the_table_as_it_was(travel):
    table = travel.table("Where is the station?")
    assert table.more_rows
    longer = travel.table("Where is the station?", rows=table.shape[0] + 1)
    assert longer.rows[:-1] == table.rows


def test_a_part_scores_as_the_whole_does(travel):
    table = travel.table("I like Japanese food.", "symmetric")
    assert table.part([5, 2], [7]).rows[1][1] == table.rows[5][7]


def test_the_order_of_lines_changes_nothing(travel):
    shuffled = Corpus(random.Random(3).sample(travel.sentences, len(travel)))
    for view in VIEWS:
        assert (
            shuffled.table("I like Japanese food.", view).layout == travel.table("I like Japanese food.", view).layout
        )


def test_a_cell_explains_itself():
    table = Corpus(ENGLISH).table("I like dogs.")
    [(row, column)] = [
        (r, c) for r, cells in enumerate(table.rows) for c, cell in enumerate(cells) if cell.text == "I hate music."
    ]
    cell, analogies, unseen, reasons = table.explain(row, column)
    assert cell == table.rows[row][column]
    assert unseen is None  # in full paradigms, every hole is a new run of words
    assert any(str(reason).startswith("It comes from “") for reason in reasons)
    assert len(analogies) == 10
    assert all(obvious.holds(*analogy, cell.text) and set(analogy) <= set(ENGLISH) for analogy in analogies)


def test_scrambled_sentences_are_less_likely(travel):
    cells = by_heads(travel.table("I like Japanese food.", "symmetric")).values()
    words = {word for sentence in travel for word in sentence.strip(".?").split()}
    scores = {True: [], False: []}
    for cell in cells:
        if cell.kind == "generated":
            scores[set(cell.text.strip(".?").split()) <= words].append(cell.confidence)
    assert max(scores[False]) < np.median(scores[True])


def test_a_filter_narrows_the_search_but_not_what_counts_as_attested():
    table = Corpus(ENGLISH).filtered("like|hate (dogs|tea)").table("I like dogs.", "compact")
    assert "We want dogs." not in texts(table.rows)
    assert "I hate rain." in texts(table.rows, "attested")


@pytest.mark.parametrize("view", VIEWS)
def test_nothing_to_show(view):
    for corpus in (Corpus([]), Corpus(ENGLISH)):
        assert [[cell.kind for cell in row] for row in corpus.table("犬", view).rows] == [["seed"]]


def test_bad_seeds():
    with pytest.raises(InputError, match="empty"):
        Corpus(ENGLISH).table(" \u200b")
    with pytest.raises(LimitError, match="limit is 2,000"):
        Corpus(ENGLISH).table("a" * 2001)


@pytest.mark.parametrize(
    ("text", "model", "changed"),
    [
        ("I hate tea.", "I like tea.", ["hate"]),
        ("je chante", "chanter", ["je "]),
        ("猫が好き", "犬が好き", ["猫"]),
        ("unkind", "kind", ["un"]),
    ],
)
def test_changed_parts(text, model, changed):
    assert [text[start:end] for start, end in changed_spans(text, model)] == changed


def test_a_change_of_ending_is_not_made_inside_a_word_that_it_leaves_alone():
    neighbours = ["Je suis occupée.", "Je suis pressée.", "Je suis mariée."]
    corpus = Corpus(
        [
            *neighbours,
            *(text.replace("ée", "é") for text in neighbours),
            *(text.replace("Je suis", "Tu es") for text in neighbours),
        ]
    )
    assert opposite_heads(corpus, corpus.language_model, "Je suis las.", neighbours) == ["Tu es las."]


def test_a_corpus_without_some_sentences_has_holes_for_them():
    corpus = Corpus(ENGLISH).filtered("like|hate").without(["I hate  tea.", "We want tea.", "Never there."])
    assert set(ENGLISH) - set(corpus.whole) == {"I hate tea.", "We want tea."}
    assert "I hate tea." in texts(corpus.table("I like dogs.").rows, "generated")


@given(st.lists(st.text("abc", min_size=1, max_size=4), min_size=2, max_size=20), st.sampled_from(["grown", "compact"]))
def test_a_table_always_shows_its_partner_and_any_other_case_of_that_change(words, view):
    seed, partner = words[:2]
    table = Corpus(words).table(seed, view, partner=partner)
    assert partner in table.layout.row_heads + table.layout.column_heads
    if view == "grown" and any(partner in analogy[:2] for analogy in obvious.analogies(seed, words)):
        lines = [
            line for line in (*table.rows[1:], *list(zip(*table.rows, strict=True))[1:]) if line[0].text == partner
        ]
        assert any(cell.kind == "attested" for line in lines for cell in line[1:])
