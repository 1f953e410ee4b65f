"""Finding the line of a table that holds its columns' titles."""

from collections.abc import Collection

from paradigmata.formats.cell_kinds import are_numbers, are_words, could_be_title
from paradigmata.formats.languages import UNKNOWN, has_speakers, is_major, tag_for, without_region
from paradigmata.formats.roles import UNSETTLED
from paradigmata.formats.sheets import Line
from paradigmata.formats.titles import common_role, language_of

TITLE_LINES = 10  # how many lines may stand above a header


def header_place(sample: list[Line], expected: Collection[str], has_header: bool | None) -> int | None:
    """Where in the sample the header is. `expected` are the languages that the user or the file's name gives."""
    if has_header is False or not sample:
        return None
    widths = [sum(map(bool, line.cells)) for line in sample]
    usual = max(set(widths), key=lambda width: (widths.count(width), width))
    for place, line in enumerate(sample[:TITLE_LINES]):
        is_full = widths[place] >= min(usual, 2)
        is_below_data = usual in widths[:place]
        if is_below_data and (
            len({*map(language_of, line.cells)} - {None}) < 2 or not all(map(could_be_title, line.cells))
        ):
            continue
        if is_full and _is_header(line, sample[place + 1 :], {*map(without_region, expected)}, usual):
            return place
        if is_full and has_header:
            return place
        # A line such as "Name: Ann" may stand above a header. In a word list, tags are too like words to tell.
        if widths[place] >= usual and (usual == 1 or place > 2 or _is_of_words(sample)):
            return _header_below_title(sample, place)
    return None


def comment_lines(sample: list[Line]) -> int:
    """How many lines at the top of a table are comments, such as OmegaT writes above a glossary."""
    count = next((n for n, line in enumerate(sample) if not line.cells[0].startswith("#") or any(line.cells[1:])), 0)
    return count if count and any(sample[count].cells[1:]) else 0


def _header_below_title(sample: list[Line], first: int) -> int | None:
    for place in range(first + 1, min(len(sample), TITLE_LINES)):
        cells = [cell for cell in sample[place].cells if cell]
        if len({language_of(cell) for cell in cells if len(cell) > 3 and is_major(language_of(cell))}) > 1:
            return place
    return None


def _is_of_words(lines: list[Line]) -> bool:
    return all(len(cell) < 25 and " " not in cell for line in lines for cell in line.cells)


def _is_header(line: Line, below: list[Line], expected: set[str], width: int) -> bool:
    cells = [cell for cell in line.cells if cell]
    of_words = _is_of_words(below)
    tags = {tag for cell in cells if (tag := _language_in_header(cell, expected, of_words))}
    common = {cell.lower() for cell in cells if common_role(cell) and not _language_in_header(cell, expected, of_words)}
    named = len(tags) + len(common)
    if of_words and all(len(cell) <= 3 for cell in cells):
        # In a word list "he" and "el" are words, unless they are the languages that were expected.
        is_unexpected = bool(expected) and not expected & {*map(without_region, tags)}
        if is_unexpected or not tags:
            return False
    if any(
        cell == other and language_of(cell)
        for other_line in below[:1]
        for cell, other in zip(line.cells, other_line.cells, strict=False)
    ):
        return False  # each row names its languages
    if len(cells) == 1:
        return width == 1 and named == 1 and (not of_words or _titles_a_word_list(cells[0], tags, below))
    if len(tags) > 1 or (named > 1 and named * 2 > len(cells)):
        return True
    if not all(map(could_be_title, cells)) or not below:
        return False
    columns = [[cell for other in below for cell in other.cells[n : n + 1] if cell] for n in range(len(line.cells))]
    if any(
        title and are_numbers(column) and len(column) > 1 for title, column in zip(line.cells, columns, strict=True)
    ):
        return True
    # One known title is enough where the others are not its translations.
    names_a_language = any(len(cell) > 3 and is_major(language_of(cell)) for cell in cells)
    if names_a_language and sum(language_of(cell) in tags for cell in cells) == 1:
        return not of_words or line.cells[0][:1].isupper() > below[0].cells[0][:1].isupper()
    is_over_sentences = not any(map(are_words, columns)) and not all(could_be_title(cell) for cell in below[0].cells)
    return is_over_sentences and (len(tags) == 1 < len(set(cells)) or UNSETTLED in map(common_role, cells))


def _titles_a_word_list(cell: str, tags: set[str], below: list[Line]) -> bool:
    """Alone above words, "Day" may well be the first of them, and so may "French" above "German"."""
    if tags:
        return (
            len(cell) <= 3
            or "-" in cell
            or not any(language_of("".join(line.cells)) and "".join(line.cells).istitle() for line in below[:1])
        )
    return cell.lower().removesuffix("s") in ("word", "form", "wordform", "text", "term", "lemma", "headword")


def _language_in_header(cell: str, expected: set[str], of_words: bool) -> str | None:
    if (tag := tag_for(cell)) and without_region(tag) in expected and not cell.endswith("."):
        return tag
    tag = language_of(cell) or (cell if cell in ("id", "no") else None)
    if not tag or is_major(tag) or "-" in tag or tag == UNKNOWN or not of_words:
        return tag
    return tag if has_speakers(tag) or (len(cell) > 4 and cell.istitle()) else None
