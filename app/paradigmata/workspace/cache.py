"""A cache with a memory budget, in which each value is built once however many threads ask for it."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, TypeVar

Value = TypeVar("Value")
Key = tuple[Hashable, ...]


class Cache:
    """A key that extends another names something made from it, which goes when that does."""

    def __init__(self, budget: int) -> None:
        self._budget, self._lock = budget, threading.Lock()
        self._values: dict[Key, Future[Any]] = {}  # least recently used first
        self._sizes: dict[Key, int] = {}

    def get(self, key: Key, build: Callable[[], Value], size: Callable[[Value], int]) -> Value:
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

    def latest(self, key: Key, build: Callable[[], Value], size: Callable[[Value], int]) -> Value:
        """Like `get`, but a new value displaces those whose keys differ only at the end, unless that is 0."""
        if key not in self:
            depth = len(key) - 1
            self.drop(
                lambda other: other[:depth] == key[:depth] and other[depth : depth + 1] not in ((), (0,), key[depth:])
            )
        return self.get(key, build, size)

    def __contains__(self, key: Key) -> bool:
        """Whether the value is ready."""
        return key in self._sizes

    def drop(self, is_stale: Callable[[Key], bool]) -> None:
        with self._lock:
            for key in list(filter(is_stale, self._values)):
                del self._values[key]
                self._sizes.pop(key, None)

    def _admit(self, key: Key, future: Future[Any], size: int) -> None:
        with self._lock:
            if self._values.get(key) is future:
                self._sizes[key] = size
            # The new value stays even if it is over budget alone, and so do those that it was made from.
            spare = [other for other in self._values if other in self._sizes and other != key[: len(other)]]
            excess = sum(self._sizes.values()) - self._budget
            for other in spare:
                if excess > 0:
                    excess -= self._sizes.pop(other)
                    del self._values[other]
