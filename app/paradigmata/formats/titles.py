"""What a column's title says about it."""

import re
from functools import lru_cache

from paradigmata.formats.languages import is_major, language_name, tag_for, tag_for_code
from paradigmata.formats.roles import COUNT, CREDIT, FEATURES, IGNORED, LEMMA, NOTES, STATE, UNSETTLED

_WORDS_BY_ROLE = {
    CREDIT: "credit attribution licence license author",
    LEMMA: "lemma",
    FEATURES: "feature feat msd",
    COUNT: "count frequency freq occurrence",
    NOTES: "note",
    STATE: "fuzzy state status",
    # These may hold text, and do not say in which language. The short ones are languages' codes too.
    UNSETTLED: """source target text sentence translation translated phrase word form wordform term segment original
        utterance transcription transcript annotation example meaning front back question answer input output
        lexeme concept equivalent l column col field
        headword vernacular orthography src tgt trg hyp txt orig trans tx ft msgid msgstr from old new
        traduction texte mot sens satz wort übersetzung frase palabra traducción texto
        id no nr to mt ts""",
    IGNORED: """key index idx uuid guid ref reference number num seq row line rank comment remark description
        context location file filename path url link page category cat type class label tag topic domain theme
        section chapter lesson level unit set split dev test tst train val raw all deck speaker participant tier
        consultant user username reviewer translator owner name date day time timestamp year start begin end
        duration tmin tmax created modified updated score rating vote quality priority length len lang language
        locale dialect region pos upos xpos person gender male female sex age case tense mood aspect tone register
        style root stem gloss gls ipa phonetic pronunciation audio image img icon doc def lex syn ant alt var mod
        sum per top log map job mb ge ps nt checked done more some bit even island angle men fin""",
}
_ROLES = {word: role for role, words in _WORDS_BY_ROLE.items() for word in words.split()}
_PHRASES = {"#": IGNORED, "n°": IGNORED, "part of speech": IGNORED, "free translation": UNSETTLED}
_TIME = re.compile(r"(begin time|end time|duration) - ", re.IGNORECASE)  # ELAN adds the unit


@lru_cache(maxsize=4096)
def common_role(title: str) -> str | None:
    """What a title that many tables have usually stands for.

    >>> [common_role(title) for title in ("Source text", "translator_comments", "Notes", "POS", "Warlpiri")]
    ['?', '-', 'notes', '-', None]
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title).lower()
    if spaced in _PHRASES or _TIME.match(title):
        return _PHRASES.get(spaced, IGNORED)
    words = [word for word in re.split(r"[\s_.:()\d]+", spaced) if word]
    roles = [_ROLES.get(word) or (_ROLES.get(word.removesuffix("s")) if len(word) > 3 else None) for word in words]
    if len(words) == 1:
        return roles[0]
    if len(words) != 2 or tag_for(title):
        return None
    for language, other in (words, words[::-1]):
        # "English sentence" is a title, though not exactly a language's name.
        if (
            is_major(tag_for(language))
            and language not in _ROLES
            and (role := _ROLES.get(other) or _ROLES.get(other.removesuffix("s")))
        ):
            return UNSETTLED if role == UNSETTLED or other == "gloss" else IGNORED
    if words[1] in ("id", "no", "nr") or (roles[0] and roles[1] not in (None, UNSETTLED)):
        return IGNORED
    return UNSETTLED if roles[0] == roles[1] == UNSETTLED else None


def language_of(title: str) -> str | None:
    """The language whose tag or name is exactly this title, unless it is a common title too."""
    if common_role(title) or title.endswith((".", "!", "?", "。", "？", "！")):
        return None
    tag = tag_for(title)
    is_short_code = len(title) == 3 and tag == tag_for_code(title)
    # Ben and Oui are words, and IPA is an abbreviation, though all are codes in lower case.
    if is_short_code and not title.islower() and not (title.isupper() and is_major(tag)):
        return tag if tag and language_name(tag) == title else None
    return tag


@lru_cache(maxsize=4096)
def title_for(tag: str) -> str:
    """A title that is read back as this language: its tag, or its name if the tag is a common title."""
    return language_name(tag) if common_role(tag) and tag_for_code(tag) and len(tag) == 2 else tag
