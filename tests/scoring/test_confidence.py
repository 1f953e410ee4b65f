import pytest
from hypothesis import given
from hypothesis import strategies as st

import obvious
from paradigmata import Cell, Corpus
from paradigmata.analogy.symbols import pack
from paradigmata.resources import resource
from paradigmata.scoring.confidence import confidences
from paradigmata.scoring.halves import count_halves, possible_rectangles


@pytest.fixture(scope="module")
def travel():
    lines = (resource("corpora") / "travel.tsv").read_text("utf-8").splitlines()
    return Corpus(line.split("\t")[0] for line in lines[1:])


def test_a_sentence_is_likely_from_091():
    assert [Cell("", "generated", confidence).likely for confidence in (0.9099, 0.91, None)] == [False, True, False]


# The figures in the manual were measured with the weights that give these. Whoever changes them measures again.
PINNED = {
    "I don't like sushi.": 0.9527,
    "I prefer music.": 0.8209,
    "Have you ever tried beer?": 0.8249,
    "Where is the coffee?": 0.8235,
    "I is station the.": 0.0794,
    "Myfavorite food is sea.": 0.2717,
}


def test_the_confidences_are_those_that_were_measured(travel):
    assert confidences(travel.language_model, list(PINNED)) == pytest.approx(list(PINNED.values()), abs=1e-4)


def test_a_sentence_has_one_confidence_in_every_table_and_in_generate(travel):
    generated = {cell.text: cell.confidence for cell in travel.generate(5000)}
    tables = [travel.table(seed, view) for seed in travel.sentences[::60] for view in ("grown", "compact")]
    in_both = [cell for table in tables for row in table.rows for cell in row if cell.text in generated]
    assert len(in_both) > 100
    assert all(cell.confidence == generated[cell.text] for cell in in_both)


def halves(text):
    cuts = [place for place in range(1, len(text)) if text[place] == " " or text.count(" ") < 2]
    return [(text[:cut], text[cut:]) for cut in cuts]


@given(st.lists(obvious.strings("ab 😀", 7), max_size=30), obvious.strings("ab 😀", 7))
def test_possible_rectangles_are_counted_as_defined(sentences, text):
    firsts = [first for sentence in sentences for first, _ in halves(sentence)]
    seconds = [second for sentence in sentences for _, second in halves(sentence)]
    expected = sum(firsts.count(first) * seconds.count(second) for first, second in halves(text))
    assert possible_rectangles(count_halves(pack(sentences)), pack([text])).tolist() == [expected]
