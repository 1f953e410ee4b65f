"""Translators for stored corpora, and what reviewers' verdicts do to them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from paradigmata.errors import InputError
from paradigmata.progress import Progress, silent
from paradigmata.store import corpora
from paradigmata.store.corpora import StoredCorpus
from paradigmata.store.verdicts import Sentence
from paradigmata.translation.suggestions import Pair, Suggestion
from paradigmata.translation.translator import Translator
from paradigmata.workspace.acceptance import accepted, ledger
from paradigmata.workspace.cache import Key
from paradigmata.workspace.derived import remembered
from paradigmata.workspace.workspace import Workspace, cache_key, language_in


class Direction(NamedTuple):
    corpus: StoredCorpus
    source: str
    target: str
    filter: str = ""

    @property
    def name(self) -> str:
        return f"translator.{self.source}.{self.target}"

    @property
    def key(self) -> Key:
        return cache_key(self.corpus), self.name

    def sentence(self, source: str, translation: str) -> Sentence:
        return Sentence(self.target, translation, self.source, source)


def direction(workspace: Workspace, name: str, source: str | None, target: str | None, filter: str = "") -> Direction:
    """A language that is not given is the first of the corpus's that the other leaves."""
    corpus = workspace.corpus(name)
    if len(corpus.languages) < 2:
        raise InputError(
            f"The corpus “{corpus.name}” has only one language. Translating needs aligned sentences in two."
        )
    given = [language and language_in(corpus, language) for language in (source, target)]
    spare = (tag for tag in corpus.languages if tag not in given)
    first, second = (tag or next(spare) for tag in given)
    if first == second:
        raise InputError(f"The source and the target are both {first}. Choose two languages.")
    return Direction(corpus, first, second, filter)


def is_ready(workspace: Workspace, way: Direction) -> bool:
    return way.key in workspace.cache


def translator(workspace: Workspace, way: Direction, progress: Progress = silent) -> Translator:
    """With the pairs that reviewers have accepted."""
    cache, build = workspace.cache, partial(_build, workspace, way, progress)
    base = remembered(workspace, way.corpus, way.name, build, lambda built: built.nbytes)
    pairs = tuple(_pairs((addition.texts for addition in accepted(workspace, way.corpus)), way))
    key, whole = cache.extended(way.key, base, pairs, Translator.extended, base.nbytes // 4)
    if not way.filter:
        return whole
    return cache.get((*key, "filter", way.filter), lambda: whole.filtered(way.filter), lambda _: base.nbytes // 8)


def _pairs(rows: Iterator[dict[str, str]], way: Direction) -> Iterator[Pair]:
    return ((texts[way.source], texts[way.target]) for texts in rows if way.source in texts and way.target in texts)


def _build(workspace: Workspace, way: Direction, progress: Progress) -> Translator:
    progress("Reading the corpus")
    with workspace.database.reading() as connection:
        rows = (row.texts for row in corpora.read_rows(connection, way.corpus) for _ in range(row.occurrences))
        pairs = list(_pairs(rows, way))
    if not pairs:
        raise InputError(f"No row of “{way.corpus.name}” has both {way.source} and {way.target}.")
    return Translator(pairs, progress=progress)


def translate_with(
    workspace: Workspace, way: Direction, progress: Progress = silent
) -> Callable[[str, int], list[Suggestion]]:
    """Like `Translator.translate`, but what reviewers rejected comes last."""
    translate, rejected = translator(workspace, way, progress).translate, ledger(workspace, way.corpus).rejected

    def respecting_verdicts(text: str, limit: int) -> list[Suggestion]:
        found = translate(text, limit + 3 * bool(rejected))
        return sorted(found, key=lambda suggestion: way.sentence(text, suggestion.text).digest in rejected)[:limit]

    return respecting_verdicts
