"""A sentence as HTML, with the parts that differ from other sentences highlighted."""

import unicodedata
from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise

from markupsafe import Markup, escape

from paradigmata.analogy.changes import Span, changed_spans
from paradigmata.analogy.text import matching_form
from paradigmata.analogy.words import word_spans
from paradigmata.lexicon.layout import affix_spans


@lru_cache(maxsize=4096)
def highlighted(text: str, across: str | None = None, down: str | None = None, unseen: Span | None = None) -> Markup:
    """`across` and `down` are the sentences that its column and its row change into this one."""
    form = matching_form(text)
    models = {"across": across, "down": down}
    spans = {
        name: changed_spans(form, matching_form(model)) for name, model in models.items() if model not in (None, text)
    }
    spans["unseen"] = [unseen] if unseen else []
    shown = text if len(text) == len(form) else form  # the user's own apostrophes and spaces, where places agree
    edges = {*span for group in spans.values() for span in group}
    cuts = sorted({0, len(form)} | edges)
    pieces = []
    for start, end in pairwise(cuts):
        names = " ".join(name for name, group in spans.items() if any(i <= start < j for i, j in group))
        piece = escape(shown[start:end])
        pieces.append(f'<span class="{names}">{piece}</span>' if names else piece)
    return Markup("".join(pieces))


def with_unknown_marked(text: str, unknown: Collection[str]) -> Markup:
    """The words that a translation could only carry over."""
    wanted = {word.lower() for word in unknown}
    pieces, done = [], 0
    for start, end in word_spans(text) if wanted else ():
        if text[start:end].lower() in wanted:
            pieces += [escape(text[done:start]), Markup('<mark class="unknown">%s</mark>') % text[start:end]]
            done = end
    return Markup("").join([*pieces, escape(text[done:])])


def with_affixes_marked(form: str, stem: str) -> Markup:
    pieces, done = [], 0
    for start, end in affix_spans(form, stem):
        # A mark belongs to the letter before it, and a browser cannot set the two in different styles.
        while start > done and unicodedata.category(form[start])[0] == "M":
            start -= 1
        while end < len(form) and unicodedata.category(form[end])[0] == "M":
            end += 1
        start = max(start, done)
        pieces += [escape(form[done:start]), Markup('<span class="affix">%s</span>') % form[start:end]]
        done = end
    return Markup("").join([*pieces, escape(form[done:])])
