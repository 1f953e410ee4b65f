"""Filters: egrep-style patterns, run by RE2 so that none can take long."""

import re
from typing import Any

import numpy as np
import re2

from paradigmata.analogy.symbols import END
from paradigmata.analogy.text import matching_form
from paradigmata.arrays import Ints
from paradigmata.errors import InputError, LimitError

MAX_PATTERN = 1000

# RE2 reads these as ASCII only, or not at all.
_WORD = r"\pL\pM\pN_"
_WORD_START, _WORD_END = f"(?:^|[^{_WORD}])", f"(?:$|[^{_WORD}])"
_OUTSIDE_BRACKETS = {r"\w": f"[{_WORD}]", r"\W": f"[^{_WORD}]", r"\<": _WORD_START, r"\>": _WORD_END}
_INSIDE_BRACKETS = {
    r"\w": _WORD,
    "[:alpha:]": r"\pL\pM",
    "[:alnum:]": r"\pL\pM\pN",
    "[:upper:]": r"\p{Lu}",
    "[:lower:]": r"\p{Ll}",
    "[:punct:]": r"\pP\pS",
}
_ESCAPE = r"\\[pPx]\{.*?\}|\\[pP].|\\."
_PIECE = re.compile(rf"{_ESCAPE}|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*\]|.", re.DOTALL)


def pattern_for(text: str) -> str:
    """The pattern that finds this text as it is typed."""
    return re.sub(r"[\\^$.|?*+()\[\]{}]", r"\\\g<0>", text)


def matching_lines(pattern: str, lines: bytes) -> Ints:
    """The numbers of the lines that hold a match. Each line is UTF-8, and a line feed ends it."""
    compiled = _compile(pattern)
    matched_ends = []
    position = 0
    while position < len(lines):
        match = compiled.search(lines, position, len(lines) - 1)
        if not match:
            break
        end = lines.index(END, match.end())
        matched_ends.append(end)
        position = end + 1
    line_ends = np.flatnonzero(np.frombuffer(lines, np.uint8) == END)
    return np.searchsorted(line_ends, matched_ends)


def _compile(pattern: str) -> Any:
    if len(pattern) > MAX_PATTERN:
        raise LimitError(f"The filter has {len(pattern):,} characters, and the limit is {MAX_PATTERN:,}.")
    normal = matching_form(f"({pattern})")[1:-1]  # a space at either end of a pattern counts
    options = re2.Options()
    options.log_errors = False
    options.never_nl = True
    options.never_capture = True
    literal = re.sub(_ESCAPE, "", normal)
    options.case_sensitive = literal != literal.lower() or any(name in normal for name in ("upper:]", "lower:]"))
    try:
        re2.compile(normal.encode(errors="replace"), options)  # so that a message quotes what the user wrote
        return re2.compile(f"(?m){_for_any_script(normal)}".encode(errors="replace"), options)
    except re2.error as error:
        reason = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error.args[0]
        raise InputError(
            f"The filter “{pattern}” is not a valid pattern ({reason}). "
            "To look for a sign such as ( or ?, put a backslash before it."
        ) from None


def _for_any_script(pattern: str) -> str:
    pieces = _PIECE.findall(pattern)
    rewritten = []
    for before, piece, after in zip(["(", *pieces], pieces, [*pieces[1:], ")"], strict=False):
        if piece == r"\b" and (before in "(|" or after in ")|"):
            rewritten.append(_WORD_START if before in "(|" else _WORD_END)
        elif piece.startswith("["):
            rewritten.append(re.sub(r"\[:\w+:\]|\\.", lambda name: _INSIDE_BRACKETS.get(name[0], name[0]), piece))
        else:
            rewritten.append(_OUTSIDE_BRACKETS.get(piece, piece))
    return "".join(rewritten)
