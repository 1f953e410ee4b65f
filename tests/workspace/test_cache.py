import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from paradigmata.workspace.cache import Cache
from paradigmata.workspace.importing import add_files
from paradigmata.workspace.subcorpora import subcorpus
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
