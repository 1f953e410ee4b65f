"""How far the confidences of a corpus can be trusted, and the reference corpus that informs them."""

from typing import Any, NamedTuple

import numpy as np

from paradigmata.analogy.text import MAX_SYMBOLS, matching_form
from paradigmata.errors import InputError
from paradigmata.scoring.reasons import reasons_for
from paradigmata.store import corpora
from paradigmata.store.corpora import StoredCorpus
from paradigmata.workspace.review.reviewed import reviewed_corpus
from paradigmata.workspace.review.subcorpora import imported_sentences, reference_of, scorer_of
from paradigmata.workspace.workspace import Scope, Workspace

LATEST = 5000  # verdicts that are counted


class Outcome(NamedTuple):
    judged: int
    accepted: int


class Trust(NamedTuple):
    is_paradigmatic: bool
    threshold: float
    advice: str
    likely: Outcome
    unlikely: Outcome
    reference: StoredCorpus | None


def trust_in(workspace: Workspace, scope: Scope) -> Trust:
    """What was judged is scored as it was before any verdict, or the verdicts would only confirm themselves."""
    standings = reviewed_corpus(workspace, scope.corpus).standings
    verdicts = reviewed_corpus(workspace, scope.corpus).sentence_verdicts(scope.language)
    # A text that a reviewer wrote as a correction has no deciding verdict of its own.
    forms = [form for form in verdicts if standings.by_key[((scope.language, form),)].deciding][-LATEST:]
    forms = [
        form
        for form, number in zip(forms, imported_sentences(workspace, scope).numbers(forms), strict=True)
        if number < 0
    ]
    untaught, taught = scorer_of(workspace, scope, at=0), scorer_of(workspace, scope)
    is_likely = np.array(untaught.confidences(forms)) >= untaught.threshold
    is_right = np.array([verdicts[form] for form in forms], np.bool_)
    likely, unlikely = (Outcome(int(group.sum()), int(is_right[group].sum())) for group in (is_likely, ~is_likely))
    reference = reference_of(workspace, scope.corpus)
    return Trust(taught.is_paradigmatic, taught.threshold, taught.advice, likely, unlikely, reference)


def scores(workspace: Workspace, scope: Scope, texts: list[str], *, with_reasons: bool) -> list[dict[str, Any]]:
    if not all(0 < len(matching_form(text)) <= MAX_SYMBOLS for text in texts):
        raise InputError(f"Each text needs 1 to {MAX_SYMBOLS:,} characters.")
    scorer = scorer_of(workspace, scope)
    records = []
    for text, confidence in zip(texts, scorer.confidences(texts), strict=True):
        records.append({"text": text, "confidence": confidence, "likely": confidence >= scorer.threshold})
        if with_reasons:
            records[-1]["reasons"] = [{"text": str(each), "weight": each.weight} for each in reasons_for(scorer, text)]
    return records


def choose_reference(workspace: Workspace, corpus: StoredCorpus, name: str) -> StoredCorpus | None:
    """With no name, the corpus has no reference from now on."""
    reference = workspace.corpus(name) if name else None
    if reference and reference.id == corpus.id:
        raise InputError("A corpus cannot be its own reference. Choose another one in the same language.")
    if reference and not reference.languages.keys() & corpus.languages.keys():
        raise InputError(
            f"“{reference.name}” has {', '.join(reference.languages)}, and “{corpus.name}” has "
            f"{', '.join(corpus.languages)}. A reference must share a language tag with its corpus."
        )
    with workspace.database.writing() as connection:
        corpora.set_reference(connection, corpus, reference)
    return reference
