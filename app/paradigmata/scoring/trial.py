"""Trying a corpus on itself: which of the forms that it suggests does it turn out to have?"""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import regex

from paradigmata.analogy.symbols import pack
from paradigmata.scoring.calibration import Calibration, calibrated, chances
from paradigmata.scoring.forms import fitted_network, pooled, traits
from paradigmata.scoring.paradigm_model import ParadigmModel
from paradigmata.scoring.proposals import proposals_from

LIKELY_FORM, LIKELY_SENTENCE = 0.8, 0.91  # the confidences from which what is generated counts as likely
LOOKED_AT, SOURCES, PROPOSALS = 200, 1500, 8000  # at most
FEWER_FOR_SENTENCES = 4  # since they take longer to judge, and the trial has less say over them
# Even a phrasebook has only 7% of its proposals. Sentences that have more were collected as full paradigms.
DENSE = 0.1

_SENTENCE = regex.compile(r"\p{Sentence_Terminal}\W*$|\S \S+ \S|.{25}")


class Trial(NamedTuple):
    calibration: Calibration
    is_paradigmatic: bool  # it lists forms, or sentences in full sets, so that a gap in it means something
    recovered: int  # of its own entries, how many the rest of it made likely
    density: float  # the share of the proposals that it has


def are_sentences(texts: Sequence[str] | ParadigmModel) -> bool:
    """Whether most of them have a full stop or the like, or three words, or are too long for a word."""
    sample = [texts[number] for number in range(0, len(texts), len(texts) // LOOKED_AT + 1)]
    return 2 * sum(bool(_SENTENCE.search(text)) for text in sample) > len(sample)


def tried(model: ParadigmModel) -> Trial:
    generator, has_sentences = random.Random(0), are_sentences(model)
    fewer = FEWER_FOR_SENTENCES if has_sentences and len(model) > PROPOSALS else 1
    sources = generator.sample(range(len(model)), min(len(model), SOURCES // fewer))
    texts = proposals_from(model.orders, np.array(sources, np.int64)).texts
    proposals = pack(generator.sample(texts, min(len(texts), PROPOSALS // fewer)))
    is_attested = model.holds(proposals)

    network = fitted_network("form")
    found = traits(network, pooled(network, model.read(proposals)[1])).astype(np.float64)
    prior = Calibration(network["last"].astype(np.float64), float(network["last bias"]), 0)
    calibration = calibrated(prior, found, is_attested)
    # Absence from a full corpus counts against a form, but the forms that it has are not absent.
    is_likely = chances(calibration.log_odds(found) + max(calibration.fullness, 0)) >= LIKELY_FORM
    density = float(is_attested.sum() / max(1, len(is_attested)))
    recovered = int(np.count_nonzero(is_likely & is_attested))
    return Trial(calibration, density > DENSE or not has_sentences, recovered, density)
