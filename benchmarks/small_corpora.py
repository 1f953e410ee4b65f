"""Small corpora of sentences on one subject, as a field worker or a teacher might have."""

import random
from collections import defaultdict
from functools import cache
from pathlib import Path

from common import rows_of, sentences_of
from paradigmata import Corpus
from paradigmata.resources import resource

LABELS = Path(__file__).with_name("labels")


@cache
def whole_corpus(data, language):
    return Corpus(sentences_of(data, language))


def small_corpus(data, language, size, name):
    """The sentences nearest to a random short one. The name seeds the choice. A size of 0 stands for all of them."""
    if name == "starter":
        header, *rows = rows_of(resource("corpora") / "travel.tsv")
        return Corpus(row[header.index(language)] for row in rows)
    whole = whole_corpus(data, language)
    if not size:
        return whole
    short = whole.shortest(len(whole) // 4).tolist()
    centre = whole.sentences[random.Random(f"{language} {size} {name}").choice(short)]
    return Corpus([centre, *whole.nearest(centre, size - 1)])


def labelled_by_corpus(data, name, sizes=None):
    """Each corpus of a file of labels, its language and size, and whether each of its generated sentences is right."""
    found = defaultdict(dict)
    for label, language, size, corpus, text in rows_of(LABELS / f"{name}.tsv"):
        found[language, int(size), corpus][text] = label == "right"
    for (language, size, corpus), labels in found.items():
        if sizes is None or size in sizes:
            yield small_corpus(data, language, size, corpus), (language, size), labels
