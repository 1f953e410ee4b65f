import random
from itertools import combinations, product

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import obvious
from paradigmata import Corpus, LimitError
from paradigmata.corpus.all_analogies import AllAnalogies
from paradigmata.corpus.common_changes import common_changes, survey
from paradigmata.corpus.workers import Workers
from paradigmata.formats.writers.analogies import cluster_lines
from paradigmata.progress import silent
from samples import ENGLISH, HOLES


def least_form(a, b, c, d):
    return min(
        (a, b, c, d), (a, c, b, d), (b, a, d, c), (b, d, a, c), (c, a, d, b), (c, d, a, b), (d, b, c, a), (d, c, b, a)
    )


def covered(clusters):
    return {least_form(*one, *other) for cluster in clusters for one, other in combinations(cluster, 2)}


def random_words(count):
    draw = random.Random(4)
    return sorted({"".join(draw.choices("abcdefghijkl", k=draw.randint(1, 4))) for _ in range(count)})


@settings(max_examples=100)
@given(st.sets(obvious.strings(longest=3), max_size=9), obvious.strings(longest=3))
def test_analogies_and_clusters_are_those_of_brute_force(sentences, focus):
    corpus, quadruples = Corpus(sentences), product(sentences, repeat=4)
    expected = {least_form(a, b, c, d) for a, b, c, d in quadruples if a not in (b, c) and obvious.holds(a, b, c, d)}
    assert sorted(corpus.all_analogies()) == sorted(expected)
    assert corpus.count_analogies() == len(expected)
    assert covered(corpus.clusters()) == expected
    focused = covered(corpus.clusters(focus=focus))
    assert all(obvious.holds(*analogy) for analogy in focused)
    assert {least_form(focus, *rest) for rest in obvious.analogies(focus, {focus, *sentences})} <= focused


def test_agreement_with_the_seed_search():
    corpus = Corpus(random_words(500))
    expected = {least_form(seed, *rest) for seed in corpus for rest in corpus.analogies(seed)}
    assert len(expected) > 1000
    assert sorted(corpus.all_analogies()) == sorted(expected)
    assert covered(corpus.clusters()) == expected


def test_threads_and_a_cluster_that_loses_a_worker_give_the_same():
    distributed = pytest.importorskip("distributed")
    corpus = Corpus(random_words(500))

    def listed(workers, progress=silent):
        return [row for batch in AllAnalogies(corpus, workers, progress).analogy_numbers() for row in batch.tolist()]

    expected = listed(Workers(threads=1))
    assert listed(Workers(threads=2)) == expected
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        reports = []

        def kill_a_worker_midway(message):
            reports.append(message)
            if len(reports) == 3:
                psutil.Process(cluster.workers[0].pid).kill()

        assert listed(Workers(cluster.scheduler_address), kill_a_worker_midway) == expected
        assert len(reports) > 10
        found, everywhere = survey(corpus), (Workers(), Workers(cluster.scheduler_address))
        on_threads, on_the_cluster = (list(common_changes(corpus, found, workers)) for workers in everywhere)
        assert on_threads == on_the_cluster != []


def test_sizes_and_lines():
    corpus = Corpus(["a:", "a:s", "b", "bs", "c", "cs"])
    assert [len(cluster) for cluster in corpus.clusters()] == [3, 2, 2, 2]
    assert len(corpus.clusters(max_size=2)) == 3
    assert b"".join(cluster_lines(corpus.clusters(focus="b", min_size=3))).count(b" :: ") == 2
    assert b"a\\: : a\\:s" in b"".join(cluster_lines(corpus.clusters(focus="b")))


def test_a_corpus_of_anagrams_is_refused_quickly():
    with pytest.raises(LimitError, match="anagrams"):
        Corpus(map("".join, product("ab", repeat=12))).count_analogies()


def test_generate_fills_the_holes_with_support():
    corpus = Corpus(ENGLISH)
    cells = corpus.generate()
    assert {cell.text for cell in cells} >= HOLES
    assert [cell.confidence for cell in cells] == sorted((cell.confidence for cell in cells), reverse=True)
    assert all(obvious.holds(*cell.support, cell.text) and set(cell.support) <= set(ENGLISH) for cell in cells)
    assert corpus.generate(1, without={cells[0].text}) == cells[1:2]
    assert Corpus([]).generate() == Corpus(["one"]).generate() == []


def test_generating_takes_in_longer_sentences_when_the_shortest_give_too_little(monkeypatch):
    corpus = Corpus([*ENGLISH, *"αβγδεζηθ"])
    expected = corpus.generate()
    monkeypatch.setattr("paradigmata.paradigm.corpus.FIRST_SAMPLE", 4)
    monkeypatch.setattr("paradigmata.paradigm.corpus.SAMPLE_FOR_EACH", 0)
    assert corpus.generate() == expected
    [first] = corpus.generate(1)
    assert first.text not in corpus and obvious.holds(*first.support, first.text)
