"""The sentences in which a word occurs. They are those of its corpus's reference."""

from typing import NamedTuple

from paradigmata.analogy.text import matching_form
from paradigmata.analogy.words import word_forms
from paradigmata.corpus.filters import pattern_for
from paradigmata.store.corpora import StoredCorpus
from paradigmata.workspace.review.subcorpora import reference_of, subcorpus
from paradigmata.workspace.workspace import Scope, Workspace

SHOWN = 3


class Occurrences(NamedTuple):
    corpus: StoredCorpus
    pattern: str  # that finds them in its concordance
    total: int
    shortest: list[str]


def occurrences(workspace: Workspace, scope: Scope, text: str) -> Occurrences | None:
    reference, word = reference_of(workspace, scope.corpus), matching_form(text)
    if not reference or scope.language not in reference.languages or word_forms([word]) != [word]:
        return None
    corpus, pattern = subcorpus(workspace, Scope(reference, scope.language)), rf"\<{pattern_for(word)}\>"
    found = [corpus.sentences[number] for number in corpus.matching(pattern).tolist()]
    return Occurrences(reference, pattern, len(found), sorted(found, key=len)[:SHOWN]) if found else None
