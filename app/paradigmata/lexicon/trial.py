"""Fitting confidence to the lexicon at hand, by guessing some of its forms that were held out."""

import random
from collections.abc import Mapping

import numpy as np

from paradigmata.lexicon.guessing import Guesser, Request, chances_of
from paradigmata.lexicon.known import Forms
from paradigmata.scoring.calibration import best_shift

MOST_HELD_OUT, SHARE_HELD_OUT = 150, 0.1
MOST_LEMMAS = 400  # whose lemmas rhyme, since those are each other's models


def shift_for(paradigms: Mapping[str, Forms], lemmas: list[str], earlier: Guesser) -> float:
    """What to add to the scores. It is never above 0: a known form is easier to guess than most holes are."""
    start = max(0, len(lemmas) - MOST_LEMMAS) // 2
    kept = {lemma: dict(paradigms[lemma]) for lemma in lemmas[start : start + MOST_LEMMAS]}
    if len(kept) < len(lemmas) and sum(map(len, kept.values())) < 5 * MOST_LEMMAS:
        return 0.0  # its forms are scattered, so a part of it would have too few models to be a fair test
    cells = [(lemma, label) for lemma, forms in kept.items() for label in sorted(forms)]
    held_out = random.Random(0).sample(cells, min(MOST_HELD_OUT, int(SHARE_HELD_OUT * len(cells))))
    answers = [kept[lemma].pop(label) for lemma, label in held_out]
    if not answers:
        return 0.0
    guesses = Guesser(kept, earlier).guesses([Request(lemma, kept[lemma], label) for lemma, label in held_out])
    chances = np.array([chances_of(own)[0] for own in guesses]).clip(1e-4, 1 - 1e-4)
    is_right = np.array([own[0].text in forms for own, forms in zip(guesses, answers, strict=True)], np.float64)
    return min(0.0, best_shift(np.log(chances / (1 - chances)), is_right))
