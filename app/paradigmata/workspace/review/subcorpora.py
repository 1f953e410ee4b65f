"""One language of a reviewed corpus, in memory and indexed."""

from typing import NamedTuple

from paradigmata.corpus.search import is_quick_to_search
from paradigmata.paradigm.corpus import Corpus
from paradigmata.parallel import parallel_map
from paradigmata.runtime.memory_cache import Key, Version
from paradigmata.scoring.confidence import Scorer
from paradigmata.store import corpora
from paradigmata.store.corpora import StoredCorpus
from paradigmata.workspace.caching import cached
from paradigmata.workspace.meaning.themes import theme_of, themed
from paradigmata.workspace.review.reviewed import reviewed_corpus
from paradigmata.workspace.workspace import Scope, Workspace, cache_key

LESSONS = 12 << 20  # about the bytes that a scorer needs for what it is taught


class Cached(NamedTuple):
    key: Key  # for caching what is made from it
    corpus: Corpus


def subcorpus(workspace: Workspace, scope: Scope, at: int | None = None) -> Corpus:
    """The sentences in scope as they are reviewed now, or as they were at the verdict revision `at`."""
    return with_additions(workspace, scope, at).corpus


def with_additions(workspace: Workspace, scope: Scope, at: int | None = None) -> Cached:
    key, base = without_additions(workspace, scope, at)
    added = reviewed_corpus(workspace, scope.corpus, at).sentence_changes(scope.language).added
    size = sum(each.nbytes for each in {base, base.whole}) // 3
    key, corpus = workspace.cache.extended(key, base, added, Corpus.extended, size)
    scorer = scorer_of(workspace, scope, at)
    if scorer is corpus.scorer:
        return Cached(key, corpus)
    key += ("scored",)
    scored = workspace.cache.version(key, scorer, lambda: corpus.scored_by(scorer), lambda _: 0, kept=3)
    return Cached((*key, Version(scorer)), scored)


def scorer_of(workspace: Workspace, scope: Scope, at: int | None = None) -> Scorer:
    """From the imported sentences and any reference corpus, taught by the verdicts up to the revision `at`."""
    key: Key = (cache_key(scope.corpus), _name(scope))
    imported = imported_sentences(workspace, scope)
    scorer = imported.scorer
    reference = reference_of(workspace, scope.corpus)
    if reference and scope.language in reference.languages:
        other_key, other = without_additions(workspace, Scope(reference, scope.language))
        # It is not kept on disk, where it would outlast the deletion of one of the two corpora.
        key += ("reference",)
        scorer = workspace.cache.version(
            key, other_key, lambda: imported.referring_to(other).scorer, lambda it: it.model.nbytes, kept=1
        )
        key += (Version(other_key),)
    if verdicts := reviewed_corpus(workspace, scope.corpus, at).sentence_verdicts(scope.language):
        return workspace.cache.version(
            (*key, "taught"), verdicts, lambda: scorer.taught(verdicts), lambda _: LESSONS, 3
        )
    return scorer


def reference_of(workspace: Workspace, corpus: StoredCorpus) -> StoredCorpus | None:
    if corpus.reference_id is None:
        return None
    return next((each for each in workspace.corpora() if each.id == corpus.reference_id), None)


def imported_sentences(workspace: Workspace, scope: Scope) -> Corpus:
    return cached(workspace, scope.corpus, _name(scope), lambda: _read(workspace, scope), _size_with_model)


def _name(scope: Scope) -> str:
    return f"corpus.{scope.language}.{scope.unit}"


def without_additions(workspace: Workspace, scope: Scope, at: int | None = None) -> Cached:
    """The imported sentences in scope that review has left in. It changes far less often than the additions do."""
    key: Key = (cache_key(scope.corpus), _name(scope))
    imported = imported_sentences(workspace, scope)
    whole = imported
    if removed := reviewed_corpus(workspace, scope.corpus, at).sentence_changes(scope.language).removed:
        whole = workspace.cache.version(key, removed, lambda: imported.without(removed), _size, kept=3)
        key += (Version(removed),)
    if not scope.filter:
        return Cached(key, whole)

    def build() -> Corpus:
        theme = theme_of(scope.filter)
        if theme is None:
            return whole.filtered(scope.filter)
        return themed(workspace, whole, theme, scope.language, (scope.corpus, imported))

    key += ("filter", scope.filter)
    return Cached(key, workspace.cache.get(key, build, _size))


def _read(workspace: Workspace, scope: Scope) -> Corpus:
    with workspace.database.reading() as connection:
        rows = (row.texts for row in corpora.read_rows(connection, scope.corpus))
        # Most repeats are exact, and dropping those here spares the corpus from packing them.
        sentences = dict.fromkeys(texts[scope.language] for texts in rows if scope.language in texts)
    corpus = Corpus(sentences, unit=scope.unit)
    parallel_map(lambda name: getattr(corpus, name), ["scorer", "forms"])  # so that they are stored with it
    if not is_quick_to_search(corpus.index):
        corpus.grams()
    return corpus


def _size(corpus: Corpus) -> int:
    return corpus.nbytes


def _size_with_model(corpus: Corpus) -> int:
    return corpus.nbytes + corpus.scorer.model.nbytes
