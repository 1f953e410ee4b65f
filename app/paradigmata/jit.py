"""Decorators for numba kernels: cached on disk, free of the GIL, and announced when they compile."""

import logging
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

PACKAGE = Path(__file__).parent
_IMPORT = re.compile(r"^from paradigmata\.?([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)

log = logging.getLogger("paradigmata")


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that Python calls, or that allocates arrays."""
    # numba sees a change only in the function's own file, but it compiles in the callees and constants of others.
    function.__qualname__ += f"_{fingerprint(Path(function.__code__.co_filename)):08x}"
    compiled: Any = _compile(function)
    with suppress(RuntimeError):  # numba has no folder that it can write to, so each process compiles for itself
        compiled._cache = _BestEffortCache(function)
    return cast(Function, compiled)


def step[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a part of a kernel. It cannot allocate, which spares it reference counting."""
    return _compile(function, _nrt=False, forceinline=True)


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a part that returns a view of an array, which a `step` may not do."""
    return _compile(function, inline="always")


def _compile[Function: Callable[..., Any]](function: Function, **options: bool | str) -> Function:
    return cast(Function, numba.njit(nogil=True, error_model="numpy", **options)(function))


class _BestEffortCache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, signature: Any, context: Any) -> Any:
        """numba would first import all that it needs to compile, which takes longer than the rest of a command."""
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):  # a full disk only means compiling again next time
            super().save_overload(signature, compiled)


@cache
def fingerprint(file: Path) -> int:
    """A checksum of a source file and of every file of the package that it imports, directly or not."""
    source = file.read_text("utf-8")
    imported = [fingerprint(other) for other in _imported_files(source)]
    return zlib.crc32(f"{source}{imported}".encode())


def _imported_files(source: str) -> Iterator[Path]:
    for module, names in _IMPORT.findall(source):
        path = PACKAGE.joinpath(*module.split("."))
        if path.is_dir():  # then the names are those of modules
            yield from filter(Path.exists, (path / f"{name}.py" for name in re.findall(r"\w+", names)))
        else:
            yield path.with_suffix(".py")


class NotCompiledError(Exception):
    """A kernel is not on disk, and `only_loading` forbids compiling it."""


class _Announcer(event.Listener):  # type: ignore[misc]
    announced = False
    refusing = False

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"].py_func.__module__.startswith("paradigmata."):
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
