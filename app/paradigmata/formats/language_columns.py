"""Tables that give each row's languages in columns of their own, as exports of translation memories often do."""

import re
from collections.abc import Iterator
from dataclasses import replace

from paradigmata.formats.columns import Column, Plan
from paradigmata.formats.languages import is_major, tag_for, tag_for_code
from paradigmata.formats.roles import UNSETTLED
from paradigmata.formats.sheets import Line, Sheet

_TITLE = re.compile(r"lang|locale", re.IGNORECASE)


def split_by_language(plan: Plan) -> Sheet | None:
    """The sheet with a column for each language, if it has a column of languages for each column of text."""
    tagging = [place for place, column in enumerate(plan.columns) if _holds_languages(column)]
    texts = [place for place in plan.places(UNSETTLED) if place not in tagging]
    if plan.languages or not tagging or len(tagging) != len(texts) or plan.sheet.roles:
        return None
    width = len(plan.columns)

    def tagged() -> Iterator[tuple[Line, list[tuple[str | None, str]]]]:
        for line in plan.sheet.lines():
            if line.number > plan.header:
                cells = [*line.cells, *[""] * width]
                sides = [(cells[tag], cells[text]) for tag, text in zip(tagging, texts, strict=True)]
                yield line, [(tag_for(name), text) for name, text in sides if text.strip()]

    tags = list(dict.fromkeys(tag for _, sides in tagged() for tag, _ in sides if tag))

    def lines() -> Iterator[Line]:
        for line, sides in tagged():
            by_tag = dict(sides)
            if None in by_tag or len(by_tag) < len(sides) or "".join(line.cells[width:]).strip():
                yield Line(line.number, [], "it does not give each of its texts a language of its own")
            else:
                yield line._replace(cells=[by_tag.get(tag, "") for tag in tags])

    left_out = [
        f"{each.label(n)} was left out."
        for n, each in enumerate(plan.columns)
        if each.cells and n not in (*tagging, *texts)
    ]
    notes = [*plan.sheet.notes, "each row names its own language.", *left_out]
    return replace(
        plan.sheet, lines=lines, titles=tags, roles=dict(enumerate(tags)), notes=notes, may_have_header=False
    )


def _holds_languages(column: Column) -> bool:
    names = set(column.cells)
    if not names or len(names) > 100:
        return False
    if _TITLE.search(column.title):
        return all(map(tag_for, names))
    # With no such title, words such as "it" and "ben" must not pass for languages.
    are_tags = all(is_major(tag_for(name)) and (len(name) == 2 or name[2] in "-_") for name in names)
    is_one_code = len(names) == 1 and is_major(tag_for_code(column.cells[0]))
    return (are_tags or is_one_code) and len(names) * 2 <= len(column.cells)
