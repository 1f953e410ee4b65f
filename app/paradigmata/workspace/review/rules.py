"""The rules of review: which verdict replaces which, and what the verdicts on an item add up to."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Literal, NamedTuple

from paradigmata.store.items import Item, ItemKey
from paradigmata.store.verdicts import Verdict

Status = Literal["undecided", "accepted", "rejected", "corrected", "disputed"]


class Standing(NamedTuple):
    status: Status = "undecided"
    verdicts: Sequence[Verdict] = ()  # all that are on the item, oldest first
    deciding: Sequence[Verdict] = ()  # those that count: all of them, unless there is a settlement
    corrections_to_it: Sequence[Verdict] = ()  # of other items; each counts as its author's acceptance of this one

    @property
    def is_doubted(self) -> bool:
        return self.status in ("rejected", "corrected", "disputed")

    @property
    def has_acceptance(self) -> bool:
        """Whether anyone who counts takes the item as it is."""
        return bool(self.corrections_to_it) or any(verdict.approves for verdict in self.deciding)

    @property
    def settlement(self) -> Verdict | None:
        """Of the item itself, or of another that it corrects to this one."""
        return next((verdict for verdict in (*self.deciding, *self.corrections_to_it) if verdict.settles), None)

    @property
    def item(self) -> Item:
        """As it was first judged."""
        return self.deciding[0].item if self.deciding else self.corrections_to_it[0].corrected

    def by(self, reviewer: str) -> Verdict | None:
        """The reviewer's own verdict. A settlement is not one."""
        return next((each for each in self.verdicts if each.reviewer == reviewer and not each.settles), None)


UNDECIDED = Standing()


def replaces(new: Verdict, old: Verdict) -> bool:
    """An item has one verdict from each reviewer, and one settlement.

    A correction also takes back its author's verdict on the new text.
    """
    is_own = old.reviewer == new.reviewer
    if old.item.key == new.item.key:
        return old.settles if new.settles else is_own and not old.settles
    is_on_new_text = bool(new.correction) and old.item.key == new.corrected.key
    return is_on_new_text and is_own and (new.settles or not old.settles)


def opinion(verdict: Verdict) -> Hashable:
    """Two verdicts on an item agree if this is the same for both."""
    return verdict.corrected.key if verdict.correction else verdict.verdict


def standings(verdicts: Iterable[Verdict]) -> dict[ItemKey, Standing]:
    """The standing of each item that has a verdict, or that a correction leads to. The verdicts come oldest first."""
    given = defaultdict(list)
    for verdict in verdicts:
        given[verdict.item.key].append(verdict)
    found = {key: _from_verdicts(own) for key, own in given.items()}
    for key in _settled_as_corrections(found):
        found[key] = Standing(verdicts=found[key].verdicts)
    for key, corrections in _acceptances_by_correction(found).items():
        standing = found.get(key, UNDECIDED)
        status: Status = "disputed" if standing.is_doubted else "accepted"
        found[key] = standing._replace(status=status, corrections_to_it=corrections)
    return found


def _from_verdicts(verdicts: list[Verdict]) -> Standing:
    deciding = [verdict for verdict in verdicts if verdict.settles] or verdicts
    first, *others = deciding
    if any(opinion(other) != opinion(first) for other in others):
        return Standing("disputed", verdicts, deciding)
    return Standing("corrected" if first.correction else first.verdict, verdicts, deciding)


def _settled_as_corrections(found: dict[ItemKey, Standing]) -> set[ItemKey]:
    """To settle on a correction overrides the verdicts on the new text too, unless that has its own settlement."""
    corrections = (each.deciding[0] for each in found.values() if each.status == "corrected")
    new_keys = {correction.corrected.key for correction in corrections if correction.settles}
    return {key for key in new_keys if key in found and not found[key].settlement}


def _acceptances_by_correction(found: dict[ItemKey, Standing]) -> dict[ItemKey, list[Verdict]]:
    """For each new text, the corrections to it that stand, less those whose authors have judged it since."""
    corrected = {key: standing for key, standing in found.items() if standing.status == "corrected"}
    leading_to = defaultdict(list)
    for standing in corrected.values():
        for correction in standing.deciding:
            new_key = correction.corrected.key
            of_new_text = found.get(new_key, UNDECIDED)
            if not of_new_text.settlement and (correction.settles or not of_new_text.by(correction.reviewer)):
                leading_to[new_key].append(correction)
    fallen = _fallen({key: {each.item.key for each in leading_to.get(key, ())} for key in corrected})
    standing_ones = {key: [each for each in some if each.item.key not in fallen] for key, some in leading_to.items()}
    return {key: some for key, some in standing_ones.items() if some}


def _fallen(challengers: dict[ItemKey, set[ItemKey]]) -> set[ItemKey]:
    """The corrected items that are disputed, because someone else's correction to them stands.

    If Ann corrects A to B and Bo corrects B to C, B falls, and C gains nothing. Corrections that go round in a circle
    neither stand nor fall here, so each goes on to dispute the next.
    """
    fallen: set[ItemKey] = set()
    while True:
        stand = {key for key, others in challengers.items() if others <= fallen}
        more = {key for key, others in challengers.items() if not others.isdisjoint(stand)}
        if more == fallen:
            return fallen
        fallen = more
