from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import obvious
from paradigmata import Corpus, LimitError, Translator
from paradigmata.arrays import appended
from paradigmata.corpus.common_changes import common_changes, survey
from paradigmata.corpus.search import quick_analogies
from paradigmata.paradigm.atlas import build_atlas_content
from paradigmata.progress import silent
from paradigmata.resources import resource

ROOMS = [f"Room {number} is free." for number in range(101, 8101)]


def quickly(corpus, seed):
    rows = quick_analogies(corpus.index, corpus.grams(), corpus.pack([seed])).tolist()
    return [tuple(corpus.sentences[number] for number in row) for row in rows]


@given(
    st.lists(st.text("abc😀", min_size=1, max_size=6), max_size=25),
    st.text("abc", min_size=1, max_size=6),
    st.integers(0, 25),
)
def test_the_quick_search_finds_only_analogies_and_each_once(words, seed, built):
    corpus = Corpus(words[:built]).extended(words[built:])
    found = quickly(corpus, seed)
    assert len(set(found)) == len(found)
    assert {(*sorted((b, c)), d) for b, c, d in found} <= obvious.analogies(seed, words)


@pytest.mark.parametrize("built", [None, 1000])
def test_it_finds_nearly_all_those_of_real_sentences_also_among_additions(built):
    sentences = [line.split("\t")[0] for line in (resource("corpora") / "travel.tsv").read_text("utf-8").splitlines()]
    corpus = Corpus(sentences[:built]).extended(sentences)
    exact, quick = ([*search(corpus, seed) for seed in sentences[::9]] for search in (Corpus.analogies, quickly))
    assert len(quick) > 0.97 * len(exact) > 1000


def test_common_changes_are_the_largest_clusters():
    verbs = ["walk", "talk", "jump", "cook", "lift", "paint"]
    corpus = Corpus(f"{who} {verb}{ending}." for who, verb, ending in product(("We", "They"), verbs, ("", "ed")))
    changes = common_changes(corpus, survey(corpus))
    assert all(obvious.holds(*change[0], *ratio) for change in changes for ratio in change[1:])
    found, exact = ({frozenset(map(frozenset, each)) for each in own[:2]} for own in (changes, corpus.clusters()))
    assert (found, changes.sizes[:2].tolist()) == (exact, [12, 12])


def test_a_dense_corpus_gives_tables_and_says_when_they_are_not_exact():
    corpus = Corpus(ROOMS)
    assert min(corpus.table(ROOMS[0]).shape) > 4
    compact = corpus.table(ROOMS[0], "compact")
    assert not compact.is_exact and min(compact.shape) > 1
    with pytest.raises(LimitError, match="filter"):
        corpus.table(ROOMS[0], "compact", exact=True)
    assert Corpus(ROOMS[:100]).table(ROOMS[0], "compact").is_exact
    pairs = [(text, f"La chambre {text.split()[1]} est libre.") for text in ROOMS]
    assert Translator(pairs).translate("Room 9999 is free.")[0].text == "La chambre 9999 est libre."


def test_a_dense_corpus_gives_new_sentences_and_an_atlas(monkeypatch):
    monkeypatch.setattr("paradigmata.paradigm.atlas.TRIES", 1)
    corpus = Corpus(ROOMS[:2000])
    assert corpus.generate(1)[0].text == "Room 100 is free."
    atlas = build_atlas_content(corpus, silent)
    assert not atlas["exact"] and atlas["clusters"] and atlas["tables"]


def test_a_list_that_would_be_too_long_is_refused_with_its_size():
    with pytest.raises(LimitError, match=r"[\d,]+ analogies.*--filter"):
        Corpus(ROOMS).clusters()


def test_a_seed_near_the_limit_has_a_table():
    corpus = Corpus(f"{who} like {what}." for who in ("I", "We all") for what in ("tea", "music", "rain", "snow"))
    seed = "I like " + "very " * 397 + "my tea."
    assert len(seed) == 1999
    assert max(len(cell.text) for row in corpus.table(seed).rows for cell in row) <= 2000


def test_appending_leaves_every_earlier_array_as_it_was():
    first = appended(np.arange(3), np.array([3]))
    one, other = appended(first, np.array([4])), appended(first, np.array([9]))
    assert [each.tolist() for each in (first, one, other)] == [[0, 1, 2, 3], [0, 1, 2, 3, 4], [0, 1, 2, 3, 9]]
    assert np.shares_memory(first, one)
