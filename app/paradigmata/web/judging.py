"""What pages tell their script about the verdicts on a cell."""

from collections.abc import Sequence
from typing import Any

from paradigmata.workspace.review import Standing


def review_data(
    texts: list[str], origin: Sequence[str] | None, standings: dict[str, Standing], reviewer: str
) -> dict[str, Any]:
    """What the page's script needs in order to judge a cell's solutions, and to undo that."""

    def state(standing: Standing) -> dict[str, str]:
        mine, my_correction = standing.by(reviewer)
        return {
            "verdict": standing.verdict,
            "correction": standing.correction,
            "mine": mine,
            "myCorrection": my_correction,
        }

    return {
        "texts": texts,
        "origin": origin or None,
        "states": [state(standings[text]) if text in standings else None for text in texts],
    }
