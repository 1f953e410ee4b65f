"""Language tags, from what people call languages. Names are matched exactly, never by likeness."""

import re
from collections.abc import Collection
from functools import cache, lru_cache
from string import ascii_lowercase

import langcodes
lazy from langcodes.data_dicts import MACROLANGUAGES
lazy from language_data.names import get_trie_value, load_trie, normalize_name
lazy from language_data.util import data_filename

from paradigmata.errors import InputError, NotFoundError

UNKNOWN = "und"

_NEWER_CODES = frozendict(tok="Toki Pona", isv="Interslavic")  # ISO 639-3 has them, and langcodes does not yet
_TAG = re.compile(r"[A-Za-z]{1,3}([-_][A-Za-z0-9]{1,8})*")
_POSIX_LOCALE = re.compile(
    r"([a-z]{2,3}(?:[-_][A-Za-z]{2})?)(?:\.(?i:utf|iso|koi|euc|cp)[\w-]+)?(?:@(\w{1,20}))?", re.ASCII
)
_MODIFIERS = frozendict(latin="Latn", cyrillic="Cyrl", devanagari="Deva", arabic="Arab", shaw="Shaw", euro="")
_SCRIPTS = frozendict(
    simplified="Hans", traditional="Hant", romanised="Latn", romanized="Latn", pinyin="Latn", romaji="Latn"
)
# Chinese is told apart by its script, which these regions only imply.
_CHINESE = frozendict({"zh-CN": "zh", "zh-Hans": "zh", "zh-Hans-CN": "zh", "zh-TW": "zh-Hant", "zh-Hant-TW": "zh-Hant"})


@lru_cache(maxsize=4096)
def tag_for(name: str) -> str | None:
    """The BCP 47 tag for a tag, a locale or a language's name.

    >>> [tag_for(name) for name in ("eng", "EN_us", "sr@latin", "French (Canada)", "Deutsch", "Person")]
    ['en', 'en-US', 'sr-Latn', 'fr-CA', 'de', None]
    """
    name = name.strip()
    if not 2 <= len(name) <= 60:
        return None
    # Mon and Ga are languages' names, and mon and ga are the codes of two others.
    is_name_first = name.istitle() and len(name) == 3
    tag = (is_name_first and _look_up(name, "en", "language")) or tag_for_code(name) or _tag_for_name(name)
    return _standard(tag) if tag else None


def tag_for_code(code: str) -> str | None:
    """As `tag_for`, but for tags and locales alone."""
    code = re.sub(r"-r(?=[A-Z]{2}$)", "-", code)  # Android writes pt-rBR
    if code.lower().startswith("x-"):
        return code.lower() if re.fullmatch(r"[xX](-[A-Za-z0-9]{1,8})+", code) else None
    if locale := _POSIX_LOCALE.fullmatch(code):
        code = _with_modifier(*locale.groups(""))
    if not _TAG.fullmatch(code):
        return None
    return _standard(code) if code in _NEWER_CODES or langcodes.tag_is_valid(code) else None


def _with_modifier(locale: str, modifier: str) -> str:
    language, *region = re.split("[-_]", locale)
    if not modifier or modifier.lower() in _MODIFIERS or modifier in _MODIFIERS.values():
        return "-".join(filter(None, [language, _MODIFIERS.get(modifier.lower(), modifier), *region]))
    as_variant = f"{locale}-{modifier}"  # such as ca@valencia
    if len(modifier) > 4 and langcodes.tag_is_valid(as_variant):
        return as_variant
    return "-".join([locale, "x", *re.findall("[A-Za-z0-9]{1,8}", modifier)])


def _standard(tag: str) -> str:
    standard = langcodes.standardize_tag(tag, macro=True)
    return _CHINESE.get(standard, standard)


def _tag_for_name(name: str) -> str | None:
    """A name may be followed by a region, a script or another name of the same language, but by nothing else."""
    if whole := _language_named(name):
        return whole
    first, *qualifiers = [part.strip() for part in re.split(r"[/(),\[\]]|\s[-–]\s", name) if part.strip()] or [""]
    tag = _language_named(first) or (tag_for_code(first) if first.islower() else None)
    for qualifier in qualifiers:
        tag = tag and _qualified(_standard(tag), qualifier)
    return tag if qualifiers else None


def _qualified(tag: str, qualifier: str) -> str | None:
    language = langcodes.get(tag)
    other = _language_named(qualifier) or tag_for_code(qualifier)
    is_region_code = len(qualifier) == 2 and qualifier.isupper() and langcodes.tag_is_valid(f"en-{qualifier}")
    if other and not is_region_code:
        own = _standard(other).split("-")[0]
        if language.language in (own, MACROLANGUAGES.get(own)):
            return max(other, tag, key=len)
    if region := qualifier if is_region_code else _look_up(qualifier, "und", "territory"):
        return language.update_dict({"territory": region}).to_tag()
    if script := _SCRIPTS.get(qualifier.lower()) or _look_up(qualifier, "en", "script"):
        return language.update_dict({"script": script}).to_tag()
    return None


def _language_named(name: str) -> str | None:
    if len(name) < 3:
        return None
    newer = next((code for code, known in _NEWER_CODES.items() if known.lower() == name.lower()), None)
    if english := newer or _look_up(name, "en", "language"):
        return english
    # Among the names that all languages give to all others, many short words turn up by chance.
    foreign = _look_up(name, "und", "language") if len(name) > 3 or not name.isascii() else None
    return foreign if foreign and has_speakers(foreign) else None


def _look_up(name: str, in_language: str, kind: str) -> str | None:
    """`langcodes.find` would also take a name that only begins alike."""
    names, key = load_trie(data_filename(f"trie/{in_language}/name_to_{kind}.marisa")), normalize_name(name)
    return str(get_trie_value(names, key)) if key in names else None


def is_major(tag: str | None) -> bool:
    """Whether its language has a code of two letters. Most words of three letters are some language's code."""
    return tag is not None and len(tag.split("-")[0]) == 2


def has_speakers(code: str) -> bool:
    """Whether it is major or the CLDR counts any, as it does for some hundreds of languages."""
    return is_major(code) or langcodes.get(code).speaking_population() > 0


@cache
def common_tags() -> list[str]:
    """The languages that have a code of two letters, and the variants that are most often translated into."""
    codes = [first + second for first in ascii_lowercase for second in ascii_lowercase]
    variants = ["en-GB", "es-419", "es-MX", "fr-CA", "nl-BE", "pt-BR", "pt-PT", "sr-Latn", "zh-Hans", "zh-Hant"]
    return [*(code for code in codes if tag_for_code(code) == code), "ast", "ckb", "fil", "kab", "yue", *variants]


def require_tag(name: str) -> str:
    if tag := tag_for(name):
        return tag
    raise InputError(
        f"“{name}” is not a language. Give a tag such as en or pt-BR, or a name such as French. For a language that "
        "has no tag, or a column that is no language, make up x- and at most 8 letters, such as x-past."
    )


@lru_cache(maxsize=4096)
def without_region(tag: str) -> str:
    """The tag less its region, but with a script that the region implied: zh-HK gives zh-Hant."""
    language = langcodes.get(tag)
    if not language.territory:
        return tag
    usual, script = (langcodes.get(each).maximize().script for each in (language.language or UNKNOWN, tag))
    return language.update_dict({"territory": None, "script": None if script == usual else script}).to_tag()


def is_variant_of(tag: str, broader: str) -> bool:
    """Whether it says all that `broader` does, and more.

    >>> is_variant_of("pt-BR", "pt"), is_variant_of("pt-BR", "pt-PT"), is_variant_of("zh-HK", "zh-Hant")
    (True, False, True)
    """
    own, other = tag.split("-"), broader.split("-")
    return tag != broader and own[0] == other[0] and set(other) <= {*own, *without_region(tag).split("-")}


def find_language(name: str, available: Collection[str], owner: str) -> str:
    """The one of the available tags that a user means. `pt` finds the only Portuguese, but pt-BR never finds pt-PT."""
    if name in available:
        return name
    matches: list[str] = []
    if tag := tag_for(name):
        matches = (
            [each for each in available if tag_for_code(each) == tag]
            or [each for each in available if is_variant_of(each, tag)]
            or [each for each in available if is_variant_of(tag, each)]
        )
    if len(matches) == 1:
        return matches[0]
    if tag and list(available) == [UNKNOWN]:
        return UNKNOWN
    if matches:
        raise InputError(f"In {owner}, “{name}” could be {' or '.join(matches)}. Give one of those.")
    raise NotFoundError(f"There is no language “{name}” in {owner}. It has {', '.join(available)}.")


@lru_cache(maxsize=4096)
def language_name(tag: str) -> str:
    if tag == UNKNOWN:
        return "Unnamed language"
    if tag.startswith("x-") or tag in _NEWER_CODES:
        return _NEWER_CODES.get(tag, tag.removeprefix("x-"))
    return langcodes.get(tag).display_name() + "".join(f" ({label})" for label in tag.split("-x-")[1:])
