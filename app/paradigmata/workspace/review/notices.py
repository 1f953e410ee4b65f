"""Telling a reviewer why a verdict does not take effect."""

from collections.abc import Iterable

from paradigmata.formats.languages import language_name
from paradigmata.store.items import Item
from paradigmata.store.verdicts import Verdict
from paradigmata.workspace.review.rules import Standing, opinion
from paradigmata.workspace.review.standings import Standings

SETTLING = "An administrator can settle that under Verdicts."


def what_was_said(verdict: Verdict) -> str:
    return f"corrected it to “{verdict.correction}”" if verdict.correction else f"{verdict.verdict} it"


def who_said_what(standing: Standing, besides: str = "") -> str:
    """Such as: Ann accepted it, and Bo rejected it."""
    said = [f"{each.reviewer} {what_was_said(each)}" for each in _others(standing.deciding, besides)]
    said += [f"{each.reviewer} gave it as a correction" for each in _others(standing.corrections_to_it, besides)]
    return ", and ".join(said)


def _others(verdicts: Iterable[Verdict], reviewer: str) -> list[Verdict]:
    return [verdict for verdict in verdicts if verdict.reviewer != reviewer]


def why_not_in_effect(verdict: Verdict, standings: Standings) -> str | None:
    """None if it is in effect."""
    if verdict.verdict == "undecided":
        return None
    if verdict.is_void:
        return f"A later verdict by {verdict.reviewer} took this one back."
    item, standing = verdict.item, standings.of(verdict.item)
    if (settlement := standing.settlement) and opinion(settlement) != opinion(verdict):
        return f"“{item.text}” is settled: {settlement.reviewer} {what_was_said(settlement)}."
    if standing.status == "disputed":
        return f"“{item.text}” is disputed: {who_said_what(standing, verdict.reviewer)}. {SETTLING}"
    if verdict.correction:
        return _why_correction_is_out(verdict, standings)
    return _why_pair_is_out(item, standings) if verdict.approves else None


def _why_correction_is_out(verdict: Verdict, standings: Standings) -> str | None:
    standing = standings.of(verdict.corrected)
    if not standing.is_doubted:
        return _why_pair_is_out(verdict.corrected, standings)
    if standing.status == "disputed":
        return f"“{verdict.correction}” is disputed: {who_said_what(standing, verdict.reviewer)}. {SETTLING}"
    return f"“{verdict.correction}” stays out of the corpus: {who_said_what(standing)}."


def _why_pair_is_out(item: Item, standings: Standings) -> str | None:
    for language in standings.doubted_sentences(item.key):
        text = item.texts[language]
        reason = who_said_what(standings.of(Item(language, text)))
        return f"The pair stays out of the corpus because of its {language_name(language)}, “{text}”: {reason}."
    return None
