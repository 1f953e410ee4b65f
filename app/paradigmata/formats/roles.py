"""What a column can be, beside text in a language."""

from typing import NamedTuple

IGNORED, UNSETTLED = "-", "?"
CREDIT, LEMMA, FEATURES, COUNT, NOTES = "credit", "lemma", "features", "count", "notes"
STATE = "state"  # it marks the translations that are fuzzy or not done

DETAILS = (CREDIT, LEMMA, FEATURES, COUNT, NOTES)
NOT_TEXT = frozenset([IGNORED, STATE, *DETAILS])


class Details(NamedTuple):
    """What is kept with a row, and is not text. Its fields are the roles in DETAILS."""

    credit: str = ""
    lemma: str = ""
    features: str = ""
    count: int | None = None  # type: ignore[assignment]  # as a frequency list gives it
    notes: str = ""

    def given(self) -> dict[str, str | int]:
        return {name: value for name, value in zip(DETAILS, self, strict=True) if value or value == 0}


NO_DETAILS = Details()


def is_language(role: str) -> bool:
    return role not in NOT_TEXT and role != UNSETTLED
