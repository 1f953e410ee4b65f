"""The review queue."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from paradigmata.analogy.text import MAX_SYMBOLS, matching_form
from paradigmata.paradigm.cells import Cell
from paradigmata.store import queues
from paradigmata.store.corpora import StoredCorpus
from paradigmata.store.items import Item
from paradigmata.store.queues import Queued
from paradigmata.workspace.paging import Paging
from paradigmata.workspace.review.cells import CellReview, cell_review, correction_chain
from paradigmata.workspace.review.ranking import Ranked, ranked_queue, whole_queue
from paradigmata.workspace.review.reviewed import reviewed_corpus
from paradigmata.workspace.review.standings import Standings
from paradigmata.workspace.review.subcorpora import scorer_of
from paradigmata.workspace.workspace import Scope, User, Workspace

QueueFilter = Literal["undecided", "accepted", "rejected", "all"]  # by the reviewer's own verdict

PAGE = 100


class QueueRow(NamedTuple):
    item: Item
    confidence: float
    likely: bool
    review: CellReview | None


class QueuePage(NamedTuple):
    rows: list[QueueRow]
    paging: Paging
    left: int  # that the reviewer has not judged
    size: int
    untranslated: int
    advice: list[str]  # for the languages on the page in which nothing can be likely


def enqueue(workspace: Workspace, corpus: StoredCorpus, entries: Sequence[Queued]) -> int:
    """Add those that are new and that no one has found wrong, and say how many that was."""
    standings = reviewed_corpus(workspace, corpus).standings
    fitting = (entry for entry in entries if 0 < len(entry.item.text) <= MAX_SYMBOLS)
    wanted = [entry for entry in fitting if not standings.of(entry.item).is_doubted]
    with workspace.database.writing() as connection:
        return queues.enqueue(connection, corpus, wanted)


def cells_to_queue(language: str, cells: Iterable[Cell]) -> list[Queued]:
    return [
        Queued(Item(language, cell.text, origin=cell.support or ()), cell.confidence or 0)
        for cell in cells
        if cell.kind == "generated"
    ]


def clear_queue(workspace: Workspace, corpus: StoredCorpus, user: User) -> None:
    user.require_admin("empty the queue, which all reviewers share")
    with workspace.database.writing() as connection:
        queues.clear(connection, corpus)


def queued(
    workspace: Workspace,
    corpus: StoredCorpus,
    language: str | None,
    reviewer: str,
    show: QueueFilter,
    *,
    blind: bool = False,
) -> list[Ranked]:
    standings = reviewed_corpus(workspace, corpus).standings
    entries = ranked_queue(workspace, corpus, blind=blind)
    entries = [entry for entry in entries if entry.item.language == language] if language else entries
    if show == "all":
        return entries
    return [entry for entry in entries if _own_verdict(standings, entry.item, reviewer) == show]


def _own_verdict(standings: Standings, item: Item, reviewer: str) -> str:
    """A verdict on a colleague's correction of the item counts too."""
    if item.key in standings.by_key:
        for each in reversed(correction_chain(standings, item)):
            if verdict := standings.of(each).by(reviewer):
                return verdict.verdict
    return "undecided"


def queue_page(
    workspace: Workspace,
    corpus: StoredCorpus,
    language: str | None,
    reviewer: str,
    show: QueueFilter,
    page: int,
    *,
    blind: bool,
) -> QueuePage:
    """For a `blind` second opinion, it holds others' verdicts only where the reviewer has given one."""
    filters: set[QueueFilter] = {show, "undecided", "all"}
    lists = {each: queued(workspace, corpus, language, reviewer, each, blind=blind) for each in filters}
    paging = Paging.within(page, PAGE, len(lists[show]))
    standings = reviewed_corpus(workspace, corpus).standings
    rows = [
        QueueRow(*entry[:3], cell_review(standings, [entry.item], reviewer, blind=blind))
        for entry in lists[show][paging.span]
    ]
    shown = {row.item.language for row in rows if not row.item.is_pair} & corpus.languages.keys()
    advice = sorted({scorer_of(workspace, Scope(corpus, tag)).advice for tag in shown} - {""})
    waiting = len(untranslated(workspace, corpus))
    return QueuePage(rows, paging, len(lists["undecided"]), len(lists["all"]), waiting, advice)


def untranslated(workspace: Workspace, corpus: StoredCorpus) -> list[tuple[Item, str]]:
    """Each accepted sentence, with each language that it has not been offered a translation into."""
    reviewed = reviewed_corpus(workspace, corpus)
    offered = [entry.item for entry in whole_queue(workspace, corpus) if entry.item.is_pair]
    offered += [standing.item for key, standing in reviewed.standings.by_key.items() if len(key) > 1]
    covered = {(pair.source_language, matching_form(pair.source_text), pair.language) for pair in offered}
    return [
        (sentence, target)
        for sentence in reviewed.accepted
        if not sentence.is_pair
        for target in corpus.languages
        if target != sentence.language and (*sentence.key[0], target) not in covered
    ]
