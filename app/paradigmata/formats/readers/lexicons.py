"""The labelled forms of a file: the words of a treebank or of a glossed text, or the cells of a table."""

import re
from collections.abc import Iterator

from paradigmata.errors import InputError
from paradigmata.formats.paradigm_sheets import ROLES, TITLES
from paradigmata.formats.readers import conllu, delimited, toolbox, unimorph
from paradigmata.formats.sheets import Line, Sheet, TextFile

_NOT_INFLECTED = frozenset(["PUNCT", "SYM", "X", "_"])
_MORPHEMES, _GLOSSES, _CLASSES = ("mb", "m", "mr"), ("ge", "g", "gl", "gn"), ("ps", "p")
_JOINED = re.compile(r"\s*([-=])\s*")  # Toolbox lines affixes up with spaces


def read(file: TextFile) -> Sheet:
    """A table is left as it is here, since spreadsheets come by another way; see `paradigm_sheets`."""
    if conllu.recognises(file):
        roles = ROLES | {1: conllu.language_in_name(file) or ROLES[1]}
        return Sheet(file.name, "CoNLL-U words", lambda: _tokens(file), file.encoding, TITLES[:3], roles)
    if toolbox.recognises(file):
        markers = {marker for _, marker, _ in toolbox.fields_of(file)}
        if markers.isdisjoint(_MORPHEMES) or markers.isdisjoint(_GLOSSES):
            raise InputError(
                f"{file.name} is not glossed. A lexicon needs its morphemes (\\mb) and their glosses (\\ge)."
            )
        return Sheet(file.name, "Toolbox words", lambda: _glossed_words(file), file.encoding, TITLES[:3], ROLES)
    if unimorph.recognises(file):
        return unimorph.read(file)
    return delimited.read(file) if delimited.recognises(file) else delimited.read_csv(file)


def _tokens(file: TextFile) -> Iterator[Line]:
    """The ten fields begin with ID, FORM, LEMMA, UPOS, XPOS and FEATS. Ranges and empty nodes have no plain ID."""
    for number, line in file.numbered_lines():
        cells = line.split("\t")
        if line.strip() and not line.startswith("#") and len(cells) != conllu.FIELDS:
            yield Line(number, [], "a word's line does not have ten fields")
        elif cells[0].isdigit():
            _, form, lemma, word_class, _, features, *_ = cells
            if word_class not in _NOT_INFLECTED and "_" not in (lemma, features) and "Typo=Yes" not in features:
                yield Line(number, [lemma, _cased_as(lemma, form), ";".join([word_class, *features.split("|")])])


def _cased_as(lemma: str, form: str) -> str:
    """A capital that the lemma lacks comes from the start of a sentence."""
    if not lemma.islower():
        return form
    # In Turkish, İ is the capital of i, and I of ı.
    return (lemma[0] + form[1:] if (lemma[0], form[:1]) == ("ı", "I") else form).replace("İ", "i").lower()


def _glossed_words(file: TextFile) -> Iterator[Line]:
    for number, bundle in _bundles(file):
        morphemes, glosses, classes = (
            next((_JOINED.sub(r"\1", bundle[marker]).split() for marker in markers if marker in bundle), [])
            for markers in (_MORPHEMES, _GLOSSES, _CLASSES)
        )
        if not morphemes:
            continue
        if len(morphemes) != len(glosses):
            yield Line(number, [], "its morphemes and its glosses are not as many")
            continue
        # The text has each word as it is said, and the morphemes may have it as it underlies that.
        said = [bare for word in bundle.get("tx", "").split() if (bare := word.strip('.,;:!?"“”«»'))]
        said = said if len(said) == len(morphemes) else [re.sub("[-=]", "", word) for word in morphemes]
        classes = classes if len(classes) == len(morphemes) else [""] * len(morphemes)
        written = next(bundle[marker] for marker in _MORPHEMES if marker in bundle).split()
        affixes = {each.strip("-=") for each in written} - set(written)  # they stand apart, with a hyphen
        words = zip(said, morphemes, glosses, classes, strict=True)
        yield from (_glossed_word(number, *parts, affixes) for parts in words)


def _glossed_word(number: int, form: str, word: str, gloss: str, classes: str, affixes: set[str]) -> Line:
    """The stem is the longest morpheme that is not set apart as an affix, and whose gloss is not grammatical."""
    morphemes, glosses = re.split("[-=]", word), re.split("[-=]", gloss)
    if len(morphemes) != len(glosses):
        return Line(number, [], f"“{word}” and its gloss “{gloss}” have not as many parts")

    def likeness_to_a_stem(place: int) -> tuple[bool, bool, bool, int]:
        own = glosses[place]
        is_lexical = not own.isupper() and not any(map(str.isdigit, own))
        return morphemes[place] not in affixes, is_lexical, own[:1].islower(), len(morphemes[place])

    stem = max(range(len(morphemes)), key=likeness_to_a_stem)
    features = [
        part for place, each in enumerate(glosses) for part in each.split(".") if place != stem or part.isupper()
    ]
    word_class = "".join(re.split("[-=]", classes)[stem : stem + 1]).upper()
    label = ";".join(filter(None, [word_class, *features])) or "bare"
    return Line(number, [morphemes[stem], _cased_as(morphemes[stem], form), label])


def _bundles(file: TextFile) -> Iterator[tuple[int, dict[str, str]]]:
    """Lines that stand one under the other. A marker that comes again starts the next."""
    first, bundle = 0, dict[str, str]()
    for number, marker, text in toolbox.fields_of(file):
        if marker in bundle or marker in ("tx", "ref"):
            yield first, bundle
            bundle = {}
        first = first if bundle else number
        bundle[marker] = text
    yield first, bundle
