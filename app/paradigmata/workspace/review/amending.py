"""What the standings make of one imported row."""

from itertools import combinations

from paradigmata.store.items import ItemKey
from paradigmata.workspace.review.imported import sides_of
from paradigmata.workspace.review.rules import UNDECIDED, Standing
from paradigmata.workspace.review.standings import ReviewedRow, Standings


def amended(texts: dict[str, str], standings: Standings) -> list[ReviewedRow]:
    """The row with its corrections made and without what is out; then any sentence that had to be set apart.

    A rejected pair loses its translation, and its source stays. So a sentence is set apart if it is the translation in
    one such pair and the source in another.
    """
    texts = dict(texts)
    since = 0
    corrected: set[str] = set()
    made: set[ItemKey] = set()  # settlements can correct in a circle
    apart: list[ReviewedRow] = []
    while objections := _objections(texts, corrected, standings):
        standing = objections[0]
        verdict = next(verdict for verdict in standing.deciding if not verdict.approves)
        language = verdict.item.language
        if standing.status == "corrected" and verdict.item.key not in made and _has_source(standing, standings):
            texts[language] = verdict.correction
            since = verdict.id
            corrected.add(language)
            made.add(verdict.item.key)
            continue
        text = texts.pop(language)
        is_source = any(each.item.source_language == language for other in objections for each in other.deciding)
        if is_source and language not in corrected:
            apart += amended({language: text}, standings)
        corrected.discard(language)
    return [ReviewedRow(texts, sides_of(texts), since if corrected else 0, frozenset(corrected)), *apart]


def _objections(texts: dict[str, str], corrected: set[str], standings: Standings) -> list[Standing]:
    """The standings that the row cannot stay as it is with, the most pressing first.

    Pairs come before sentences, or mending a sentence would hide the verdict on its pair.
    """
    sides = sorted(sides_of(texts))
    found = []
    for key in [*combinations(sides, 2), *combinations(sides, 1)]:
        standing = standings.by_key.get(key, UNDECIDED)
        is_as_imported = corrected.isdisjoint(language for language, _ in key)
        may_stay = standing.status == "disputed" and standing.has_acceptance and is_as_imported
        if standing.is_doubted and not may_stay:
            found.append(standing)
    return sorted(found, key=lambda standing: (not standing.item.is_pair, standing.status != "corrected"))


def _has_source(standing: Standing, standings: Standings) -> bool:
    """A corrected translation cannot join while its source is rejected or disputed."""
    item = standing.item
    sources = [side for side in item.key if side[0] == item.source_language]
    return all(standings.by_key.get((side,), UNDECIDED).status not in ("rejected", "disputed") for side in sources)
