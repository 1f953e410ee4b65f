"""A cache with a memory budget, in which each value is built once however many threads ask for it."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, NamedTuple

Key = tuple[Hashable, ...]

EXTENSIONS = 4  # of one value
LEAST_SHARE = 256 << 20  # bytes; it grows by a third of what the other values take


class Extent(NamedTuple):
    length: int
    checksum: int


def _extent(items: tuple[Hashable, ...]) -> Extent:
    return Extent(len(items), hash(items))


class Cache:
    """A key that extends another names something made from it, which goes when that does.

    What is made from other values, such as a filtered subcorpus, is quick to make again and has no end of kinds. So
    those values get only a share, and memory levels off however large the budget is.
    """

    def __init__(self, budget: int) -> None:
        self._budget, self._lock = budget, threading.Lock()
        self._values: dict[Key, Future[Any]] = {}  # least recently used first
        self._sizes: dict[Key, int] = {}
        self._made: dict[Key, int] = {}  # the sizes of those that were made from another value

    def get[Value](self, key: Key, build: Callable[[], Value], size: Callable[[Value], int]) -> Value:
        with self._lock:
            is_new = key not in self._values
            future: Future[Value] = self._values.setdefault(key, Future())
            for length in range(len(key), 0, -1):  # so that a value outlasts what was made from it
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
            with self._lock:
                ready = {other: future for other, future in self._values.items() if other[:-1] == key and other in self}
            done, start, by_recency = 0, base, []
            for other, future in reversed(ready.items()):
                if isinstance(mark := other[-1], Extent):
                    by_recency.append(other)
                    if mark.length > done and mark == _extent(items[: mark.length]):
                        done, start = mark.length, future.result()
            # Every verdict makes another, and only a few are still in use.
            self.drop(lambda other: other[: len(key) + 1] in by_recency[EXTENSIONS - 1 :])
            return extend(start, items[done:])

        own = (*key, _extent(items))
        return own, self.get(own, build, lambda _: size)

    def __contains__(self, key: Key) -> bool:
        """Whether the value is ready."""
        return key in self._sizes

    def drop(self, is_stale: Callable[[Key], bool]) -> None:
        with self._lock:
            for key in list(filter(is_stale, self._values)):
                self._forget(key)

    def _forget(self, key: Key) -> None:
        del self._values[key]
        self._sizes.pop(key, None)
        self._made.pop(key, None)

    def _admit(self, key: Key, future: Future[Any], size: int) -> None:
        with self._lock:
            if self._values.get(key) is future:
                self._sizes[key] = size
                if any(key[:length] in self._sizes for length in range(1, len(key))):
                    self._made[key] = size
            total, of_made = sum(self._sizes.values()), sum(self._made.values())
            share = LEAST_SHARE + (total - of_made) // 3
            for other in list(self._values):
                if total <= self._budget and of_made <= share:
                    break
                # The new value stays even if it is over budget alone, and so do those that it was made from.
                if other in (self._sizes if total > self._budget else self._made) and other != key[: len(other)]:
                    total, of_made = total - self._sizes[other], of_made - self._made.get(other, 0)
                    self._forget(other)
