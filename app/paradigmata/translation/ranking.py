"""One ranking for the translations that every method proposes, and the confidence of each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from paradigmata.arrays import Floats
from paradigmata.scoring.ngrams import GAPS, LOG_PROBABILITY, ngram_scores
from paradigmata.translation.bitext import Bitext
from paradigmata.translation.cubes import CubeResult
from paradigmata.translation.fragments import Assembly, ParsedInput


@dataclass
class Candidate:
    text: str
    entry: int | None = None  # in the assembly
    cube: CubeResult | None = None
    recursion: CubeResult | None = None


def signals(
    candidates: Sequence[Candidate], parsed: ParsedInput, assembly: Assembly, bitext: Bitext
) -> dict[str, Floats]:
    texts, size = [candidate.text for candidate in candidates], len(parsed.words)
    targets = bitext.target.split(texts)[1]
    lengths, read, adequacy = (
        np.diff(targets.starts),
        ngram_scores(bitext.model, targets),
        bitext.adequacy(parsed.words, targets),
    )
    assembled = np.array([candidate.entry is not None for candidate in candidates])
    scores = np.array([-np.inf if c.entry is None else assembly.score(c.entry) for c in candidates])
    deficits = np.where(assembled, scores, 0) - np.where(assembled, scores.max(), 0)
    cubes, recursions = (
        np.array([o.weight if (o := getattr(c, name)) else 0 for c in candidates]) for name in ("cube", "recursion")
    )
    likeness = process.cdist(texts, texts, scorer=Indel.normalized_similarity).astype(np.float64)
    beliefs = np.exp(deficits) * assembled
    beliefs, cube_shares = beliefs / (beliefs.sum() + 1e-9), cubes / (cubes.sum() + 0.5)
    everywhere = np.ones(len(texts))
    return {
        "assembled": assembled * 1.0,
        "deficit": np.log1p(-deficits),
        "belief": beliefs,
        "consensus": likeness @ beliefs,
        "from a cube": (cubes > 0) * 1.0,
        "cube weight": np.log1p(cubes),
        "cube share": cube_shares,
        "cube consensus": likeness @ cube_shares,
        "cube and assembly agree": (cubes > 0) * assembled * 1.0,
        "recursion weight": np.log1p(recursions),
        "fluency": read[:, LOG_PROBABILITY] / lengths,
        "unseen units": np.log1p(read[:, GAPS]),
        "unseen pairs": np.log1p(read[:, GAPS + 1]),
        "unseen triples": np.log1p(read[:, GAPS + 2]),
        "unseen longer runs": np.log1p(read[:, GAPS + 3 :].sum(axis=1)),
        "target given source": adequacy[:, 0],
        "source given target": adequacy[:, 1],
        "misfit": np.abs(np.log(lengths / (bitext.growth * size + 1))),
        "relative length": np.log(np.array(list(map(len, texts))) / np.mean(list(map(len, texts)))),
        # The rest are the same for every candidate: they bear on confidence alone.
        "base": everywhere,
        "nearest example": everywhere * parsed.likeness[:1].sum(),
        "unknown words": everywhere * np.log1p(parsed.unknown.sum()),
        "input length": everywhere * np.log(size),
        "ambiguity of the language": everywhere * bitext.ambiguity,
    }


def weighted(values: Mapping[str, Floats], weights: Mapping[str, float]) -> Floats:
    return np.asarray(sum(weight * values[name] for name, weight in weights.items()))
