from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import obvious
from paradigmata import Corpus, LimitError

VERBS = ["walk", "walks", "walked", "talk", "talks", "talked", "jump", "jumped", "zebra"]


def texts(grid):
    return [[cell.text for cell in row] for row in grid.rows]


def test_a_grid_takes_in_a_row_with_a_hole_only_if_it_stays_full_enough():
    [loose] = Corpus(VERBS).grids(0.8)
    assert (loose.shape, loose.filled) == ((3, 3), 8)
    assert {grid.saturation for grid in Corpus(VERBS).grids(1)} == {1}


@given(st.lists(st.text("abc", min_size=1, max_size=4), max_size=25), st.sampled_from([0, 0.5, 0.8, 1]))
def test_grids_hold_by_the_definition_and_cover_every_cluster(words, saturation):
    corpus = Corpus(words)
    grids = corpus.grids(saturation)
    assert [grid.filled for grid in grids] == sorted((grid.filled for grid in grids), reverse=True)
    covered = set()
    for rows in map(texts, grids):
        filled = [text for row in rows for text in row if text]
        covered.update(filled)
        assert len(filled) >= saturation * len(rows) * len(rows[0])
        for upper, lower in combinations(rows, 2):
            ratios = [ratio for ratio in zip(upper, lower, strict=True) if all(ratio)]
            assert all(obvious.holds(*one, *other) for one, other in combinations(ratios, 2))
    assert covered == {*ratio for cluster in corpus.clusters() for ratio in cluster}


def test_the_words_of_a_corpus_have_analogies_that_its_sentences_lack():
    corpus = Corpus(["We walk, and she talked.", "They talk; I walked home!"])
    assert corpus.count_analogies() == 0
    assert corpus.words().analogies("walk") != []


def test_too_many_clusters_are_refused_with_a_size_that_fits(monkeypatch):
    monkeypatch.setattr("paradigmata.paradigm.grids.MOST_RATIOS", 8)
    with pytest.raises(LimitError, match="--min-size 3"):
        Corpus(VERBS).grids()
    assert Corpus(VERBS).grids(min_size=3)
