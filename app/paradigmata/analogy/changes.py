"""Which parts of a sentence differ from another, as a reader would point them out."""

import unicodedata

from rapidfuzz.distance import LCSseq, Postfix, Prefix

from paradigmata.analogy.words import word_spans

Span = tuple[int, int]

STEM = 3  # characters that two words must share for only their difference to count


def changed_spans(text: str, model: str) -> list[Span]:
    """The spans of the text that the model lacks: whole words, or the affixes of words that share a stem.

    >>> changed_spans("Do you like dogs?", "I like dogs."), changed_spans("walked", "walk")
    ([(0, 6), (16, 17)], [(4, 6)])
    """
    spans, model_spans = word_spans(text), word_spans(model)
    words = [text[i:j] for i, j in spans]
    model_words = [model[i:j] for i, j in model_spans]
    changed: list[Span] = []
    done = model_done = 0
    for start, model_start, size in LCSseq.opcodes(words, model_words).as_matching_blocks():
        if start > done:
            first, last = spans[done][0], spans[start - 1][1]
            if model_start - model_done == 1:
                changed += _without_stem(text, first, last, model_words[model_done])
            else:
                changed.append((first, last))
        done, model_done = start + size, model_start + size
    return changed


def _without_stem(text: str, start: int, end: int, word: str) -> list[Span]:
    part = text[start:end]
    shortest = max(STEM, (len(word) + 1) // 2)
    at = part.find(word[:shortest])
    if at >= 0 and len(word) >= STEM:
        stem_start = at
        stem_end = at + Prefix.similarity(part[at:], word)
    else:
        stem_start = len(part) - Postfix.similarity(part, word)
        stem_end = len(part)
    cuts = [cut for cut in (stem_start, stem_end) if cut < len(part)]
    splits_a_letter = any(unicodedata.category(part[cut])[0] == "M" for cut in cuts)
    if stem_end - stem_start < shortest or splits_a_letter:
        return [(start, end)]
    affixes = ((0, stem_start), (stem_end, len(part)))
    return [(start + i, start + j) for i, j in affixes if i < j]
