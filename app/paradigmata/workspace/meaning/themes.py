"""Filtering a corpus by theme."""

from functools import partial

from paradigmata.arrays import Ints
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.errors import InputError
from paradigmata.paradigm.corpus import Corpus
from paradigmata.store.corpora import StoredCorpus
from paradigmata.workspace.caching import cached
from paradigmata.workspace.meaning.reading import concepts
from paradigmata.workspace.workspace import Workspace
lazy from paradigmata.meaning.themes import index_content_words, on_theme, theme_vector

THEME = "theme:"  # what a filter by theme starts with


def theme_of(filter: str) -> str | None:
    """None if the filter is a pattern."""
    return filter.removeprefix(THEME).strip() if filter.startswith(THEME) else None


def themed(
    workspace: Workspace, corpus: Corpus, theme: str, language: str, origin: tuple[StoredCorpus, Corpus] | None = None
) -> Corpus:
    """The sentences on a theme.

    `origin` is the stored corpus that they come from, with its imported sentences. Their words are then kept for the
    next theme.
    """
    if language.split("-")[0] not in ("en", "und"):
        raise InputError(f"A theme filters English only, and this is {language}.")
    loaded = concepts(workspace)
    vector = theme_vector(loaded, theme)

    def select(part: IndexedCorpus) -> Ints:
        if part is not corpus or origin is None:
            return on_theme(index_content_words(loaded, part.forms), theme, vector)
        stored, imported = origin
        build = partial(index_content_words, loaded, imported.forms)
        words = cached(workspace, stored, f"content-words.{language}.{corpus.unit}", build, lambda made: made.nbytes)
        numbers = on_theme(words, theme, vector)
        if corpus is not imported:  # review has taken some out
            numbers = corpus.numbers([imported.forms[number] for number in numbers.tolist()])
        return numbers[numbers >= 0]

    return corpus.where(select)
