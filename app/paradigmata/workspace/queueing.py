"""Filling, reading and emptying the review queue."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from paradigmata.analogy.text import MAX_SYMBOLS, matching_form
from paradigmata.errors import InputError
from paradigmata.paradigm.cells import Cell
from paradigmata.progress import Progress
from paradigmata.store import queues
from paradigmata.store.corpora import StoredCorpus
from paradigmata.store.queues import Queued, QueueFilter
from paradigmata.store.verdicts import Sentence
from paradigmata.translation.suggestions import Suggestion
from paradigmata.workspace import queueing
from paradigmata.workspace.acceptance import accepted, turned_down
from paradigmata.workspace.subcorpora import subcorpus
from paradigmata.workspace.translating import Direction, translate_with
from paradigmata.workspace.workspace import Scope, Workspace, language_in


def enqueue(workspace: Workspace, corpus: StoredCorpus, items: Sequence[Queued]) -> int:
    with workspace.database.writing() as connection:
        return queues.enqueue(
            connection, corpus.id, [item for item in items if 0 < len(item.sentence.text) <= MAX_SYMBOLS]
        )


def cells_to_queue(language: str, cells: Iterable[Cell]) -> list[Queued]:
    generated = (cell for cell in cells if cell.kind == "generated")
    return [
        Queued(Sentence(language, cell.text, origin=cell.support or ()), cell.confidence or 0) for cell in generated
    ]


def queue_page(
    workspace: Workspace, corpus: StoredCorpus, language: str | None, reviewer: str, show: QueueFilter, page: slice
) -> tuple[list[Queued], int]:
    with workspace.database.reading() as connection:
        return queues.queued(connection, corpus.id, language, reviewer, show, page)


def clear_queue(workspace: Workspace, corpus: StoredCorpus) -> None:
    with workspace.database.writing() as connection:
        queues.clear_queue(connection, corpus.id)


def generate_into_queue(workspace: Workspace, scope: Scope, limit: int, progress: Progress) -> int:
    progress("Reading the corpus")
    cells = subcorpus(workspace, scope).generate(limit, progress=progress, without=turned_down(workspace, scope))
    return queueing.enqueue(workspace, scope.corpus, queueing.cells_to_queue(scope.language, cells))


def untranslated(workspace: Workspace, corpus: StoredCorpus) -> list[tuple[Sentence, str]]:
    """Each accepted sentence, with each language that it has not been offered a translation into."""
    additions = [addition.sentence for addition in accepted(workspace, corpus)]
    with workspace.database.reading() as connection:
        offered = [*queues.queued_translations(connection, corpus.id), *additions]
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
        added += queueing.enqueue(workspace, corpus, offers)
    return added


def enqueue_generated(
    workspace: Workspace, scope: Scope, cells: list[Cell], target: str | None, translations: list[Suggestion | None]
) -> int:
    """Queue the sentences or, with a target language, the pairs that they make with their translations."""
    items = queueing.cells_to_queue(scope.language, cells)
    if target:
        way = Direction(scope.corpus, scope.language, language_in(scope.corpus, target))
        pairs = zip(items, translations, strict=True)
        items = [
            Queued(way.sentence(own.text, best.text), score * best.confidence) for (own, score), best in pairs if best
        ]
    return queueing.enqueue(workspace, scope.corpus, items)
