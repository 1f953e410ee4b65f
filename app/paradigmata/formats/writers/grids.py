"""Grids, of which there may be many thousands."""

from collections.abc import Iterable, Iterator

import orjson

from paradigmata.formats.writers.text import lines, one_line
from paradigmata.formats.writers.tsv import spreadsheet_tsv
lazy from paradigmata.paradigm.grids import AttestedGrid


def _texts(grid: AttestedGrid) -> list[list[str | None]]:
    return [[grid.sentences[number] if number >= 0 else None for number in row] for row in grid.numbers.tolist()]


def as_nlg(grids: Iterable[AttestedGrid]) -> Iterator[bytes]:
    """A grid to a line, as in `a : b :: c : None`. A colon in a sentence has a backslash before it, as in clusters."""

    def written(text: str | None) -> str:
        return "None" if text is None else one_line(text).replace(":", "\\:")

    return lines(" :: ".join(" : ".join(map(written, row)) for row in _texts(grid)) for grid in grids)


def as_tsv(grids: Iterable[AttestedGrid]) -> Iterator[bytes]:
    """A blank line ends each grid."""
    return spreadsheet_tsv([text or "" for text in row] for grid in grids for row in [*_texts(grid), []])


def as_json(grids: Iterable[AttestedGrid]) -> Iterator[bytes]:
    records = [{"rows": _texts(grid), "filled": grid.filled, "saturation": grid.saturation} for grid in grids]
    return iter([orjson.dumps({"grids": records}), b"\n"])


WRITERS = frozendict(nlg=as_nlg, tsv=as_tsv, json=as_json)
