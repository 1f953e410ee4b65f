"""From a dependency parse to the words and candidate relations of a fuzzy UNL graph."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from paradigmata.meaning.wordnet import Sense, WordNet

Token = Any  # spaCy's

PARTS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_BY_DEPENDENCY = {
    "agt": "nsubj csubj pobj",
    "obj": "nsubjpass dobj xcomp ccomp attr acomp",
    "gol": "dative oprd",
    "qua": "nummod",
    "pos": "poss",
    "man": "advmod",
    "tim": "npadvmod",
    "and": "conj",
    "cnt": "appos",
    "coo": "advcl",
}
_BY_PREPOSITION = {
    "plc": "in on at near under over beside behind inside outside above below among between around",
    "gol": "to into onto toward towards",
    "src": "from out off",
    "via": "through via across along",
    "ben": "for",
    "dur": "during",
    "tmt": "until till",
    "tmf": "since",
    "tim": "before after",
    "rsn": "because due",
    "bas": "than like as",
    "obj": "about of",
    "met": "by",
    "opl": "against",
}
_ATTRIBUTES = {
    "the": "def",
    "a": "indef",
    "an": "indef",
    "not": "not",
    "n't": "not",
    "will": "future",
    "'ll": "future",
    "can": "ability",
    "must": "obligation",
    "should": "should",
    "may": "possibility",
}
# Lexicographer files.
ARTIFACT, BODY, PERSON, ANIMAL, TIME = 6, 8, 18, 5, 28


class Word(NamedTuple):
    token: Token
    lemma: str
    part: str
    senses: list[Sense]
    attributes: list[str]


class Arc(NamedTuple):
    head: int  # places among the words
    dependant: int
    relation: str  # empty for a prepositional phrase, whose relation depends on the senses that are chosen
    preposition: str = ""
    is_parsed: bool = True  # whether it is the parser's own choice


def words_of(sentence: Any, wordnet: WordNet, given: dict[int, tuple[str, str]]) -> list[Word]:
    """`given` holds the lemma and part of speech of tokens for which they are known."""
    found = []
    for token in sentence:
        lemma, part = given.get(token.i) or (token.lemma_.lower(), PARTS.get(token.pos_, ""))
        is_node = (
            part or token.pos_ in ("PRON", "NUM") or (token.pos_ == "AUX" and token.dep_ not in ("aux", "auxpass"))
        )
        if token.i in given or (is_node and token.dep_ != "neg" and not token.is_space):
            if token.i not in given and part:
                particles = [f"{lemma}_{child.lower_}" for child in token.children if child.dep_ == "prt"]
                forms = (
                    form
                    for form in [*particles, lemma, *wordnet.lemmas(token.text, part)]
                    if wordnet.senses(form, part)
                )
                lemma = next(forms, token.text)
            senses = wordnet.senses(lemma, part)
            # Where nothing has been counted, the word may as well be short for a compound.
            if token.i not in given and part == "n" and senses and not any(sense.uses for sense in senses):
                senses += [sense._replace(rank=len(senses) + 1, uses=0) for sense in wordnet.shortened_from(lemma)[:3]]
            found.append(Word(token, lemma, part, senses, list(dict.fromkeys(_attributes(token)))))
    return found


def _attributes(token: Token) -> Iterator[str]:
    if token.dep_ == "ROOT":
        yield "entry"
        yield from ["interrogative"] * token.sent.text.rstrip().endswith("?")
    helpers = [child for child in token.children if child.dep_ in ("det", "neg", "aux", "auxpass")]
    yield from (_ATTRIBUTES[child.lower_] for child in helpers if child.lower_ in _ATTRIBUTES)
    yield from ["pl"] * (token.tag_ in ("NNS", "NNPS"))
    yield from ["past"] * any(each.tag_ == "VBD" for each in (token, *helpers))
    yield from ["progress"] * (token.tag_ == "VBG" and any(child.lemma_ == "be" for child in helpers))


def arcs_of(words: list[Word]) -> list[Arc]:
    places, arcs = {word.token.i: place for place, word in enumerate(words)}, []
    for place, (token, *_) in enumerate(words):
        head = next((ancestor for ancestor in token.ancestors if ancestor.i in places), None)
        if head is None:
            continue
        if token.dep_ in ("pobj", "pcomp") and token.head.dep_ != "agent":
            sites = dict.fromkeys([head, *_other_sites(token.head, places)])
            arcs += [Arc(places[site.i], place, "", token.head.lower_, site == head) for site in sites]
        else:
            is_described = token.dep_ == "nsubj" and head.lemma_ == "be"
            relation = "aoj" if is_described else _listing(token.dep_, _BY_DEPENDENCY) or "mod"
            arcs.append(Arc(places[head.i], place, relation))
    return arcs


def _other_sites(preposition: Token, places: dict[int, int]) -> Iterator[Token]:
    """The nouns that end just before a preposition, from the innermost out, and the verb above them."""
    if preposition.is_sent_start or preposition.dep_ != "prep":
        return
    before = preposition.nbor(-1)
    for token in (before, *before.ancestors):
        if token.i < preposition.i and token.i in places and token.pos_ in ("NOUN", "PROPN", "NUM", "VERB"):
            yield token
        if token.pos_ in ("VERB", "AUX"):
            return


def relation_of(preposition: str, head_part: str, category: int | None) -> str:
    """The UNL relation of a prepositional phrase, from the kind of thing that its noun means."""
    if category == TIME and preposition in ("in", "on", "at", "for"):
        return "dur" if preposition == "for" else "tim"
    if preposition in ("with", "without") and head_part != "n":
        return "ins" if category in (ARTIFACT, BODY) else "ptn" if category in (PERSON, ANIMAL, None) else "man"
    named = _listing(preposition, _BY_PREPOSITION)
    return (named if named == "plc" else "mod") if head_part == "n" else named or "man"


def _listing(name: str, relations: dict[str, str]) -> str:
    return next((relation for relation, listed in relations.items() if name in listed.split()), "")
