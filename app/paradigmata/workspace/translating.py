"""Translators for stored corpora, and what reviewers' verdicts do to them."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from paradigmata.analogy.text import matching_form
from paradigmata.errors import InputError
from paradigmata.paradigm.cells import Cell
from paradigmata.progress import Progress, silent
from paradigmata.store import corpora, verdicts
from paradigmata.store.corpora import StoredCorpus
from paradigmata.store.verdicts import Queued, Sentence
from paradigmata.translation.suggestions import Pair, Suggestion
from paradigmata.translation.translator import Translator
from paradigmata.workspace import review
from paradigmata.workspace.acceptance import accepted, ledger
from paradigmata.workspace.cache import Key
from paradigmata.workspace.derived import remembered
from paradigmata.workspace.workspace import Scope, Workspace, cache_key, language_in


class Direction(NamedTuple):
    corpus: StoredCorpus
    source: str
    target: str
    filter: str = ""

    @property
    def key(self) -> Key:
        return cache_key(self.corpus), "translator", self.source, self.target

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
    cache, name = workspace.cache, f"translator.{way.source}.{way.target}"
    base = cache.get(
        way.key,
        lambda: remembered(workspace, way.corpus, name, lambda: _build(workspace, way, progress)),
        lambda built: built.nbytes,
    )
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


def untranslated(workspace: Workspace, corpus: StoredCorpus) -> list[tuple[Sentence, str]]:
    """Each accepted sentence, with each language that it has not been offered a translation into."""
    additions = [addition.sentence for addition in accepted(workspace, corpus)]
    with workspace.database.reading() as connection:
        offered = [*verdicts.queued_translations(connection, corpus.id), *additions]
    covered = {(each.source_language, matching_form(each.source_text), each.language) for each in offered}
    return [
        (sentence, target)
        for sentence in additions
        for target in corpus.languages
        if not sentence.source_text
        and target != sentence.language
        and (sentence.language, matching_form(sentence.text), target) not in covered
    ]


def offer_translations(workspace: Workspace, corpus: StoredCorpus, progress: Progress) -> int:
    """Queue the best translation of each accepted sentence into each other language."""
    waiting, added = sorted(untranslated(workspace, corpus), key=lambda each: (each[0].language, each[1])), 0
    for languages, group in groupby(waiting, lambda each: (each[0].language, each[1])):
        way, offers = Direction(corpus, *languages), list[Queued]()
        try:
            translate = translate_with(workspace, way, progress)
        except InputError:  # these two languages never meet in a row
            continue
        for sentence, _ in group:
            progress(f"{added + len(offers):,} of {len(waiting):,} translated")
            [best] = translate(sentence.text, 1)
            offers.append(Queued(way.sentence(sentence.text, best.text), best.confidence))
        added += review.enqueue(workspace, corpus, offers)
    return added


def enqueue_generated(
    workspace: Workspace, scope: Scope, cells: list[Cell], target: str | None, translations: list[Suggestion | None]
) -> int:
    """Queue the sentences or, with a target language, the pairs that they make with their translations."""
    items = review.cells_to_queue(scope.language, cells)
    if target:
        way = Direction(scope.corpus, scope.language, language_in(scope.corpus, target))
        pairs = zip(items, translations, strict=True)
        items = [
            Queued(way.sentence(own.text, best.text), score * best.confidence) for (own, score), best in pairs if best
        ]
    return review.enqueue(workspace, scope.corpus, items)
