"""More lines for a table that is there already: any that fit it, or those like one of its own."""

import numpy as np
from rapidfuzz.distance import Indel, Postfix, Prefix

from paradigmata.analogy.changes import changed_spans
from paradigmata.analogy.text import matching_form
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.paradigm.grown import COLUMNS, ROWS, crossing, fitting_heads, opposite_heads, shared_ends
from paradigmata.scoring.language_model import LanguageModel

SAME_FRAME = 60  # sentences, at most, that are tried because they begin and end as a line's head does
OVERLAP = 0.5  # the least share of their places that two changes have in common, to be alike


def more_heads(
    corpus: IndexedCorpus, language_model: LanguageModel, opposite: list[str], taken: set[str], like: str | None = None
) -> list[str]:
    """New heads for lines that cross the `opposite` ones, best first. Those begin with the seed.

    With `like`, they change the part of the seed which that head changes.
    """
    seed, opposite = opposite[0], opposite[:ROWS]
    heads = opposite_heads(corpus, language_model, seed, opposite[1:]) if len(opposite) > 1 else []
    if like is not None:
        own = _places(seed, like)
        heads = [head for head in [*heads, *_in_same_frame(corpus, seed, like)] if _overlap(own, _places(seed, head))]
    forms = set(map(matching_form, taken))
    heads = [head for head in dict.fromkeys(heads) if matching_form(head) not in forms]
    if not heads or len(opposite) < 2:
        return heads
    possible = crossing(corpus, heads, opposite)
    fitting = fitting_heads(corpus, language_model, possible, opposite)
    if like is None:
        return fitting
    # A sentence of the corpus makes a fair line of its own kind, even if the corpus has no other cell of it.
    attested = [head for head, number in zip(possible[1:], corpus.numbers(possible[1:]), strict=True) if number >= 0]
    attested.sort(key=lambda head: Indel.normalized_distance(head, like))
    return list(dict.fromkeys([*fitting, *attested[:COLUMNS]]))


def _places(seed: str, head: str) -> set[int]:
    """Those of the seed's characters that the head changes or, if it only adds some, the place where it does."""
    seed, head = matching_form(seed), matching_form(head)
    changed = {*range(start, end) for start, end in changed_spans(seed, head)}
    return changed or {-1 - start for start, _ in changed_spans(head, seed)[:1]}


def _overlap(one: set[int], other: set[int]) -> bool:
    return len(one & other) > OVERLAP * len(one | other)


def _in_same_frame(corpus: IndexedCorpus, seed: str, head: str) -> list[str]:
    """The shortest sentences that keep about as much of both ends of the seed as the head does."""
    own, other = (corpus.pack([text]).symbols[:-1].tolist() for text in (seed, head))
    if corpus.unit == "character" and (spans := changed_spans(matching_form(seed), matching_form(head))):
        first, last = spans[0][0], len(own) - spans[-1][1]
    else:
        first = Prefix.similarity(own, other)
        last = Postfix.similarity(own[first:], other[first:])
    beginnings, endings = shared_ends(corpus.index.strings, corpus.pack([seed]))
    numbers = np.flatnonzero((beginnings >= first) & (endings >= last) & (beginnings + endings > 0))
    lengths = np.diff(corpus.index.strings.starts)[numbers]
    return [corpus.sentences[number] for number in numbers[np.argsort(lengths, kind="stable")[:SAME_FRAME]].tolist()]
