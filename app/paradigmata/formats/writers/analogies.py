"""Writing analogies and clusters, of which there may be millions."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paradigmata.arrays import Ints
from paradigmata.corpus.clusters import Clusters
from paradigmata.formats.writers.text import one_line
from paradigmata.jit import kernel
from paradigmata.parallel import spans

Bytes = NDArray[np.uint8]


class _SentenceWriter:
    """Writes sentences by their numbers, each followed by one of a few separators."""

    def __init__(self, sentences: Iterable[str], separators: Sequence[str]) -> None:
        pieces = [text.encode() for text in (*separators, *sentences)]
        self._bytes, self._starts = np.frombuffer(b"".join(pieces), np.uint8), np.cumsum([0, *map(len, pieces)])
        self._offset = len(separators)

    def write(self, sentences: NDArray[np.integer[Any]], separators: Ints) -> bytes:
        pieces = np.column_stack([sentences.ravel().astype(np.int64) + self._offset, separators]).ravel()
        return _spell(self._bytes, self._starts, pieces).tobytes()


@kernel
def _spell(text: Bytes, starts: Ints, pieces: Ints) -> Bytes:
    out, written = np.empty(np.sum(starts[pieces + 1] - starts[pieces]), np.uint8), np.uint64(0)
    for piece in pieces:
        for position in range(starts[piece], starts[piece + 1]):
            out[written] = text[np.uint64(position)]
            written += np.uint64(1)
    return out


def analogy_lines(sentences: Sequence[str], batches: Iterable[NDArray[np.integer[Any]]]) -> Iterator[bytes]:
    book = _SentenceWriter(map(one_line, sentences), ["\t", "\n"])
    return (book.write(batch, np.tile([0, 0, 0, 1], len(batch))) for batch in batches)


def cluster_lines(clusters: Clusters) -> Iterator[bytes]:
    """Lines of `a : b :: c : d :: …`. A colon in a sentence is written with a backslash before it, as nlg does."""
    book = _SentenceWriter((one_line(text).replace(":", "\\:") for text in clusters.sentences), [" : ", " :: ", "\n"])
    ratios, starts, _ = clusters.cliques
    is_last = np.zeros(len(ratios), np.bool_)
    is_last[starts[1:] - 1] = True
    for part in spans(len(ratios), 100_000):
        yield book.write(
            ratios[part], np.column_stack([np.zeros(part.stop - part.start, np.int64), 1 + is_last[part]]).ravel()
        )
