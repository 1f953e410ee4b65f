import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from paradigmata.runtime.memory_cache import EXTENSIONS, LEAST_SHARE, MemoryCache


def test_a_value_is_built_once_under_concurrent_requests():
    cache, builds, gate = MemoryCache(10), [], threading.Barrier(8)

    def ask(_):
        gate.wait()
        return cache.get(("key",), lambda: builds.append(threading.Event().wait(0.05)) or object(), lambda _: 1)

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(ask, range(8)))) == len(builds) == 1


def test_the_least_recently_used_goes_first():
    cache = MemoryCache(10)
    for key in ("a", "b", "a", "c"):
        cache.get((key,), str, lambda _: 4)
    assert [key for key in "abc" if (key,) in cache] == ["a", "c"]


def test_a_failure_is_not_kept():
    cache = MemoryCache(10)
    with pytest.raises(ZeroDivisionError):
        cache.get(("key",), lambda: 1 // 0, int)
    assert cache.get(("key",), lambda: 1, int) == 1


def test_what_is_made_from_a_value_gets_only_a_share_of_the_budget():
    cache = MemoryCache(100 * LEAST_SHARE)
    for key in [("base",), *(("base", n) for n in range(10)), ("other",)]:
        cache.get(key, str, lambda _: LEAST_SHARE // 2)
    assert ("base",) in cache and ("other",) in cache
    assert [n for n in range(10) if ("base", n) in cache] == [8, 9]


def test_an_extension_builds_only_on_one_that_it_begins_with():
    cache, steps = MemoryCache(100), []
    for items in ("ab", "abcd", "ax", "abc", "abcde", ""):
        _, value = cache.extended(("key",), (), tuple(items), lambda old, new: steps.append(new) or old + new, 1)
        assert value == tuple(items)
    assert list(map("".join, steps)) == ["ab", "cd", "ax", "c", "e"]


def test_only_the_extensions_that_were_used_last_are_kept():
    cache = MemoryCache(100)
    keys = [cache.extended(("key",), (), tuple(range(n)), lambda old, new: old + new, 1)[0] for n in range(1, 10)]
    assert [key for key in keys if key in cache] == keys[-EXTENSIONS:]


def test_only_the_versions_that_were_used_last_are_kept():
    cache, built = MemoryCache(100), []
    for name in "abacab":
        cache.version(("key",), name, lambda name=name: built.append(name), lambda _: 1, kept=2)
    assert built == list("abcb")
