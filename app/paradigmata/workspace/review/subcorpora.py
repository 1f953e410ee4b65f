"""One language of a reviewed corpus, in memory and indexed."""

from typing import NamedTuple

from paradigmata.paradigm.corpus import Corpus
from paradigmata.parallel import parallel_map
from paradigmata.runtime.memory_cache import Key, Version
from paradigmata.store import corpora
from paradigmata.workspace.caching import cached
from paradigmata.workspace.meaning.themes import theme_of, themed
from paradigmata.workspace.review.reviewed import reviewed_corpus
from paradigmata.workspace.workspace import Scope, Workspace, cache_key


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
    return Cached(*workspace.cache.extended(key, base, added, Corpus.extended, size))


def without_additions(workspace: Workspace, scope: Scope, at: int | None = None) -> Cached:
    """The imported sentences in scope that review has left in. It changes far less often than the additions do."""
    name = f"corpus.{scope.language}.{scope.unit}"
    key: Key = (cache_key(scope.corpus), name)
    imported = cached(workspace, scope.corpus, name, lambda: _read(workspace, scope), _size_with_model)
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
    parallel_map(lambda name: getattr(corpus, name), ["language_model", "forms"])  # so that they are stored with it
    return corpus


def _size(corpus: Corpus) -> int:
    return corpus.nbytes


def _size_with_model(corpus: Corpus) -> int:
    return corpus.nbytes + corpus.language_model.nbytes
