"""Units below the word: where the rarer words of a language divide into a stem and an ending."""

from collections import defaultdict
from collections.abc import Mapping

COMMON = 20  # a word that occurs this often stays whole
LONGEST_ENDING = 7
SHORTEST_STEM = 3  # letters; one syllable is enough in Korean
ROUNDS = 4


def stem_lengths(counts: Mapping[str, int]) -> dict[str, int]:
    """For each word that divides. Each word votes for its cuts by how many others share their stems and endings."""
    cuts = {word: _possible_cuts(word) for word in counts if word[0].isalpha()}
    shares = {word: [1 / len(own)] * len(own) for word, own in cuts.items()}
    stems: defaultdict[str, float] = defaultdict(float)
    endings: defaultdict[str, float] = defaultdict(float)

    def vote(word: str, sign: int) -> None:
        for (stem, ending), share in zip(cuts[word], shares[word], strict=True):
            stems[stem] += sign * share
            endings[ending] += sign * share

    for word in cuts:
        vote(word, 1)
    for _ in range(ROUNDS):
        for word, own in cuts.items():
            vote(word, -1)
            scores = [(max(stems[stem], 0) + 1e-3) * (max(endings[ending], 0) + 1e-4) for stem, ending in own]
            total = sum(scores)
            shares[word] = [score / total for score in scores]
            vote(word, 1)
    best = {word: max(zip(shares[word], own, strict=True))[1][0] for word, own in cuts.items() if counts[word] < COMMON}
    return {word: len(stem) for word, stem in best.items() if stem != word}


def _possible_cuts(word: str) -> list[tuple[str, str]]:
    """A vowel sign or a joiner stays with its letter."""
    places = [
        place
        for place in range(max(1, len(word) - LONGEST_ENDING), len(word))
        if word[place].isalpha() and (place >= SHORTEST_STEM or "가" <= word[0] <= "힣")
    ]
    return [(word[:place], word[place:]) for place in (*places, len(word))]
