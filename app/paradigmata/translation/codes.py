"""What a translation must not change: numbers, placeholders, tags, addresses, paths and options.

Each is taken out before the search, and a marker of its kind stands in for it. So "Delete %s" also teaches
"Delete %(name)s", and no analogy can turn 1959 into 1995.
"""

import re
import unicodedata
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from typing import NamedTuple

import regex

# Characters for private use. One and years have their own markers, since other words agree with them.
MARKERS = NUMBER, ONE, YEAR, MONEY, VALUE, NAME, OPENING, CLOSING = tuple(map(chr, range(0xE000, 0xE008)))
NUMERIC = frozenset([NUMBER, ONE, YEAR, MONEY])
MARKER = re.compile(f"[{MARKERS[0]}-{MARKERS[-1]}]")

_PRINTF = r"""%(?:\d+\$|\([\w.-]+\))? [-+\#0']* (?:\d+|\*(?:\d+\$)?)? (?:\.(?:\d+|\*(?:\d+\$)?))?
    (?:<\w+> | (?:hh|ll|[hlLjzt](?=[diouxXfegscn]))? [A-Za-z@])"""
_PLACEHOLDER = (
    r"%L\d+ |"
    + _PRINTF
    + r"""
    | %% | %\d+   | %\w+%                                             # Qt and Windows
    | \{\{[^{}]{0,80}\}\} | \{%[^{}]{1,80}%\}                         # templates
    | [$%\#]?\{[\w.\[\]]*(?:[!:,](?:[^{}]|\{\w*\}){1,40})?\}          # Python and ICU
    | \$\{[^{}]{1,80}\} | \$\([\w\ .-]{1,40}\) | \$t\([\w.:]+\) | \$[A-Za-z_][A-Za-z0-9_]*  # shells
    | && | (?<![^\ (]):[a-z_]{2,} | <[\d:.]+>
    | \[X\d+X\] | \{\\[^{}]{1,200}\}                                  # Weblate, and the styles of subtitles
    | &(?:[a-z]+|\#\d+|\#x[0-9a-fA-F]+|t[A-Z0-9]+); | \x1b\[[\d;]*m | [\x00-\x08\ue000-\ue007]
    """
)
_ASCII_WORD = "[A-Za-z0-9_]"
_NAME = rf"""(?:[a-z][a-z0-9+]{{1,15}}://|www\.|mailto:)[!#-&(-;=?-~]*[A-Za-z0-9/=_#%~-]
    | [A-Za-z0-9_.+-]{{1,64}}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+
    | (?<![\w-])(?:--[A-Za-z](?:[A-Za-z0-9_-]*[A-Za-z0-9])?(?:=[a-z0-9][\w-]*)?|-[A-Za-z?][a-z]?(?![\w-]))
    | (?<![\w/<])(?:~|\.{{1,2}})?(?:/[A-Za-z_.*](?:[A-Za-z0-9_.*-]*[A-Za-z0-9_*])?)+/?(?!\p{{Ll}})
    | (?<!\w)[A-Za-z]:(?:\\[\w.()-]+(?:[ ][\w.()-]+){{0,3}}(?=\\))+\\(?:[\w.-]*\w)?  # its folders may have spaces
    | (?<![^\ (])\*?\.[a-z][a-z0-9]+  # .env
    | (?:(?<!\w)[A-Za-z]:|\\)?(?:\\[A-Za-z0-9_](?:[A-Za-z0-9_.-]*[A-Za-z0-9_+])?)+
    | `[^`'\s][^`]{{0,80}}`
    | (?<!{_ASCII_WORD})(?:
        (?:[A-Za-z0-9_-]{{1,40}}/){{0,9}}[A-Za-z*_][A-Za-z0-9_-]{{1,60}}(?:\.[a-z][a-z0-9_]+)+(?!\p{{Ll}})  # base.conf
      | 0x[0-9A-Fa-f]+ | \d+(?:\.\d+)?[eE][-+]?\d+ | [A-Za-z_]\w*\(\) | [a-z]{{2,}}(?:[A-Z][a-z]+)+
      | _*[A-Za-z][A-Za-z0-9]*(?:_+[A-Za-z0-9]+)+_*  # max_size
      | [A-Za-z]+\d{_ASCII_WORD}* | \d+[A-Z][A-Z0-9]*(?![a-z])  # UTF8, 3D
      | [A-Z]+(?:-[A-Z]+)*-\d+(?:-[A-Z0-9]+)*  # SHA-256
    )"""
_DIGITS = (
    r"(?:(?<![^ (])[-−+])?(?:\d{1,3}(?:[ ]\d{3})+(?!\d)(?:[.,]\d+)?|(?:(?<![^ (])\.)?\d+(?:[.,:/٫٬]\d+|-\d+-\d+)*)"
)
_CODE = regex.compile(
    rf"""(?P<closing></[A-Za-z0-9][\w:-]*\s*> | \[/[a-z]+\] | \]\([^()\s]+\) | (?<=[^\s*])\*\*(?![\w*]))
    | (?P<tag><(?:[A-Za-z][\w:.-]*|\d+)(?:\s[^<>]*=[^<>]*|\s)?/?> | <(?:v|lang)[ .][^<>]*>)
    | (?P<opening>\[(?P<bb>[a-z]+)(?:=[^\[\]]*)?\](?=.*\[/(?P=bb)\]) | \[(?=[^\[\]]*\]\([^()\s]+\))
        | (?<![\w*])\*\*(?=[^\s*].*\*\*))
    | (?P<money>\p{{Sc}}{_DIGITS}|{_DIGITS}[ ]?[\p{{Sc}}%％](?![\w{{(%]))
    | (?P<value>{_PLACEHOLDER}) | (?P<name>{_NAME}) | (?P<number>{_DIGITS})""",
    regex.VERBOSE,
)
_MAY_HOLD_CODE = re.compile(
    r"[\d%{$&<@/\\`_\x00-\x08\x1b\ue000-\ue007\[*]|[a-z][A-Z]|\(\)|:[a-z]|\.[a-z]|(?<!\w)-[-\w?]"
)
_RESERVED = re.compile(r"[\x00-\x08\ue000-\ue007]")  # they have other meanings within the search
_VOID_TAGS = re.compile(r"<(br|hr|img|input|wbr)\b|.*/>$", re.IGNORECASE)
_JOINERS = frozenset(["", "/", ".", ",", ":", "-", "_", "=", "|"])
_ORDERED = re.compile(r"%(?![%(]|\d+\$|L?\d+(?![\w.])|\w+%|\{)|\{(?:[!:][^{}]*)?\}")  # filled in by their order
_POSITION = re.compile(r"(?<=%)(\d+)\$")
# The letter that a menu underlines, as in _Open, Pr_int or &File.
_ACCESS_KEY = re.compile(
    r"(?:(?<![^\s'(])[_&]|(?<=\b[A-Z])_(?=[a-z])|(?<=\b[A-Z][a-z])_(?=[a-z])|(?<=\b[A-Z][a-z]{2})_(?=[a-z]))(?=[^\W\d_](?!\w*;))"
)


class Code(NamedTuple):
    marker: str
    text: str
    start: int
    end: int

    @property
    def key(self) -> str:
        """What stays the same when a translator writes it another way, as with 2.5 and 2,5."""
        if self.marker not in NUMERIC:
            return _POSITION.sub("", self.text)
        signs = "".join(sign for sign in self.text if unicodedata.category(sign) == "Sc" or sign == "%")
        return signs + "".join(str(unicodedata.digit(digit)) for digit in self.text if digit.isdigit())


class Masked(NamedTuple):
    form: str  # with a marker in place of each code
    codes: list[Code]
    access_key: str = ""  # its sign and its letter

    def in_order(self, target: str) -> list[int] | None:
        """Which code each marker of a translation stands for, if those of a kind keep their order."""
        markers = MARKER.findall(target)
        if sorted(markers) != sorted(code.marker for code in self.codes):
            return None
        waiting: defaultdict[str, deque[int]] = defaultdict(deque)
        for number, code in enumerate(self.codes):
            waiting[code.marker].append(number)
        return [waiting[marker].popleft() for marker in markers]


def codes_in(form: str, *, joined: bool = True) -> list[Code]:
    """Placeholders that only a sign parts, as in %X/%X, are one code.

    >>> [code.text for code in codes_in("In 1959, use -d/--dbname with <b>%(name)s</b> for $1,250.")]
    ['1959', '-d/--dbname', '<b>', '%(name)s', '</b>', '$1,250']
    """
    codes: list[Code] = []
    for match in _CODE.finditer(form) if _MAY_HOLD_CODE.search(form) else ():
        code = Code(_marker(match, form), match[0], *match.span())
        if (
            joined
            and codes
            and {codes[-1].marker, code.marker} <= {VALUE, NAME}
            and form[codes[-1].end : code.start] in _JOINERS
        ):
            first = codes.pop()
            code = Code(min(first.marker, code.marker), form[first.start : code.end], first.start, code.end)
        codes.append(code)
    return codes


def _marker(match: regex.Match[str], form: str) -> str:
    text = match[0]
    if match.lastgroup == "tag":
        name = re.split(r"[\s>.]", text[1:])[0]
        return OPENING if f"</{name}" in form and not _VOID_TAGS.match(text) else VALUE
    if match.lastgroup == "number":
        return (
            ONE
            if text in "1１١"
            else YEAR
            if len(text) == 4 and text.isdecimal() and 1000 < int(text) < 2200
            else NUMBER
        )
    return {"opening": OPENING, "closing": CLOSING, "money": MONEY, "value": VALUE, "name": NAME}[match.lastgroup or ""]


def masked(form: str) -> Masked:
    access_key = ""
    if ("_" in form or "&" in form) and (match := _ACCESS_KEY.search(form)) and form.count(match[0]) == 1:
        is_in_code = any(code.start < match.start() < code.end and code.marker != NAME for code in codes_in(form))
        if len(form) < 100 and not is_in_code and not re.search(r"\w\.\w|/", form):
            access_key, form = form[match.start() : match.end() + 1], form.replace(match[0], "")
    codes = codes_in(form)
    return Masked(_with_markers(form, codes), codes, access_key)


def _with_markers(form: str, codes: Sequence[Code]) -> str:
    for code in reversed(codes):
        form = form[: code.start] + code.marker + form[code.end :]
    return form


def masked_pair(source: str, target: str) -> tuple[Masked, Masked, list[int]]:
    """Both sides, and which of the source's codes each of the target's is. A code of the target alone stays text."""
    left = masked(source)
    if left.access_key and target.count(left.access_key[0]) == 1:
        target = re.sub(r" ?\([_&]\w\)|" + left.access_key[0], "", target)
    if not left.codes:
        return left, Masked(_RESERVED.sub("", target) or "?", []), []
    waiting: defaultdict[str, deque[int]] = defaultdict(deque)
    for number, code in enumerate(left.codes):
        waiting[code.key].append(number)
    ordered = [number for number, code in enumerate(left.codes) if _ORDERED.search(code.text)]
    shared, order = [], []
    for code in codes_in(target := _RESERVED.sub("", target) or "?"):
        if numbers := waiting.get(code.key):
            stated = [
                ordered[n]
                for place in _POSITION.findall(code.text)[:1]
                if 0 <= (n := int(place[:4]) - 1) < len(ordered)
            ]
            number = next((each for each in stated if each in numbers), numbers[0])
            numbers.remove(number)
            shared.append(code._replace(marker=left.codes[number].marker))
            order.append(number)
    return left, Masked(_with_markers(target, shared), shared), order


def is_valid_order(codes: Sequence[Code], order: Sequence[int]) -> bool:
    """Placeholders that are filled in by their order must keep it, and tags must nest as they did."""
    ordered = [number for number in order if codes[number].marker == VALUE and _ORDERED.search(codes[number].text)]
    return ordered == sorted(ordered) and _nesting(codes, order) == _nesting(codes, range(len(codes)))


def _nesting(codes: Sequence[Code], order: Sequence[int]) -> set[tuple[int, ...]]:
    """For each code, the tags that are open around it."""
    open_tags: list[int] = []
    found = set()
    for number in order:
        found.add((number, *open_tags))
        if codes[number].marker == OPENING:
            open_tags.append(number)
        elif codes[number].marker == CLOSING and open_tags:
            open_tags.pop()
    return found


def placeholders_of(text: str) -> Counter[str]:
    """Those that a program fills in, whatever positions they are given."""
    matches = _CODE.finditer(text) if _MAY_HOLD_CODE.search(text) else ()
    return Counter(
        _POSITION.sub("", match[0]) for match in matches if match.lastgroup == "value" and match[0][0] in "%{$"
    )
