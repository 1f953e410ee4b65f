"""A cache with a memory budget, in which each value is built once however many threads ask for it."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, NamedTuple

Key = tuple[Hashable, ...]

EXTENSIONS = 4  # of one value
VERSIONS = 8
LEAST_SHARE = 256 << 20  # bytes; it grows by a third of what the other values take


class Extent(NamedTuple):
    """The last part of an extension's key: which items were added."""

    length: int
    checksum: int


class Version(NamedTuple):
    """The last part of the key of one of a value's versions."""

    name: Hashable


def _extent(items: tuple[Hashable, ...]) -> Extent:
    return Extent(len(items), hash(items))


class MemoryCache:
    """A key that extends another names a dependant: something made from it, which goes when that does.

    Dependants, such as filtered subcorpora, are quick to make again and have no end of kinds. So they get only a share,
    and memory levels off however large the budget is.
    """

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._lock = threading.Lock()
        self._values: dict[Key, Future[Any]] = {}  # least recently used first
        self._sizes: dict[Key, int] = {}  # of those that are ready
        self._dependants: dict[Key, int] = {}  # their sizes again

    def get[Value](self, key: Key, build: Callable[[], Value], size: Callable[[Value], int]) -> Value:
        with self._lock:
            is_new = key not in self._values
            future: Future[Value] = self._values.setdefault(key, Future())
            for length in range(len(key), 0, -1):  # so that a value outlasts its dependants
                if key[:length] in self._values:
                    self._values[key[:length]] = self._values.pop(key[:length])
        if is_new:
            try:
                value = build()
                self._admit(key, future, size(value))
                future.set_result(value)
            except BaseException as error:
                self.drop(lambda other: other == key)
                future.set_exception(error)
        elif future.exception():  # it may have failed only for its builder, who cancelled it
            return self.get(key, build, size)
        return future.result()

    def extended[Value, Item: Hashable](
        self,
        key: Key,
        base: Value,
        items: tuple[Item, ...],
        extend: Callable[[Value, tuple[Item, ...]], Value],
        size: int,
    ) -> tuple[Key, Value]:
        """The value at `key` with these items added, and its own key. It builds on the longest at hand."""
        if not items:
            return key, base

        def build() -> Value:
            done, start = 0, base
            for extent, future in self._ready(key, Extent).items():
                if extent.length > done and extent == _extent(items[: extent.length]):
                    done, start = extent.length, future.result()
            # Every verdict makes another, and only a few are still in use.
            self._drop_oldest(key, Extent, EXTENSIONS - 1)
            return extend(start, items[done:])

        own_key = (*key, _extent(items))
        return own_key, self.get(own_key, build, lambda _: size)

    def version[Value](
        self, key: Key, name: Hashable, build: Callable[[], Value], size: Callable[[Value], int], kept: int = VERSIONS
    ) -> Value:
        """One of many versions of something, of which only the most recently used are kept."""

        def replace_oldest() -> Value:
            self._drop_oldest(key, Version, kept - 1)
            return build()

        return self.get((*key, Version(name)), replace_oldest, size)

    def __contains__(self, key: Key) -> bool:
        """Whether the value is ready."""
        return key in self._sizes

    def drop(self, is_stale: Callable[[Key], bool]) -> None:
        with self._lock:
            for key in list(filter(is_stale, self._values)):
                self._forget(key)

    def _drop_oldest(self, key: Key, kind: type[Extent | Version], kept: int) -> None:
        if old := [(*key, last) for last in self._ready(key, kind)][kept:]:
            self.drop(lambda other: other[: len(key) + 1] in old)

    def _ready[Last: Hashable](self, key: Key, kind: type[Last]) -> dict[Last, Future[Any]]:
        """The extensions or the versions under a key, the most recently used first."""
        with self._lock:
            return {
                other[-1]: future
                for other, future in reversed(self._values.items())
                if isinstance(other[-1], kind) and other[:-1] == key and other in self
            }

    def _forget(self, key: Key) -> None:
        del self._values[key]
        self._sizes.pop(key, None)
        self._dependants.pop(key, None)

    def _admit(self, key: Key, future: Future[Any], size: int) -> None:
        with self._lock:
            if self._values.get(key) is future:
                self._sizes[key] = size
                if any(key[:length] in self._sizes for length in range(1, len(key))):
                    self._dependants[key] = size
            self._make_room(key)

    def _make_room(self, newest: Key) -> None:
        """The newest value stays even if it is over budget alone, and so do those that it was made from."""
        total = sum(self._sizes.values())
        of_dependants = sum(self._dependants.values())
        share = LEAST_SHARE + (total - of_dependants) // 3
        for key in list(self._values):
            if total <= self._budget and of_dependants <= share:
                break
            may_go = self._sizes if total > self._budget else self._dependants
            if key in may_go and key != newest[: len(key)]:
                total -= self._sizes[key]
                of_dependants -= self._dependants.get(key, 0)
                self._forget(key)
