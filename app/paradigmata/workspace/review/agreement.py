"""How far reviewers agree, and where they do not."""

from collections import Counter, defaultdict
from itertools import combinations
from typing import NamedTuple

from paradigmata.workspace.review.rules import Standing
from paradigmata.workspace.review.standings import Standings


class Agreement(NamedTuple):
    reviewers: tuple[str, str]
    shared: int  # items that both judged
    alike: float
    kappa: float | None  # Cohen's; undefined when both always gave the same one verdict


def agreements(standings: Standings) -> list[Agreement]:
    """For each two reviewers, on whether an item is right as it stands. Settlements are no part of it."""
    tables: defaultdict[tuple[str, str], Counter[tuple[bool, bool]]] = defaultdict(Counter)
    for standing in standings.by_key.values():
        if standing.verdicts and len(standing.verdicts) + len(standing.corrections_to_it) > 1:
            approvals = {each.reviewer: True for each in standing.corrections_to_it if not each.settles}
            approvals |= {each.reviewer: each.approves for each in standing.verdicts if not each.settles}
            for (one, one_approves), (other, other_approves) in combinations(sorted(approvals.items()), 2):
                tables[one, other][one_approves, other_approves] += 1
    return [_agreement(reviewers, table) for reviewers, table in sorted(tables.items())]


def _agreement(reviewers: tuple[str, str], table: Counter[tuple[bool, bool]]) -> Agreement:
    shared = table.total()
    alike = (table[True, True] + table[False, False]) / shared
    first_approves = (table[True, True] + table[True, False]) / shared
    second_approves = (table[True, True] + table[False, True]) / shared
    by_chance = first_approves * second_approves + (1 - first_approves) * (1 - second_approves)
    kappa = (alike - by_chance) / (1 - by_chance) if by_chance < 1 else None
    return Agreement(reviewers, shared, alike, kappa)


def disputes(standings: Standings) -> list[Standing]:
    """Oldest first."""
    disputed = (standing for standing in standings.by_key.values() if standing.status == "disputed")
    return sorted(disputed, key=lambda standing: standing.verdicts[0].id)
