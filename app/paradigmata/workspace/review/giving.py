"""Giving verdicts, taking them back, and undoing a batch of them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import Connection

from paradigmata.analogy.text import MAX_SYMBOLS, matching_form
from paradigmata.errors import InputError, LimitError, NotFoundError
from paradigmata.lexicon.facts import NO_FORM, means_no_form
from paradigmata.store import verdicts
from paradigmata.store.corpora import StoredCorpus
from paradigmata.store.database import now
from paradigmata.store.items import CELL, Item, ItemKey
from paradigmata.store.verdicts import Verdict, Word
from paradigmata.workspace.review.notices import came_too_late, left_alone, translations_left_behind, why_not_in_effect
from paradigmata.workspace.review.rules import Standing, opinion, replaces
from paradigmata.workspace.review.standings import latest_standings
from paradigmata.workspace.workspace import ANONYMOUS, User, Workspace, checked_name, language_in


class Batch(NamedTuple):
    """What a sender says of verdicts that it may have had to keep for a while, or to send twice."""

    name: str | None = None  # a batch of this name is stored only once
    sender: str | None = None  # one sender's batches come in the order in which they were given
    age: float = 0  # in seconds
    avoids_disputes: bool = False  # for many verdicts at once, from a page that may not show colleagues' latest ones


UNNAMED = Batch()


class Receipt(NamedTuple):
    standing: Standing
    notice: str | None  # why the verdict does not take effect, or what else it keeps out


def reviewer_name(typed: str | None) -> str:
    return checked_name(typed, "a reviewer") if typed and matching_form(typed) else ANONYMOUS.name


def give(
    workspace: Workspace, corpus: StoredCorpus, given: Sequence[Verdict], user: User = ANONYMOUS, batch: Batch = UNNAMED
) -> list[Receipt]:
    """Store all the verdicts or none, and say how each of their items stands now."""
    time = now() - timedelta(seconds=batch.age)
    checked = [
        _checked(corpus, each, user)._replace(time=time, batch=batch.name, sender=batch.sender) for each in given
    ]
    left_out = _disputing(workspace, corpus, checked) if batch.avoids_disputes else {}
    with workspace.database.writing() as connection:
        revision = verdicts.next_revision(connection, corpus)
        if not (batch.name and verdicts.in_batch(connection, corpus, batch.name)):
            kept = [verdict for verdict in checked if id(verdict) not in left_out]
            too_late = _record(connection, corpus, revision, kept, has_waited=batch.age > 0)
            left_out |= {id(verdict): came_too_late(verdict) for verdict in too_late}
    with latest_standings(workspace, corpus, revision) as standings:
        left_behind = translations_left_behind(workspace, corpus, checked, standings)
        receipts = []
        for each in checked:
            notice = left_out.get(id(each)) or why_not_in_effect(each, standings) or left_behind.get(each.item.key)
            receipts.append(Receipt(standings.of(each.item), notice))
        return receipts


def _disputing(workspace: Workspace, corpus: StoredCorpus, given: list[Verdict]) -> dict[int, str]:
    """A notice for each verdict that differs from how its item stands, by the verdict's `id()`."""
    with latest_standings(workspace, corpus, corpus.verdict_revision) as standings:
        return {
            id(verdict): left_alone(verdict, standing)
            for verdict in given
            if (standing := standings.of(verdict.item)).status not in ("undecided", opinion(verdict))
            and not standing.by(verdict.reviewer)
        }


def withdraw(workspace: Workspace, corpus: StoredCorpus, verdict_id: int, user: User) -> None:
    """Take back a verdict if it is the user's own, or a settlement."""
    with workspace.database.reading() as connection:
        verdict = verdicts.with_id(connection, corpus, verdict_id)
    if verdict and (verdict.settles or verdict.reviewer == user.name):
        if verdict.is_void:  # it counts for nothing, and the verdict that does must stay
            with workspace.database.writing() as connection:
                verdicts.write(connection, corpus, verdicts.next_revision(connection, corpus), [verdict], [])
        else:
            give(workspace, corpus, [Verdict(verdict.item, user.name, "undecided", settles=verdict.settles)], user)


def settle(workspace: Workspace, corpus: StoredCorpus, on: int, word: Word, correction: str, user: User) -> str | None:
    """Settle the item that the verdict `on` is about. Returns why that does not take effect, if it does not."""
    user.require_admin("settle a dispute")
    with workspace.database.reading() as connection:
        verdict = verdicts.with_id(connection, corpus, on)
    with latest_standings(workspace, corpus, corpus.verdict_revision) as standings:
        if not verdict or standings.of(verdict.item).status != "disputed":
            raise NotFoundError("That dispute has changed or been settled since the page was shown. Look at it again.")
    [receipt] = give(workspace, corpus, [Verdict(verdict.item, user.name, word, correction, settles=True)], user)
    return receipt.notice


def undo(workspace: Workspace, corpus: StoredCorpus, batch_name: str, user: User) -> None:
    """End a batch's verdicts, and bring back those that it replaced. What has been judged again since then stays."""
    with workspace.database.writing() as connection:
        revision = verdicts.next_revision(connection, corpus)
        batch = verdicts.in_batch(connection, corpus, batch_name)
        if not batch or (user.has_account and batch[0].reviewer != user.name):
            return
        given_at = min(verdict.since for verdict in batch)
        ended = [verdict for verdict in batch if verdict.until is None]
        replaced = [
            each for each in verdicts.changed(connection, corpus, given_at - 1, given_at) if each.since < given_at
        ]
        history = verdicts.history(connection, corpus, [verdict.item for verdict in replaced])
        later = _by_item(
            [each for each in history if each.until is None and each.batch != batch_name and not each.is_void]
        )
        restored = [old for old in replaced if not any(replaces(other, old) for other in later[old.item.key])]
        verdicts.write(connection, corpus, revision, ended, restored)


def _record(
    connection: Connection, corpus: StoredCorpus, revision: int, given: list[Verdict], *, has_waited: bool
) -> list[Verdict]:
    """Store each verdict in place of those that it replaces. Returns any that came too late to be stored."""
    history = _by_item(verdicts.history(connection, corpus, [*_items_of(verdict) for verdict in given]))
    ended: dict[int, Verdict] = {}
    new = _by_item([])
    too_late = []
    for verdict in given:
        keys = [item.key for item in _items_of(verdict)]
        earlier = [old for key in keys for old in history[key] if replaces(verdict, old)]
        if has_waited and any(_is_later(old, verdict) for old in earlier):
            too_late.append(verdict)
            continue
        ended |= {old.id: old for old in earlier if old.until is None}
        for key in keys:
            new[key] = [other for other in new[key] if not replaces(verdict, other)]
        new[verdict.item.key].append(verdict)
    kept = {id(verdict) for some in new.values() for verdict in some}
    verdicts.write(connection, corpus, revision, ended.values(), [each for each in given if id(each) in kept])
    return too_late


def _items_of(verdict: Verdict) -> list[Item]:
    return [verdict.item, verdict.corrected] if verdict.correction else [verdict.item]


def _by_item(some: list[Verdict]) -> defaultdict[ItemKey, list[Verdict]]:
    groups = defaultdict(list)
    for verdict in some:
        groups[verdict.item.key].append(verdict)
    return groups


def _is_later(stored: Verdict, waiting: Verdict) -> bool:
    """A sender's own order is known, and is not left to times that the network has blurred."""
    is_same_sender = waiting.sender is not None and stored.sender == waiting.sender
    return not is_same_sender and bool(stored.time and waiting.time and stored.time > waiting.time)


def _checked(corpus: StoredCorpus, verdict: Verdict, user: User) -> Verdict:
    if verdict.settles:
        user.require_admin("settle a dispute")
    item = _checked_item(corpus, verdict.item)
    correction = verdict.correction.strip()
    _check_text(correction)
    if correction and verdict.verdict != "accepted":
        raise InputError(
            "A correction goes with the verdict “accepted”: it is the corrected sentence that is accepted."
        )
    if item.cell and means_no_form(correction):
        correction = NO_FORM
    if matching_form(correction) in ("", matching_form(item.text)):
        correction = ""
    reviewer = user.name if user.has_account else reviewer_name(verdict.reviewer or user.name)
    return Verdict(item, reviewer, verdict.verdict, correction, verdict.settles)


def _checked_item(corpus: StoredCorpus, item: Item) -> Item:
    if not matching_form(item.text):
        raise InputError("A verdict needs the text of a sentence.")
    for text in (item.text, item.source_text, *item.origin):
        _check_text(text)
    language = language_in(corpus, item.language)
    if item.source_language == CELL and not item.cell:
        raise InputError("A verdict on a labelled form needs its lemma and its features.")
    if item.cell:
        return Item.of_form(language, item.cell[0], item.text.strip(), item.cell[1], item.origin)
    source_language = language_in(corpus, item.source_language) if item.source_language else ""
    if bool(source_language) != bool(matching_form(item.source_text)) or source_language == language:
        raise InputError("A verdict on a translation needs its source text, and the other language that this is in.")
    source_text = item.source_text.strip() if source_language else ""
    return Item(language, item.text.strip(), source_language, source_text, item.origin)


def _check_text(text: str) -> None:
    length = max(len(text), len(matching_form(text)))  # NFC can lengthen a text
    if length > MAX_SYMBOLS:
        raise LimitError(f"A sentence has {length:,} characters, and the limit is {MAX_SYMBOLS:,}.")
    if re.search("[\ud800-\udfff]", text):
        raise InputError("A sentence that is judged cannot hold half of a surrogate pair.")
