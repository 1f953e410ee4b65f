"""Names for the kinds of array that many modules pass around, and a way to add to a large one."""

import threading
import weakref

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Hashes = NDArray[np.uint64]
Numbers = NDArray[np.int32]  # of sentences
Singles = NDArray[np.float32]

SPARE = 1 << 16  # rows
_filled: dict[int, int] = {}  # for each buffer that `appended` made, by its id: how many of its rows are in use
_lock = threading.Lock()


def appended[Scalar: np.generic](array: NDArray[Scalar], more: NDArray[Scalar]) -> NDArray[Scalar]:
    """Like `np.concatenate`, but it leaves room, so that adding to its result copies only what is added.

    Rows that are in use are never written again, so every earlier array stays as it was.
    """
    size, buffer = len(array) + len(more), array.base
    with _lock:
        is_tip = isinstance(buffer, np.ndarray) and _filled.get(id(buffer)) == len(array) and size <= len(buffer)
        if is_tip and buffer is not None and array.ctypes.data == buffer.ctypes.data:
            buffer[len(array) : size] = more
            _filled[id(buffer)] = size
            return buffer[:size]
    buffer = np.empty((size + min(size, SPARE), *array.shape[1:]), array.dtype)
    np.concatenate([array, more], out=buffer[:size])
    _filled[id(buffer)] = size
    weakref.finalize(buffer, _filled.pop, id(buffer))
    return buffer[:size]
