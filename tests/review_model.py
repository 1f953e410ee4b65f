"""The rules of review, as plainly as they can be put, for the product to be checked against.

An item is a frozenset of one or two (language, text). A verdict is (word, side, new side): `side` is the one that was
judged, which for a pair is its translation, and `new side` is its correction or None.
"""

from itertools import combinations

SETTLEMENT = "the settlement"


def corrected(item, verdict):
    _, side, new = verdict
    return item - {side} | {new}


class Model:
    def __init__(self, rows):
        self.imported = [frozenset(row.items()) for row in rows]
        self.verdicts = {}  # by reviewer and item, oldest first
        self.settlers = {}

    def give(self, reviewer, item, verdict, settles=False):
        holder = SETTLEMENT if settles else reviewer
        self.verdicts.pop((holder, item), None)
        if verdict[2]:
            new = corrected(item, verdict)
            self.verdicts.pop((reviewer, new), None)
            if settles and self.settlers.get(new) == reviewer:
                self.verdicts.pop((SETTLEMENT, new), None)
        if verdict[0] != "undecided":
            self.verdicts[holder, item] = verdict
            if settles:
                self.settlers[item] = reviewer

    def is_settled_on(self, item):
        """As the correction of another."""
        settled = [(other, verdict) for (holder, other), verdict in self.verdicts.items() if holder == SETTLEMENT]
        return any(verdict[2] and corrected(other, verdict) == item for other, verdict in settled)

    def counting(self, item):
        """The verdicts given on the item itself that count, by their authors."""
        if (SETTLEMENT, item) in self.verdicts:
            return {self.settlers[item]: self.verdicts[SETTLEMENT, item]}
        if self.is_settled_on(item):
            return {}
        return {reviewer: verdict for (reviewer, other), verdict in self.verdicts.items() if other == item}

    def opinions(self, item):
        return {corrected(item, verdict) if verdict[2] else verdict[0] for verdict in self.counting(item).values()}

    def challengers(self, item):
        """The items that all their reviewers correct to this one, if one of those has said nothing of it since."""
        if (SETTLEMENT, item) in self.verdicts:
            return []
        return [
            other
            for other in {other for _, other in self.verdicts}
            if self.opinions(other) == {item}
            and (
                (SETTLEMENT, other) in self.verdicts
                or any((who, item) not in self.verdicts for who in self.counting(other))
            )
        ]

    def correction_stands(self, item, path=()):
        """True, False, or None if that depends on itself."""
        if item in path:
            return None
        others = [self.correction_stands(other, (*path, item)) for other in self.challengers(item)]
        return False if True in others else None if None in others else True

    def all_opinions(self, item):
        is_a_correction = any(self.correction_stands(other) is not False for other in self.challengers(item))
        return self.opinions(item) | ({"accepted"} if is_a_correction else set())

    def standing(self, item):
        opinions = self.all_opinions(item)
        if len(opinions) != 1:
            return "disputed" if opinions else "undecided"
        [opinion] = opinions
        return opinion if isinstance(opinion, str) else "corrected"

    def items(self):
        judged = {item for _, item in self.verdicts}
        return judged | {corrected(item, verdict) for (_, item), verdict in self.verdicts.items() if verdict[2]}

    def accepted(self):
        return {
            item
            for item in self.items()
            if self.standing(item) == "accepted"
            and all(self.standing(frozenset([side])) in ("accepted", "undecided") for side in item)
        }

    def may_stay(self, item):
        """Of something imported."""
        return self.standing(item) == "undecided" or "accepted" in self.all_opinions(item)

    def is_untouched(self, row):
        return all(self.may_stay(part) for part in parts_of(row))


def parts_of(row):
    """Its sentences and its pairs."""
    return {frozenset(sides) for size in (1, 2) for sides in combinations(row, size)}
