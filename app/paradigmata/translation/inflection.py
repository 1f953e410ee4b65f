"""Word pairs whose two sides are alike, such as bind and bound: the input changes as its likest words do."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import Indel, Postfix, Prefix

from paradigmata.analogy.solver import solve_all
from paradigmata.translation.cubes import EFFORT
from paradigmata.translation.suggestions import Pair, Step

NEIGHBOURS = 40
SHARPNESS = 8  # how much more a word counts for each further letter that it shares


def are_inflections(pairs: Sequence[Pair]) -> bool:
    sample = pairs[:: len(pairs) // 500 + 1]
    alike = sum(" " not in source and Indel.normalized_similarity(source, target) > 0.5 for source, target in sample)
    return alike * 2 > len(sample)


class Inflections:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        # What decides a change stands at the end where the changes are.
        kept_starts = sum(Prefix.similarity(*pair) - Postfix.similarity(*pair) for pair in pairs)
        self._direction = -1 if kept_starts >= 0 else 1
        self._sorted = sorted((pair[0][:: self._direction], pair) for pair in pairs)

    def inflect(self, word: str) -> list[tuple[Step, float]]:
        """Each solution of source : target :: word : x, with its share of the vote, best first."""
        key = word[:: self._direction]
        place = bisect_left(self._sorted, (key,))
        near = self._sorted[max(0, place - NEIGHBOURS) : place + NEIGHBOURS]
        ranked = [(Prefix.similarity(key, other), pair) for other, pair in near]
        ranked.sort(key=lambda entry: -entry[0])
        equations = [(*pair, word) for _, pair in ranked]
        solved = solve_all(equations, keep=8, effort=EFFORT).by_equation()
        votes: Counter[str] = Counter()
        steps: dict[str, Step] = {}
        for (shared, pair), solutions in zip(ranked, solved, strict=True):
            if solutions:
                source, target = pair
                text = max(solutions, key=lambda text: self._likeness(text, target))
                # A stored word that is all of the input's end is likely its base, as freeze is of unfreeze.
                is_base = shared == len(source) and shared > 2
                closeness = shared + 1 if is_base else shared
                votes[text] += SHARPNESS ** min(closeness, 12)
                steps.setdefault(text, Step(word, text, "word analogy", (Step(*pair, "stored"),)))
        return [(steps[text], vote / (votes.total() + 1)) for text, vote in votes.most_common() if text]

    def _likeness(self, text: str, model: str) -> int:
        return Prefix.similarity(text[:: self._direction], model[:: self._direction])
