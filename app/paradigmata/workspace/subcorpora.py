"""Subcorpora in memory."""

from paradigmata.paradigm.corpus import Corpus
from paradigmata.parallel import parallel_map
from paradigmata.store import corpora
from paradigmata.workspace.acceptance import accepted
from paradigmata.workspace.cache import Key
from paradigmata.workspace.derived import remembered
from paradigmata.workspace.meanings import theme_of, themed
from paradigmata.workspace.workspace import Scope, Workspace, cache_key


def subcorpus(workspace: Workspace, scope: Scope, at: int | None = None) -> Corpus:
    """The sentences in scope, with those accepted up to the verdict `at`, or up to now."""
    return keyed_subcorpus(workspace, scope, at)[1]


def keyed_subcorpus(workspace: Workspace, scope: Scope, at: int | None) -> tuple[Key, Corpus]:
    """The key is for caching what is made from the subcorpus."""
    cache, name = workspace.cache, f"corpus.{scope.language}.{scope.unit}"
    key: Key = (cache_key(scope.corpus), name)
    part = whole = remembered(
        workspace,
        scope.corpus,
        name,
        lambda: _build(workspace, scope),
        lambda built: built.nbytes + built.language_model.nbytes,
    )
    if scope.filter:
        key += ("filter", scope.filter)
        part = cache.get(key, lambda: _filtered(workspace, whole, scope), lambda built: built.nbytes)
    additions = (addition.texts.get(scope.language) for addition in accepted(workspace, scope.corpus, at))
    return cache.extended(
        key,
        part,
        tuple(filter(None, additions)),
        Corpus.extended,
        part.nbytes // 3 + whole.nbytes // 3 * (part is not whole),
    )


def _filtered(workspace: Workspace, whole: Corpus, scope: Scope) -> Corpus:
    theme = theme_of(scope.filter)
    return (
        whole.filtered(scope.filter) if theme is None else themed(workspace, whole, theme, scope.language, scope.corpus)
    )


def _build(workspace: Workspace, scope: Scope) -> Corpus:
    with workspace.database.reading() as connection:
        rows = (row.texts for row in corpora.read_rows(connection, scope.corpus))
        # Most repeats are exact, and dropping those here spares the corpus from packing them.
        sentences = dict.fromkeys(texts[scope.language] for texts in rows if scope.language in texts)
    corpus = Corpus(sentences, unit=scope.unit)
    parallel_map(lambda name: getattr(corpus, name), ["language_model", "forms"])  # so that they are stored with it
    return corpus
