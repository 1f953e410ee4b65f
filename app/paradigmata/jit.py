"""Decorators for numba kernels: cached on disk, free of the GIL, and announced when they compile."""

import logging
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

import numba
from numba.core import event

log = logging.getLogger("paradigmata")
_fingerprints: dict[str, int] = {}


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that Python calls, or that allocates arrays."""
    # numba misses a change in a callee's file, so the name it caches under covers those files too.
    function.__qualname__ += f"_{_fingerprint(function):08x}"
    return _compile(function, cache=True)


def step[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a part of a kernel. It cannot allocate, which spares it reference counting."""
    return _compile(function, _nrt=False, forceinline=True)


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a part that returns a view of an array, which a `step` may not do."""
    return _compile(function, inline="always")


def _compile[Function: Callable[..., Any]](function: Function, **options: bool | str) -> Function:
    _fingerprint(function)  # a file of steps alone must count for the kernels that call it
    return cast(Function, numba.njit(nogil=True, error_model="numpy", **options)(function))


def _fingerprint(function: Callable[..., Any]) -> int:
    """A checksum of the function's file and of every kernel file that it imports from."""
    if function.__module__ not in _fingerprints:
        imported = {getattr(value, "__module__", "") for value in function.__globals__.values()}
        callees = sorted(_fingerprints[module] for module in imported & _fingerprints.keys())
        source = Path(function.__code__.co_filename).read_bytes()
        _fingerprints[function.__module__] = zlib.crc32(source + repr(callees).encode())
    return _fingerprints[function.__module__]


class NotCompiledError(Exception):
    """A kernel is not on disk, and `only_loading` forbids compiling it."""


class _Announcer(event.Listener):  # type: ignore[misc]
    announced = refusing = False

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"].py_func.__module__ in _fingerprints:
            if not self.announced:
                log.warning("Compiling Paradigmata's kernels for this machine. This happens once, and takes a minute.")
                self.announced = True
            if self.refusing:
                raise NotCompiledError

    def on_end(self, ended: Any) -> None:
        """Only the start is news."""


_announcer = _Announcer()
event.register("numba:compile", _announcer)


@contextmanager
def only_loading() -> Iterator[None]:
    _announcer.refusing = True
    try:
        yield
    finally:
        _announcer.refusing = False
