import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from paradigmata.workspace import catalogue, derived
from paradigmata.workspace.cache import EXTENSIONS, LEAST_SHARE, Cache
from paradigmata.workspace.importing import add_files
from paradigmata.workspace.subcorpora import subcorpus
from paradigmata.workspace.translating import direction, translator
from paradigmata.workspace.workspace import Workspace


def test_a_value_is_built_once_under_concurrent_requests():
    cache, builds, gate = Cache(10), [], threading.Barrier(8)

    def ask(_):
        gate.wait()
        return cache.get(("key",), lambda: builds.append(threading.Event().wait(0.05)) or object(), lambda _: 1)

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(ask, range(8)))) == len(builds) == 1


def test_the_least_recently_used_goes_first():
    cache = Cache(10)
    for key in ("a", "b", "a", "c"):
        cache.get((key,), str, lambda _: 4)
    assert [key for key in "abc" if (key,) in cache] == ["a", "c"]


def test_a_failure_is_not_kept():
    cache = Cache(10)
    with pytest.raises(ZeroDivisionError):
        cache.get(("key",), lambda: 1 // 0, int)
    assert cache.get(("key",), lambda: 1, int) == 1


def test_a_subcorpus_lasts_until_any_process_changes_its_corpus(workspace, file):
    def current():
        return subcorpus(workspace, workspace.scope("phrases", "English", "dogs"))

    first = current()
    assert current() is first
    add_files(Workspace(), "phrases", [file("more.en.txt", "They walk dogs.\n")])
    assert current().sentences == [*first, "They walk dogs."]


def test_what_is_made_from_a_value_gets_only_a_share_of_the_budget():
    cache = Cache(100 * LEAST_SHARE)
    for key in [("base",), *(("base", n) for n in range(10)), ("other",)]:
        cache.get(key, str, lambda _: LEAST_SHARE // 2)
    assert ("base",) in cache and ("other",) in cache
    assert [n for n in range(10) if ("base", n) in cache] == [8, 9]


def test_an_extension_builds_only_on_one_that_it_begins_with():
    cache, steps = Cache(100), []
    for items in ("ab", "abcd", "ax", "abc", "abcde", ""):
        _, value = cache.extended(("key",), (), tuple(items), lambda old, new: steps.append(new) or old + new, 1)
        assert value == tuple(items)
    assert list(map("".join, steps)) == ["ab", "cd", "ax", "c", "e"]


@pytest.mark.parametrize("damage", [None, 0, 10, 5000])
def test_what_is_kept_on_disk_answers_as_if_it_were_new(workspace, monkeypatch, damage):
    def answers():
        fresh = Workspace()
        tables = [
            subcorpus(fresh, fresh.scope("phrases", unit=unit)).table("I like dogs.") for unit in ("character", "word")
        ]
        return [table.rows for table in tables], translator(fresh, direction(fresh, "phrases", "en", "fr")).translate(
            "We like Bob."
        )

    expected = answers()
    monkeypatch.setattr(derived, "LEAST_ROWS", 0)
    assert answers() == expected
    kept = list(workspace.home.glob("derived/*/*"))
    assert len(kept) == 3
    if damage is None:
        monkeypatch.delattr("paradigmata.store.corpora.read_rows")
    else:
        for path in kept:
            path.write_bytes(path.read_bytes()[:damage])
    assert answers() == expected


def test_an_import_replaces_what_was_kept_on_disk(workspace, monkeypatch, file):
    monkeypatch.setattr(derived, "LEAST_ROWS", 0)
    for text in ("They walk dogs.", "They walk cats."):
        add_files(workspace, "phrases", [file("more.en.txt", text)])
        assert text in subcorpus(Workspace(), workspace.scope("phrases"))
        assert len(list(workspace.home.glob("derived/*/*"))) == 1


def test_nothing_is_kept_of_a_corpus_that_is_removed_during_a_build(workspace, monkeypatch):
    monkeypatch.setattr(derived, "LEAST_ROWS", 0)
    corpus = workspace.corpus("phrases")
    assert derived.remembered(workspace, corpus, "text", lambda: catalogue.remove(workspace, corpus) or "a", len) == "a"
    assert not list(workspace.home.glob("derived/*"))


def test_only_the_extensions_that_were_used_last_are_kept():
    cache = Cache(100)
    keys = [cache.extended(("key",), (), tuple(range(n)), lambda old, new: old + new, 1)[0] for n in range(1, 10)]
    assert [key for key in keys if key in cache] == keys[-EXTENSIONS:]
