"""Plain text, one sentence a line, and line-aligned files."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from paradigmata.errors import InputError
from paradigmata.formats.file_names import languages_in_file_name, split_aligned_name
from paradigmata.formats.readers.sentences import cut, language_for_cutting
from paradigmata.formats.roles import UNSETTLED
from paradigmata.formats.sheets import Line, Sheet, TextFile
from paradigmata.formats.titles import language_of

SEVERAL = "many lines hold several sentences, and were kept whole. To cut them, choose the format “prose”."


def read(file: TextFile) -> Sheet:
    def lines() -> Iterator[Line]:
        with file.open() as text:
            yield from (Line(number, [line]) for number, line in enumerate(text, 1))

    first, language = file.first_lines[:200], language_for_cutting(file)
    has_several = sum(len(cut(line, language)) > 1 for line in first) * 3 > len(first)
    return Sheet(file.name, "text", lines, file.encoding, notes=[SEVERAL] * has_several, is_lines=True)


def aligned_groups(files: list[TextFile], languages: Sequence[str]) -> Iterator[tuple[list[TextFile], list[str]]]:
    """Files are line-aligned if their names differ only in a language, or if each was given a language.

    Each group comes with what tells its files apart.
    """
    if len(files) == len(languages) > 1:
        yield files, [split_aligned_name(file.name)[1] for file in files]
        return
    groups: dict[str, list[TextFile]] = {}
    for file in files:
        groups.setdefault(split_aligned_name(file.name)[0], []).append(file)
    for group in groups.values():
        titles = [split_aligned_name(file.name)[1] for file in group]
        if len(set(titles) - {""}) == len(group) > 1:
            yield group, titles
        else:
            yield from (([file], []) for file in group)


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
    roles = {
        place: language_of(title) or next(iter(languages_in_file_name(file.name, 1)), UNSETTLED)
        for place, (file, title) in enumerate(zip(files, titles, strict=True))
    }
    name = " + ".join(file.name for file in files)
    return Sheet(name, "line-aligned", lines, encodings, titles, roles, is_lines=True)
