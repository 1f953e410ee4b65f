"""Any text in LaTeX: its signs escaped, and each script in a font that has it and in its own direction."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby

import regex

from paradigmata.formats.contents import IMPOSSIBLE_MARK
lazy from paradigmata.paradigm.titles import is_right_to_left

LONGEST_STRETCH = 24  # letters that a line may not be broken within

_NAMED_SIGNS = {
    "\\": "backslash",
    "~": "asciitilde",
    "^": "asciicircum",
    "<": "less",
    ">": "greater",
    "|": "bar",
    IMPOSSIBLE_MARK: "bullet",
}
_BREAK = "\u200b"
_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_{}"}
    | {sign: f"\\text{name}{{}}" for sign, name in _NAMED_SIGNS.items()}
    | {chr(control): " " for control in [*range(32), *range(0x7F, 0xA0), *range(0x2000, 0x2009), 0x2028, 0x2029]}
    | dict.fromkeys("\u200e\u200f\u2060\ufeff\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069", "")
    | {"\u00a0": "~", "\u202f": r"\,", "\u2009": r"\,", "\u200a": r"\,", "\u00ad": r"\-", _BREAK: r"\allowbreak{}"}
    | {"→": r"$\rightarrow$", "←": r"$\leftarrow$", "−": "$-$", "∅": r"$\emptyset$"}
)
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
_OF_THE_MAIN_FONT = ("Latin", "Greek", "Cyrillic", "Modifier", "Feminine", "Masculine", "Micro")
_EAST_ASIAN = regex.compile(r"[\p{Han}\p{Hangul}\u3000-\u30ff\uff00-\uffef]")
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
# A line may break after four letters of a script with no spaces, or after a long stretch of any; but not before a mark.
_STRETCHES = [
    regex.compile(rf"(?:(?=[{letters}])\X){{{length}}}(?=\p{{L}}|\d)")
    for letters, length in ((_UNSPACED + "、。ー", 4), (rf"^\s{_BREAK}", LONGEST_STRETCH))
]
_MAIN_FONTS = ("Noto Serif", "FreeSerif", "Times New Roman", "DejaVu Serif")
_OTHER_FONTS = frozendict(
    Arabic=("Noto Naskh Arabic", "Amiri", "Geeza Pro", "Arial"),
    Hebrew=("Noto Serif Hebrew", "Times New Roman"),
    JP=("Noto Serif CJK JP", "Noto Sans CJK JP", "HaranoAjiMincho-Regular.otf", "Hiragino Mincho ProN", "Yu Mincho"),
    SC=("Noto Serif CJK SC", "Noto Sans CJK SC", "FandolSong-Regular.otf", "Songti SC", "SimSun"),
    KR=("Noto Serif CJK KR", "Noto Sans CJK KR", "UnBatang", "AppleMyungjo", "Batang"),
)


def _with_breaks(text: str) -> str:
    for stretch in _STRETCHES:
        text = stretch.sub(r"\g<0>" + _BREAK, text)
    return text


def unbreakable_parts(text: str) -> list[str]:
    return regex.split(f"[ {_BREAK}]", _with_breaks(text))


class Typesetter:
    """It notes each script that it meets, so that the preamble can choose fonts for just those."""

    def __init__(self, languages: Iterable[str]) -> None:
        codes = {tag.partition("-")[0] for tag in languages}
        self._east_asian = "KR" if "ko" in codes else "SC" if codes & {"zh", "cmn", "yue", "wuu", "lzh"} else "JP"
        self._scripts: set[str] = set()

    def paragraph(self, text: str) -> str:
        text = _with_breaks(text)
        if not is_right_to_left(text):
            return "".join(self._runs(text, is_leftward=False))
        return r"\leftward{" + "".join(self._runs(text, is_leftward=True)) + "}"

    def _runs(self, text: str, *, is_leftward: bool) -> Iterator[str]:
        for (script, runs_left), letters in groupby(self._with_scripts(text, is_leftward), lambda each: each[1:]):
            run = "".join(letter for letter, _, _ in letters)
            written = (run.translate(_MIRRORED) if runs_left and not script else run).translate(_ESCAPES)
            if script:
                self._scripts.add(script)
                written = rf"{{\in{script} {written}}}"
            yield written if runs_left == is_leftward else rf"\{'rtl' if runs_left else 'ltr'}{{{written}}}"

    def _with_scripts(self, text: str, is_leftward: bool) -> Iterator[tuple[str, str, bool]]:
        """Each letter, with its script and whether it runs leftwards. A sign between like letters goes with them."""
        pieces = regex.findall(r"\d+(?:[.,:]\d+)*%?|\X", text)
        kinds = [self._kind(piece[0], is_leftward) for piece in pieces]
        for place, piece in enumerate(pieces):
            script, runs_left = kinds[place]
            if 0 < place < len(pieces) - 1 and not piece[0].isalnum() and kinds[place - 1] == kinds[place + 1]:
                script, runs_left = kinds[place - 1] if piece in (" ", _BREAK) else (script, kinds[place - 1][1])
            yield piece, script, runs_left

    def _kind(self, character: str, is_leftward: bool) -> tuple[str, bool]:
        direction = unicodedata.bidirectional(character)
        runs_left = direction in ("R", "AL") or (is_leftward and direction not in ("L", "EN", "AN"))
        if _EAST_ASIAN.match(character):
            return self._east_asian, runs_left
        script = regex.sub("[^A-Za-z]", "", unicodedata.name(character, "").split(" ")[0].split("-")[0]).title()
        is_own = character > "\u052f" and (character.isalnum() or character < "\u1d00")
        return script * (is_own and script not in _OF_THE_MAIN_FONT and not "\u1d00" <= character < "\u2c00"), runs_left

    def preamble(self) -> Iterator[str]:
        """The first of each list of fonts that is installed is used."""
        yield from _ENGINES.splitlines()
        yield "  " + _first_installed(_MAIN_FONTS, r"\setmainfont{%s}")
        for script in sorted(self._scripts):
            fonts = _OTHER_FONTS.get(script, (f"Noto Serif {script}", f"Noto Sans {script}", "FreeSerif"))
            shaping = "" if script.isupper() else f"Script={script},Renderer=HarfBuzz,"
            choose = rf"\newfontfamily\in{script}{{%s}}[{shaping}AutoFakeSlant]"
            missing = rf"\errmessage{{Install the font {fonts[0]}, or name another here}}"
            yield "  " + _first_installed(fonts, choose, missing)
        yield r"\fi"


def _first_installed(fonts: tuple[str, ...], choose: str, otherwise: str = "") -> str:
    return "".join(rf"\IfFontExistsTF{{{font}}}{{{choose % font}}}{{" for font in fonts) + otherwise + "}" * len(fonts)


_ENGINES = r"""\usepackage{iftex}
\ifXeTeX
  \TeXXeTstate=1
  \def\rtl#1{\leavevmode\beginR#1\endR}\def\ltr#1{\leavevmode\beginL#1\endL}
  \def\leftward#1{{\raggedleft\rtl{#1}\par}}
\else\ifLuaTeX
  \def\rtl#1{{\leavevmode\textdir TRT#1}}\def\ltr#1{{\leavevmode\textdir TLT#1}}
  \def\leftward#1{{\raggedleft\rtl{#1}\par}}
\fi\fi
\ifPDFTeX
  \usepackage[T1]{fontenc}
\else
  \usepackage{fontspec}
  \defaultfontfeatures[\rmfamily]{}% quotes and hyphens stay as they were typed
  \tracinglostchars=2"""
