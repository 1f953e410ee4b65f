"""Tatoeba's own list of languages. A name never leads to any language but the one that it names."""

import re
from functools import cache
from pathlib import Path

from paradigmata.errors import InputError
from paradigmata.formats.languages import is_major, tag_for, tag_for_code

_LIST = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()[1:]
NAMES = frozendict(line.partition("\t")[::2] for line in _LIST)  # by code

# Tatoeba files these under one of their varieties, or under a code that BCP 47 does not prefer.
_VARIETIES = frozendict(no="nob", ne="npi", ku="kmr", kok="gom")
# langcodes takes these for other languages' codes, and Tatoeba has those languages too.
_OWN_TAGS = frozendict(cycl="x-cycl", diq="diq", kzj="x-kzj")


def tag_of_code(code: str) -> str | None:
    return _OWN_TAGS.get(code) or tag_for_code(code)


def code_for(language: str) -> str:
    """Tatoeba's code for a language that is given by a code, a tag or a name."""
    name = " ".join(language.split())
    by_name = _codes_by_name().get(name.casefold())
    # Ga and Mon are names, and ga and mon are other languages' codes.
    if by_name and not (name.islower() and len(name) <= 3 and tag_for_code(name)):
        return by_name
    if name.lower() in NAMES:
        return name.lower()
    parts = re.split(r"\s*[,;&+]\s*|\s+and\s+|(?<=^..)[- ](?=[a-z]{2,3}$)|(?<=^...)[- ](?=[a-z]{3}$)", name)
    tags = [tag for part in parts if is_major(tag := tag_for(part))]
    if len(tags) == len(parts) > 1:
        raise InputError(f"“{language}” is several languages. Give each by itself, as in: {' '.join(map(str, tags))}")
    if tag := tag_for(name):
        base = tag.split("-")[0]
        if code := _codes_by_tag().get(tag) or _VARIETIES.get(base) or _codes_by_tag().get(base):
            return code
    alike = [f"{known} ({code})" for code, known in NAMES.items() if name.casefold() in known.casefold().split()]
    hint = f"It has {', '.join(alike[:6])}." if alike else "Give a name or a code from its own list."
    raise InputError(f"Tatoeba has no language “{language}”. {hint}")


@cache
def _codes_by_name() -> dict[str, str]:
    return {name.casefold(): code for code, name in NAMES.items()}


@cache
def _codes_by_tag() -> dict[str | None, str]:
    return {tag_of_code(code): code for code in NAMES}
