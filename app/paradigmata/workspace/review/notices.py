"""Telling a reviewer why a verdict does not take effect."""

from collections import defaultdict
from collections.abc import Iterable

from paradigmata.formats.languages import language_name
from paradigmata.store.corpora import StoredCorpus
from paradigmata.store.items import Item, ItemKey
from paradigmata.store.verdicts import Verdict
from paradigmata.workspace.review.imported import rows_holding, sides_of
from paradigmata.workspace.review.rules import Standing, opinion
from paradigmata.workspace.review.standings import Standings
from paradigmata.workspace.workspace import Workspace
lazy from paradigmata.translation.codes import placeholders_of

SETTLING = "An administrator can settle that under Verdicts."


def with_full_stop(clause: str) -> str:
    """A quoted sentence brings its own."""
    return clause if clause.endswith((".”", "!”", "?”", "。”")) else f"{clause}."


def what_was_said(verdict: Verdict, about: Item) -> str:
    """Such as: corrected it to “B”. The text that was judged is named if it is not that of `about`."""
    is_same = verdict.item.key == about.key and (verdict.item.language == about.language or not verdict.correction)
    it = "it" if is_same else f"“{verdict.item.text}”"
    if not verdict.correction:
        return f"{verdict.verdict} {it}"
    if verdict.corrected.key == about.key:
        return f"gave it as a correction of {it}"
    return f"corrected {it} to “{verdict.correction}”"


def who_said_what(standing: Standing, about: Item, besides: str = "") -> str:
    """Such as: Ann accepted it, and Bo rejected it."""
    counting = _others([*standing.deciding, *standing.corrections_to_it], besides)
    return with_full_stop(", and ".join(f"{each.reviewer} {what_was_said(each, about)}" for each in counting))


def _others(verdicts: Iterable[Verdict], reviewer: str) -> list[Verdict]:
    return [verdict for verdict in verdicts if verdict.reviewer != reviewer]


def came_too_late(verdict: Verdict) -> str:
    return f"A verdict on “{verdict.item.text}” had waited to be sent. You have judged it again since, and that stands."


def left_alone(verdict: Verdict, standing: Standing) -> str:
    return f"“{verdict.item.text}” was left alone: {who_said_what(standing, verdict.item)}"


def translations_left_behind(
    workspace: Workspace, corpus: StoredCorpus, given: Iterable[Verdict], standings: Standings
) -> dict[ItemKey, str]:
    """A notice for each corrected sentence whose accepted translations leave the corpus.

    An imported row follows a correction of its sentence, but a translation was accepted for the old text only.
    """
    corrected = {each.item.key[0] for each in given if each.correction and not each.item.is_pair}
    pairs = defaultdict(list)
    for key, standing in standings.by_key.items() if corrected else ():
        if len(key) == 2 and standing.status == "accepted" and not standing.item.cell:
            for side in corrected.intersection(key):
                pairs[side].append(standing.item)
    imported = rows_holding(workspace, corpus, pairs)
    notices: dict[ItemKey, str] = {}
    for side, some in pairs.items():
        left = [pair for pair in some if not any(sides_of(row.texts).issuperset(pair.key) for row in imported[side])]
        if texts := [f"“{text}”" for pair in left for language, text in pair.texts.items() if language != side[0]]:
            clause = f"What was accepted as a translation of “{side[1]}” leaves the corpus with it: {', '.join(texts)}"
            notices[side,] = with_full_stop(clause)
    return notices


def why_not_in_effect(verdict: Verdict, standings: Standings) -> str | None:
    """None if it is in effect."""
    if verdict.verdict == "undecided":
        return None
    if verdict.is_void:
        return f"A later verdict by {verdict.reviewer} took this one back."
    item, standing = verdict.item, standings.of(verdict.item)
    if settlement := standing.settlement:
        settled_as = opinion(settlement) if settlement.item.key == item.key else "accepted"
        if settled_as != opinion(verdict):
            return with_full_stop(f"“{item.text}” is settled: {settlement.reviewer} {what_was_said(settlement, item)}")
    if standing.status == "disputed":
        return f"“{item.text}” is disputed: {who_said_what(standing, item, verdict.reviewer)} {SETTLING}"
    text = verdict.correction or item.text
    if (
        item.is_pair
        and not item.cell
        and (verdict.correction or verdict.approves)
        and placeholders_of(text) != placeholders_of(item.source_text)
    ):
        wanted = " ".join(placeholders_of(item.source_text).elements()) or "none"
        return f"“{text}” will not be offered, since its placeholders differ from its source's, which has {wanted}."
    if verdict.correction:
        return _why_correction_is_out(verdict, standings)
    return _why_pair_is_out(item, standings) if verdict.approves else None


def _why_correction_is_out(verdict: Verdict, standings: Standings) -> str | None:
    new = verdict.corrected
    standing = standings.of(new)
    if not standing.is_doubted:
        return _why_pair_is_out(new, standings)
    if standing.status == "disputed":
        return f"“{new.text}” is disputed: {who_said_what(standing, new, verdict.reviewer)} {SETTLING}"
    return f"“{new.text}” stays out of the corpus: {who_said_what(standing, new)}"


def _why_pair_is_out(item: Item, standings: Standings) -> str | None:
    for language in standings.doubted_sentences(item.key):
        sentence = Item(language, item.texts[language])
        reason = who_said_what(standings.of(sentence), sentence)
        return f"The pair stays out of the corpus because of its {language_name(language)}, “{sentence.text}”: {reason}"
    return None
