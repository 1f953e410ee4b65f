"""Short names for the change that a row or a column makes."""

import unicodedata

from paradigmata.analogy.changes import changed_spans
from paradigmata.analogy.text import matching_form
from paradigmata.analogy.words import is_spaced_letter


def title_of(seed: str, head: str) -> str:
    """
    >>> title_of("I like tea.", "I love tea."), title_of("I do.", "I do not."), title_of("walks", "walk")
    ('like → love', '+ not', '− -s')
    """
    seed, head = matching_form(seed), matching_form(head)
    lost, gained = _lacking(seed, head), _lacking(head, seed)
    if any(map(_has_a_letter, lost + gained)):  # the marks that go with a change of words need no mention
        lost, gained = ([*filter(_has_a_letter, parts)] for parts in (lost, gained))
    before, after = " … ".join(lost), " … ".join(gained)
    if before and after:
        return with_arrow_onward(f"{before} → {after}")
    return f"+ {after}" if after else f"− {before}" if before else ""


def _has_a_letter(part: str) -> bool:
    return any(map(str.isalnum, part))


def _lacking(text: str, other: str) -> list[str]:
    """What the text has that the other lacks. An affix has a hyphen on the side of its stem."""
    parts = []
    for start, end in changed_spans(text, other):
        before, after = ("-" * _is_within_a_word(text, cut) for cut in (start, end))
        parts.append(before + text[start:end].strip() + after)
    return list(filter(None, parts))


def _is_within_a_word(text: str, cut: int) -> bool:
    return 0 < cut < len(text) and is_spaced_letter(text[cut - 1]) and is_spaced_letter(text[cut])


def is_right_to_left(text: str) -> bool:
    """By its first letter that has a direction, as a browser decides for dir="auto"."""
    classes = (unicodedata.bidirectional(character) for character in text)
    return next((each for each in classes if each in ("L", "R", "AL")), "L") != "L"


def with_arrow_onward(name: str) -> str:
    """Brackets are mirrored in right-to-left text, but arrows are not."""
    return name.replace(" → ", " ← ") if is_right_to_left(name) else name
