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
        if token.i in given:
            lemma, part = given[token.i]
            senses = wordnet.senses(lemma, part)
        elif _is_node(token):
            part = PARTS.get(token.pos_, "")
            lemma = _lemma_of(token, part, wordnet)
            senses = wordnet.senses(lemma, part)
            # Where nothing has been counted, the word may as well be short for a compound.
            if part == "n" and senses and not any(sense.uses for sense in senses):
                senses += [sense._replace(rank=len(senses) + 1, uses=0) for sense in wordnet.shortened_from(lemma)[:3]]
        else:
            continue
        attributes = list(dict.fromkeys(_attributes(token)))
        found.append(Word(token, lemma, part, senses, attributes))
    return found


def _is_node(token: Token) -> bool:
    if token.dep_ == "neg" or token.is_space:
        return False
    if token.pos_ == "AUX":
        return token.dep_ not in ("aux", "auxpass")
    return token.pos_ in PARTS or token.pos_ in ("PRON", "NUM")


def _lemma_of(token: Token, part: str, wordnet: WordNet) -> str:
    """The first that WordNet has of a phrasal verb, the parser's lemma and its own; or else the token's text."""
    lemma: str = token.lemma_.lower()
    if not part:
        return lemma
    phrasal = [f"{lemma}_{child.lower_}" for child in token.children if child.dep_ == "prt"]
    for form in [*phrasal, lemma, *wordnet.lemmas(token.text, part)]:
        if wordnet.senses(form, part):
            return form
    return str(token.text)


def _attributes(token: Token) -> Iterator[str]:
    if token.dep_ == "ROOT":
        yield "entry"
        if token.sent.text.rstrip().endswith("?"):
            yield "interrogative"
    helpers = [child for child in token.children if child.dep_ in ("det", "neg", "aux", "auxpass")]
    yield from (_ATTRIBUTES[child.lower_] for child in helpers if child.lower_ in _ATTRIBUTES)
    if token.tag_ in ("NNS", "NNPS"):
        yield "pl"
    if any(each.tag_ == "VBD" for each in (token, *helpers)):
        yield "past"
    if token.tag_ == "VBG" and any(child.lemma_ == "be" for child in helpers):
        yield "progress"


def arcs_of(words: list[Word]) -> list[Arc]:
    places = {word.token.i: place for place, word in enumerate(words)}
    arcs = []
    for place, word in enumerate(words):
        token = word.token
        head = next((ancestor for ancestor in token.ancestors if ancestor.i in places), None)
        if head is None:
            continue
        if token.dep_ in ("pobj", "pcomp") and token.head.dep_ != "agent":
            sites = dict.fromkeys([head, *_other_sites(token.head, places)])
            arcs += [Arc(places[site.i], place, "", token.head.lower_, site == head) for site in sites]
        else:
            is_described = token.dep_ == "nsubj" and head.lemma_ == "be"
            relation = "aoj" if is_described else _relation_for(token.dep_, _BY_DEPENDENCY) or "mod"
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
        if category in (ARTIFACT, BODY):
            return "ins"
        return "ptn" if category in (PERSON, ANIMAL, None) else "man"
    named = _relation_for(preposition, _BY_PREPOSITION)
    if head_part == "n":
        return "plc" if named == "plc" else "mod"
    return named or "man"


def _relation_for(name: str, relations: dict[str, str]) -> str:
    return next((relation for relation, listed in relations.items() if name in listed.split()), "")
