"""The lexicon of a reviewed corpus: its rows that have a lemma and features."""

from collections.abc import Iterator, Sequence

from paradigmata.errors import InputError
from paradigmata.lexicon.facts import Triple, fits
from paradigmata.lexicon.lexicon import Lexicon
from paradigmata.store import corpora
from paradigmata.store.corpora import StoredCorpus
from paradigmata.workspace.review.forms import FormChange
from paradigmata.workspace.review.reviewed import reviewed_corpus
from paradigmata.workspace.workspace import Scope, Workspace, cache_key

BYTES_FOR_A_FORM = 900


def has_lexicon(workspace: Workspace, corpus: StoredCorpus) -> bool:
    def look() -> bool:
        with workspace.database.reading() as connection:
            return corpora.has_labelled_rows(connection, corpus)

    return workspace.cache.get((cache_key(corpus), "has a lexicon"), look, lambda _: 0)


def lexicon_of(workspace: Workspace, scope: Scope, at: int | None = None) -> Lexicon:
    """As it is reviewed now, or as it was at the verdict revision `at`."""
    if not has_lexicon(workspace, scope.corpus):
        raise InputError(
            f"“{scope.corpus.name}” has no labelled forms. Import UniMorph, CoNLL-U, glossed Toolbox or a table of "
            "paradigms with the format “lexicon”."
        )
    key = (cache_key(scope.corpus), "lexicon", scope.language)
    imported = workspace.cache.get(
        key, lambda: Lexicon(_imported(workspace, scope)), lambda it: BYTES_FOR_A_FORM * len(it)
    )
    changes = reviewed_corpus(workspace, scope.corpus, at).lexicon_changes(scope.language)
    return workspace.cache.extended(key, imported, changes, _reviewed, min(BYTES_FOR_A_FORM * len(imported), 40 << 20))[
        1
    ]


def _imported(workspace: Workspace, scope: Scope) -> Iterator[Triple]:
    with workspace.database.reading() as connection:
        for row in corpora.read_rows(connection, scope.corpus, detailed=True):
            triple = row.details.lemma, row.texts.get(scope.language, ""), row.details.features
            if (triple[1] or not row.texts) and fits(triple):
                yield triple


def _reviewed(lexicon: Lexicon, changes: Sequence[FormChange]) -> Lexicon:
    right, wrong = (
        [each.triple for each in changes if each.is_right == wanted and fits(each.triple)] for wanted in (True, False)
    )
    return lexicon.reviewed(right, wrong)
