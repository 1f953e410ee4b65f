import shutil
from itertools import permutations

import pytest

from paradigmata.runtime import disk_cache
from paradigmata.workspace import caching
from paradigmata.workspace.corpora import catalogue
from paradigmata.workspace.corpora.concordance import concordance
from paradigmata.workspace.corpora.importing import add_files
from paradigmata.workspace.review.subcorpora import subcorpus
from paradigmata.workspace.translating.translators import direction, translator
from paradigmata.workspace.workspace import Workspace
from samples import PAIRS


def flip_a_bit(content, share):
    place = int(share * (len(content) - 1))
    return content[:place] + bytes([content[place] ^ 4]) + content[place + 1 :]


DAMAGES = {
    "emptied": lambda content: b"",
    "cut": lambda content: content[:-9],
    "zeroed": lambda content: content[:200] + bytes(len(content) - 200),
    **{f"a bit at {share}": lambda content, share=share: flip_a_bit(content, share) for share in (0.0001, 0.5, 1)},
}


def answers():
    """Of a process that has just started."""
    fresh = Workspace()
    scopes = [fresh.scope("phrases", unit=unit) for unit in ("character", "word")]
    tables = [subcorpus(fresh, scope).table("I like dogs.").rows for scope in scopes]
    return tables, translator(fresh, direction(fresh, "phrases", "en", "fr")).translate("We like Bob.")


@pytest.fixture
def on_disk(workspace, monkeypatch):
    monkeypatch.setattr(caching, "LEAST_ROWS", 0)
    monkeypatch.setattr(disk_cache, "RESERVE", 0)
    return lambda: sorted(workspace.home.glob("derived/*/*"))


def test_what_is_kept_on_disk_answers_without_the_rows(on_disk, monkeypatch):
    expected = answers()
    monkeypatch.delattr("paradigmata.store.corpora.read_rows")
    assert (answers(), len(on_disk())) == (expected, 3)


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_file_is_found_out_and_made_again(on_disk, damage):
    expected = answers()
    for path in on_disk():
        damaged = DAMAGES[damage](path.read_bytes())
        path.unlink()
        path.write_bytes(damaged)
        assert disk_cache.load(path) is None
    assert answers() == expected
    assert all(disk_cache.load(path) is not None for path in on_disk())


def test_one_whole_file_does_not_stand_in_for_another(on_disk):
    answers()
    first, second, _ = on_disk()
    first.replace(second)
    assert disk_cache.load(second) is None


def test_the_cache_leaves_the_last_of_the_disk_alone(on_disk, workspace, monkeypatch):
    monkeypatch.setattr(disk_cache, "RESERVE", shutil.disk_usage(workspace.home).total)
    assert answers()[1] and not on_disk()


def test_each_language_has_caches_of_its_own(on_disk, workspace, judge):
    judge("Ann", "J'aime le thé.", "rejected", source="I like tea.")
    for opened in (workspace, Workspace()):
        for side, (source, target) in enumerate([("en", "fr"), ("fr", "en")]):
            scope = opened.scope("phrases", source)
            assert set(subcorpus(opened, scope)) == {pair[side] for pair in PAIRS} - {"J'aime le thé."}
            assert concordance(opened, scope._replace(filter=PAIRS[0][side]), 1).paging.total == 1
            best = translator(opened, direction(opened, "phrases", source, target)).translate(PAIRS[0][side])[0]
            assert (best.text, best.method) == (PAIRS[0][1 - side], "stored")


def test_a_subcorpus_lasts_until_any_process_changes_its_corpus(workspace, file):
    def current():
        return subcorpus(workspace, workspace.scope("phrases", "English", "dogs"))

    first = current()
    assert current() is first
    add_files(Workspace(), "phrases", [file("more.en.txt", "They walk dogs.\n")])
    assert current().sentences == [*first, "They walk dogs."]


def test_an_import_replaces_what_was_kept_on_disk(workspace, on_disk, file):
    for text in ("They walk dogs.", "They walk cats."):
        add_files(workspace, "phrases", [file("more.en.txt", text)])
        assert text in subcorpus(Workspace(), workspace.scope("phrases"))
        assert len(list(workspace.home.glob("derived/*/*"))) == 1


def test_nothing_is_kept_of_a_corpus_that_is_removed_during_a_build(workspace, on_disk):
    corpus = workspace.corpus("phrases")
    assert caching.cached(workspace, corpus, "text", lambda: catalogue.remove(workspace, corpus) or "a", len) == "a"
    assert not list(workspace.home.glob("derived/*"))


def test_each_pair_of_languages_has_a_translator_of_its_own(workspace, file):
    add_files(workspace, "three", [file("three.tsv", "en\tfr\tde\nYes.\tOui.\tJa.\n")])
    words = {"en": "Yes.", "fr": "Oui.", "de": "Ja."}
    for source, target in permutations(words, 2):
        best = translator(workspace, direction(workspace, "three", source, target)).translate(words[source])[0]
        assert (best.text, best.method) == (words[target], "stored")


def test_what_another_release_kept_is_made_again(on_disk, monkeypatch):
    answers()
    earlier = on_disk()
    monkeypatch.setattr(disk_cache, "code_version", lambda: "a-later-one")
    answers()
    assert len(on_disk()) == len(earlier) and not set(on_disk()) & set(earlier)
