"""Language tags, from what people call languages."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

import langcodes

from paradigmata.errors import InputError, NotFoundError

UNKNOWN = "und"
_ROMANISED = re.compile(r"phonetic|romani[sz]|translit|latin script|pinyin|romaji", re.IGNORECASE)


@lru_cache(maxsize=4096)
def tag_for(name: str) -> str | None:
    """The full BCP 47 tag for a tag, a code or a language's name.

    >>> [tag_for(name) for name in ("eng", "EN_us", "French", "Urdu Phonetic", "Notes")]
    ['en', 'en-US', 'fr', 'ur-Latn', None]
    """
    name = name.strip()
    if not 2 <= len(name) <= 50:
        return None
    if name.isascii() and langcodes.tag_is_valid(name):
        return langcodes.standardize_tag(name, macro=True)
    # In "Kurdish (Sorani)" the brackets name the language; in "English (US)", its region.
    bracketed = re.findall(r"\((.+?)\)", name)
    for part in [*(part for part in bracketed if len(part) > 3), re.split(r"[/(_]", name)[0]]:
        try:
            tag = langcodes.standardize_tag(langcodes.find(part.strip()), macro=True)
        except LookupError:
            continue
        region = re.search(r"\(([A-Z]{2})\)", name)
        script = "Latn" if _ROMANISED.search(name) else "Hant" if "traditional" in name.lower() else None
        stated = langcodes.Language.make(script=script, territory=region and region[1])
        return langcodes.get(tag).update(stated).simplify_script().to_tag()
    return None


def is_major(name: str) -> bool:
    """Whether it names a language that has a two-letter code. Most three-letter words are some language's code."""
    tag = tag_for(name)
    return tag is not None and len(tag.split("-")[0]) == 2


def has_speakers(code: str) -> bool:
    """Whether the CLDR counts any, as it does for some hundreds of languages."""
    return langcodes.get(code).speaking_population() > 0


def require_tag(name: str) -> str:
    if tag := tag_for(name):
        return tag
    raise InputError(
        f"“{name}” is not a language. Give a tag such as en or pt-BR, or a name such as French. "
        "For a column that is no language, make up a tag that starts with x-, such as x-past."
    )


@lru_cache(maxsize=4096)
def without_region(tag: str) -> str:
    """The tag less its region, but with a script that the region implied: zh-TW gives zh-Hant."""
    language = langcodes.get(tag)
    if not language.language or language.language.startswith("x-"):
        return tag
    usual, script = (langcodes.get(each).maximize().script for each in (language.language, tag))
    return language.update_dict({"territory": None, "script": None if script == usual else script}).to_tag()


def distinct_tags(tags: Sequence[str], existing: Collection[str] = ()) -> list[str]:
    """Tags for columns that stand side by side. A region stays only where it tells two languages apart."""
    short = [without_region(tag) for tag in tags]
    chosen = [tag if short.count(base) > 1 or tag in existing else base for tag, base in zip(tags, short, strict=True)]
    repeats = [chosen[:place].count(tag) for place, tag in enumerate(chosen)]
    return [f"{tag}{'' if 'x-' in tag else '-x'}-{n + 1}" if n else tag for tag, n in zip(chosen, repeats, strict=True)]


def find_language(name: str, available: Collection[str], owner: str) -> str:
    """The one of the available tags that a user means."""
    if name in available:
        return name
    matches: list[str] = []
    if tag := tag_for(name):
        for reduce in (str, without_region, lambda each: each.split("-x-")[0].split("-")[0]):
            matches = matches or [each for each in available if reduce(each) == reduce(tag) != "x"]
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
    return (
        tag.removeprefix("x-")
        if tag.startswith("x-")
        else langcodes.get(tag).display_name() + "".join(f" ({label})" for label in tag.split("-x-")[1:])
    )


def languages_in_file_name(name: str, count: int) -> list[str]:
    """The languages that a name such as tatoeba.en-fr.tsv or words.de.txt gives, if it gives `count` of them."""
    for part in reversed(re.split("[./]", name)):
        words = re.split("[-_]", part)
        for group in ([part], words, words[-count:] if count > 1 else []):
            # Alone, "en-ca" may be a language and its region, or two languages.
            plain = all(len(word.split()) == 1 and not re.search("-[a-z]", word) for word in group)
            if len(group) == count and plain and all(is_major(word) and "_" not in word[3:] for word in group):
                return [require_tag(word) for word in group]
    return []
