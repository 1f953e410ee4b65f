"""Putting an input's codes back into a translation, and refusing one that would break any."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

import regex

from paradigmata.analogy.text import matching_form
from paradigmata.translation.codes import CLOSING, MARKER, NAME, NUMERIC, OPENING, Masked, codes_in, is_valid_order
from paradigmata.translation.numbers import NumberStyle

_LETTER = regex.compile(r"[\p{Latin}\p{Cyrillic}\p{Greek}\d\ue000-\ue005]")  # or a marker, but for a tag's
_TWO_NUMBERS = re.compile(
    "[{0}] ?(?=[{0}\\d])|\\d ?(?=[{0}])".format("".join(sorted(NUMERIC)))
)  # they would read as one
# After a name, as in "on Python 3.10", a point is no decimal sign.
_BEFORE_VERSION = re.compile(r"(\w [A-Z]\w*|\b(?i:version|section|chapter|release)|§) $")
_ACCESS_KEY = re.compile(r"&\w")
_EMPTY_TAGS = re.compile(f"{OPENING}\\W*?{CLOSING}".replace("\\W", "[^\\w\ue000-\ue007]"))


def restored(
    text: str, order: Sequence[int], source: Masked, style: NumberStyle, other_numbers: Collection[str] = ()
) -> str | None:
    """`order` says which code each marker stands for. `other_numbers` are those that the input's words call for."""
    if len(_EMPTY_TAGS.findall(text)) > len(_EMPTY_TAGS.findall(source.form)) or not is_valid_order(
        source.codes, order
    ):
        return None
    if len(_TWO_NUMBERS.findall(text)) > len(_TWO_NUMBERS.findall(source.form)):
        return None
    between, own = MARKER.split(text), MARKER.split(source.form)
    written, is_clear = [], style.is_clear([code.text for code in source.codes if code.marker in NUMERIC])
    for place, number in enumerate(order):
        code = source.codes[number]
        is_restyled = code.marker in NUMERIC and is_clear and not _BEFORE_VERSION.search(own[number])
        written.append(code._replace(text=style.written(code.text)) if is_restyled else code)
        last = between[place][-1:] or (source.codes[order[place - 1]].marker if place else "")
        if code.marker == OPENING and not own[number + 1].startswith(" "):
            between[place + 1] = between[place + 1].lstrip(" ")
        if code.marker == CLOSING and not own[number].endswith(" "):
            between[place] = between[place].rstrip(" ")
        # A code must not run into a word or another code, unless it did so in the input.
        if code.marker != CLOSING and _LETTER.match(last) and not _touches(own[number][-1:], number > 0):
            between[place] += " "
        is_apart = not _touches(own[number + 1][:1], number + 1 < len(source.codes))
        if code.marker != OPENING and is_apart and _LETTER.match(between[place + 1][:1]):
            may_take_ending = code.marker in NUMERIC and len(re.split(r"\W", between[place + 1])[0]) < 4
            between[place + 1] = " " * (not may_take_ending) + between[place + 1]
    whole = between[0] + "".join(code.text + after for code, after in zip(written, between[1:], strict=True))
    found, wanted = _pieces(whole), sum((_pieces(code.text) for code in written), Counter())
    # A stray sign would start a placeholder or a tag.
    if any("".join(between).count(sign) > source.form.count(sign) for sign in "%{}<$"):
        return None
    if _ACCESS_KEY.search("".join(between)) and not _ACCESS_KEY.search(source.form):
        whole = re.sub(r"(?<= &)(?=\w+(?![\w;]))", " ", whole)
    # Where a code ends can depend on what follows it, so each is looked for as text too.
    texts = {code.text for code in written if code.marker in (OPENING, CLOSING)}
    lost = [piece for piece in wanted - found if piece.isdigit() or piece not in whole]
    if lost or not all(piece in other_numbers or piece in source.form or piece in texts for piece in found - wanted):
        return None
    return _with_access_key(whole, source.access_key) if source.access_key else whole


def _touches(neighbour: str, has_next_code: bool) -> bool:
    return bool(_LETTER.match(neighbour)) if neighbour else has_next_code


def _pieces(text: str) -> Counter[str]:
    pieces: Counter[str] = Counter()
    for code in codes_in(matching_form(text), joined=False):
        pieces[code.key.lstrip("$€£¥%") if code.marker in NUMERIC else code.text] += 1
    return pieces


def _with_access_key(text: str, access_key: str) -> str:
    """On the same letter if it is there, or else on the first. A script without that alphabet adds it in brackets."""
    sign, letter = access_key[0], access_key[1]
    taken = {place for code in codes_in(text) if code.marker != NAME for place in range(code.start, code.end)}
    places = [place for place, each in enumerate(text) if each.isalpha() and each < "\u2e80" and place not in taken]
    if not places:
        body = text.rstrip(":：.… \u00a0")
        return f"{body}({sign}{letter.upper()}){text[len(body) :]}"
    same = [place for place in places if text[place].lower() == letter.lower()]
    starts = [place for place in same if not text[place - 1 : place].isalpha()]
    place = (starts or same or places)[0]
    return text[:place] + sign + text[place:]
