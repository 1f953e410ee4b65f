"""Run kernels, which release the GIL, on every core."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context

CORES = os.process_cpu_count() or 1
_helpers = ThreadPoolExecutor(max(1, CORES - 1), thread_name_prefix="paradigmata")

abandoned: ContextVar[threading.Event | None] = ContextVar("abandoned", default=None)  # set when no one waits any more


class AbandonedError(Exception):
    """Whoever asked for the work has gone."""


def stop_if_abandoned() -> None:
    if (event := abandoned.get()) and event.is_set():
        raise AbandonedError


@contextmanager
def to_the_end() -> Iterator[None]:
    """For work that others will want too, such as an index."""
    with abandoned.set(None):
        yield


def parallel_map[Part, Result](function: Callable[[Part], Result], parts: Sequence[Part]) -> list[Result]:
    """`[function(part) for part in parts]`, shared between this thread and the idle helpers."""
    results: dict[int, Result] = {}
    waiting = enumerate(parts)

    def work() -> None:
        try:
            for position, part in waiting:
                stop_if_abandoned()
                results[position] = function(part)
        finally:
            list(waiting)  # after a failure, leave the other threads nothing to start

    futures = [_helpers.submit(copy_context().run, work) for _ in range(min(CORES, len(parts)) - 1)]
    work()
    for future in futures:
        # A helper that never started is busy elsewhere: waiting for it could deadlock a nested call.
        if not future.cancel():
            future.result()
    return [results[position] for position in range(len(parts))]


def spans(count: int, size: int) -> list[slice]:
    """Slices of at most `size` that cover `range(count)`."""
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def even_spans(count: int, size: int) -> list[slice]:
    """As few as `spans` gives, but of about the same size, so that the last is no stump."""
    parts = -(-count // size)
    return [slice(-(-count * part // parts), -(-count * (part + 1) // parts)) for part in range(parts)]
