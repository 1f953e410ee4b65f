"""The translator of a reviewed corpus."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from paradigmata.errors import InputError
from paradigmata.progress import Progress, silent
from paradigmata.runtime.memory_cache import Key
from paradigmata.store import corpora
from paradigmata.store.corpora import StoredCorpus
from paradigmata.store.items import Item
from paradigmata.translation.suggestions import Suggestion
from paradigmata.translation.translator import Translator
from paradigmata.workspace.caching import cached
from paradigmata.workspace.review.reviewed import reviewed_corpus
from paradigmata.workspace.review.standings import Standings
from paradigmata.workspace.workspace import Workspace, cache_key, language_in

Translate = Callable[[str, int], list[Suggestion]]

SPARE = 3  # suggestions that are asked for in case some have been found wrong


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

    def pair(self, source: str, translation: str) -> Item:
        return Item(self.target, translation, self.source, source)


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


def translator(workspace: Workspace, way: Direction, progress: Progress = silent) -> Translator:
    cache = workspace.cache
    imported = cached(workspace, way.corpus, way.name, partial(_learn, workspace, way, progress), lambda it: it.nbytes)
    removed, added, corrections = reviewed_corpus(workspace, way.corpus).pair_changes(way.source, way.target)
    key, extended = cache.extended(way.key, imported, added, Translator.extended, imported.nbytes // 4)
    if not (removed or corrections or way.filter):
        return extended

    def build() -> Translator:
        return extended.corrected(removed, corrections).filtered(way.filter)

    return cache.version(key, (removed, corrections, way.filter), build, lambda _: imported.nbytes // 8)


def _learn(workspace: Workspace, way: Direction, progress: Progress) -> Translator:
    progress("Reading the corpus")
    pairs = []
    with workspace.database.reading() as connection:
        for row in corpora.read_rows(connection, way.corpus):
            if way.source in row.texts and way.target in row.texts:
                pairs += [(row.texts[way.source], row.texts[way.target])] * row.occurrences
    if not pairs:
        raise InputError(f"No row of “{way.corpus.name}” has both {way.source} and {way.target}.")
    return Translator(pairs, way.source, way.target, progress=progress)


def is_found_wrong(standings: Standings, way: Direction, text: str, suggestion: Suggestion) -> bool:
    items = (way.pair(text, suggestion.text), Item(way.target, suggestion.text))
    return suggestion.method != "stored" and any(standings.of(item).is_doubted for item in items)


def translate_with(workspace: Workspace, way: Direction, progress: Progress = silent) -> Translate:
    """Like `Translator.translate`, but a suggestion that reviewers have found wrong comes last."""
    translate = translator(workspace, way, progress).translate
    standings = reviewed_corpus(workspace, way.corpus).standings

    def respecting_verdicts(text: str, limit: int) -> list[Suggestion]:
        found = translate(text, limit + SPARE if standings.by_key else limit)
        return sorted(found, key=partial(is_found_wrong, standings, way, text))[:limit]

    return respecting_verdicts
