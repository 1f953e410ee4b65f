"""Asking a speaker for forms, one at a time or as a list; and sending holes to the queue."""

from collections.abc import Collection
from itertools import islice
from typing import NamedTuple

from paradigmata.analogy.text import matching_form
from paradigmata.errors import InputError
from paradigmata.lexicon.facts import LONGEST, forms_in
from paradigmata.lexicon.lexicon import Lexicon
from paradigmata.lexicon.questions import Hole
from paradigmata.paradigm.cells import Cell
from paradigmata.store.items import Item, cell_name
from paradigmata.store.queues import Queued
from paradigmata.store.verdicts import Verdict
from paradigmata.workspace.review.giving import give
from paradigmata.workspace.review.lexicons import lexicon_of
from paradigmata.workspace.review.queue import enqueue
from paradigmata.workspace.review.reviewed import reviewed_corpus
from paradigmata.workspace.workspace import Scope, User, Workspace

FOLLOWED = 300  # holes in which the effect of an answer is looked for
MOST_QUEUED = 2000


class Question(NamedTuple):
    lemma: str
    label: str
    guesses: list[Cell]
    example: tuple[str, str] | None  # another lemma and its form in that cell, to show the speaker what is meant


class Effect(NamedTuple):
    lemma: str
    label: str
    before: Cell
    after: Cell


def questions(workspace: Workspace, scope: Scope, limit: int, skipped: Collection[str] = ()) -> list[Question]:
    """`skipped` holds cells as `cell_name` names them."""
    lexicon = lexicon_of(workspace, scope)
    # Another answer would not settle a dispute; that is done under Verdicts.
    standings = reviewed_corpus(workspace, scope.corpus).standings.by_key.values()
    skipped = {*skipped, *(each.item.source_text for each in standings if each.status == "disputed" and each.item.cell)}
    ranked = lexicon.questions(limit + len(skipped))
    holes = [(x, label) for x, label in ranked if cell_name(x, label) not in skipped][:limit]
    return questions_on(lexicon, holes)


def questions_on(lexicon: Lexicon, holes: list[Hole]) -> list[Question]:
    found = zip(holes, lexicon.inflect_many(holes), strict=True)
    return [Question(lemma, label, guesses, lexicon.example_of(label)) for (lemma, label), guesses in found]


def answer(workspace: Workspace, scope: Scope, hole: Hole, guess: str, form: str, user: User) -> str | None:
    """Accept the guess, or correct it to the form. Returns why that does not take effect, if it does not."""
    if not forms_in(form) or len(matching_form(form)) > LONGEST:
        raise InputError(f"A form needs 1 to {LONGEST} characters. Otherwise press “No such form” or “Skip”.")
    item = Item.of_form(scope.language, hole[0], guess, hole[1])
    [receipt] = give(workspace, scope.corpus, [Verdict(item, user.name, "accepted", form)], user)
    return receipt.notice


def effects(workspace: Workspace, scope: Scope, hole: Hole, since: int) -> list[Effect]:
    """The other holes of the lemma and of the cell that have a new form, or a newly likely one, since that revision."""
    before, after = lexicon_of(workspace, scope, since), lexicon_of(workspace, scope)
    holes = _related(after, hole)
    compared = zip(holes, before.inflect_many(holes), after.inflect_many(holes), strict=True)
    found = [Effect(*each, old[0], new[0]) for each, old, new in compared]
    changed = [each for each in found if each.before.text != each.after.text or each.after.likely > each.before.likely]
    return sorted(changed, key=lambda each: each.before.text == each.after.text)


def _related(lexicon: Lexicon, hole: Hole) -> list[Hole]:
    own = [(hole[0], label) for label in lexicon.labels_of(hole[0])]
    others = (each for each in islice(lexicon.holes(), 50 * FOLLOWED) if each[1] == hole[1])
    return [each for each in dict.fromkeys([*own, *others]) if lexicon.is_open(*each)][:FOLLOWED]


def send_to_queue(workspace: Workspace, scope: Scope, lemma: str = "") -> int:
    """The best guess for each hole of the lemma, or for the first of the lexicon's. Returns how many were new."""
    lexicon = lexicon_of(workspace, scope)
    every = ((lemma, label) for label in lexicon.labels_of(lemma)) if lemma else lexicon.holes()
    holes = list(islice(every, MOST_QUEUED))
    entries = [
        Queued(Item.of_form(scope.language, own, best.text, label, best.support or ()), best.confidence)
        for (own, label), (best, *_) in zip(holes, lexicon.inflect_many(holes), strict=True)
        if best.kind == "generated" and best.confidence
    ]
    return enqueue(workspace, scope.corpus, entries)
