"""Plain text, one sentence a line, and line-aligned files."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from paradigmata.errors import InputError
from paradigmata.formats.languages import languages_in_file_name, tag_for
from paradigmata.formats.sheets import Line, Sheet, TextFile


def read_together(files: list[TextFile], languages: Sequence[str]) -> Iterator[Sheet]:
    """Files are line-aligned if their names differ only in a language, or if each was given a language."""
    if len(files) == len(languages) > 1:
        yield aligned_sheet(files, [_split_name(file.name)[1] or "text" for file in files])
        return
    groups: dict[str, list[TextFile]] = {}
    for file in files:
        groups.setdefault(_split_name(file.name)[0], []).append(file)
    for group in groups.values():
        titles = [_split_name(file.name)[1] for file in group]
        if len(set(titles) - {""}) == len(group) > 1:
            yield aligned_sheet(group, titles)
        else:
            yield from map(plain_sheet, group)


def _split_name(name: str) -> tuple[str, str]:
    """A name such as train.fr or train_fr.txt, without its language, and that language."""
    stem, last = re.fullmatch(r"(.*?)\.?([^.]*)", name.removesuffix(".txt")).groups()  # type: ignore[union-attr]
    if (stem and tag_for(last)) or last in ("src", "tgt", "source", "target") or languages_in_file_name(last, 1):
        return stem, last
    short = re.fullmatch(r"(.+)[_-]([a-z]{2,3})", stem + last)
    return (short[1], short[2]) if short and languages_in_file_name(short[2], 1) else (name, "")


def plain_sheet(file: TextFile) -> Sheet:
    def lines() -> Iterator[Line]:
        with file.open() as text:
            yield from (Line(number, [line]) for number, line in enumerate(text, 1))

    return Sheet(file.name, "text", lines, file.encoding)


def aligned_sheet(files: Sequence[TextFile], titles: list[str]) -> Sheet:
    """Files whose n-th lines translate each other."""

    def lines_of(file: TextFile) -> Iterator[str]:
        # Where line feeds end the lines, nothing else may.
        with file.open("\n" if "\n" in file.start() else "\r") as text:
            yield from text

    def lines() -> Iterator[Line]:
        for number, cells in enumerate(zip_longest(*map(lines_of, files), fillvalue=""), 1):
            yield Line(number, list(cells))

    lengths, written = [], []
    for file in files:
        total = last = 0
        for total, line in enumerate(lines_of(file), 1):
            last = total if line.strip() else last
        lengths.append(total)
        written.append(last)
    if max(written) > min(lengths):  # blank lines at the very end shift nothing
        sizes = " and ".join(f"{file.name} has {length} lines" for file, length in zip(files, lengths, strict=True))
        raise InputError(
            f"Line-aligned files must be equally long, but {sizes}. If they are unrelated, add each alone."
        )
    encodings = ", ".join(dict.fromkeys(file.encoding for file in files))
    return Sheet(" + ".join(file.name for file in files), "line-aligned", lines, encodings, titles)
