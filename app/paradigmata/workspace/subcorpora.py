"""Subcorpora in memory."""

import heapq
from collections.abc import Iterator

from paradigmata.analogy.text import MAX_SYMBOLS, matching_form
from paradigmata.paradigm.corpus import Corpus
from paradigmata.store import corpora
from paradigmata.workspace.acceptance import accepted
from paradigmata.workspace.cache import Key
from paradigmata.workspace.meanings import filtered
from paradigmata.workspace.workspace import Scope, Workspace, cache_key


def subcorpus(workspace: Workspace, scope: Scope, at: int | None = None) -> Corpus:
    """The sentences in scope, with those accepted up to the verdict `at`, or up to now."""
    return keyed_subcorpus(workspace, scope, at)[1]


def keyed_subcorpus(workspace: Workspace, scope: Scope, at: int | None) -> tuple[Key, Corpus]:
    cache = workspace.cache
    key: Key = (cache_key(scope.corpus), scope.language, scope.unit)
    whole = cache.get(
        key, lambda: Corpus(_sentences(workspace, scope), unit=scope.unit), lambda c: c.nbytes + c.usage.nbytes
    )
    key += (scope.filter,)
    part = cache.get(
        key,
        lambda: filtered(lambda: workspace, whole, scope.filter, scope.language),
        lambda c: c.nbytes * (c is not whole),
    )
    additions = (addition.texts.get(scope.language) for addition in accepted(workspace, scope.corpus, at))
    texts = tuple(filter(None, additions))
    if not texts:
        return (*key, 0), part
    key += (hash(texts),)
    return key, cache.latest(key, lambda: part.extended(texts), lambda _: whole.nbytes // 2)


def _sentences(workspace: Workspace, scope: Scope) -> Iterator[str]:
    with workspace.database.reading() as connection:
        for row in corpora.read_rows(connection, scope.corpus):
            if scope.language in row.texts:
                yield row.texts[scope.language]


def suggest_seeds(corpus: Corpus, typed: str, limit: int = 8) -> list[str]:
    """Sentences that start with what was typed, then those that hold it, then those most like it."""
    wanted = matching_form(typed).casefold()
    holding = [number for number, form in enumerate(corpus.forms) if wanted in form.casefold()]
    best = heapq.nsmallest(
        limit, holding, key=lambda n: (not corpus.forms[n].casefold().startswith(wanted), len(corpus.forms[n]))
    )
    return [corpus.sentences[number] for number in best] or corpus.nearest(typed[:MAX_SYMBOLS], limit)
