"""One ranking for the translations that every method proposes, and the confidence of each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from paradigmata.analogy.symbols import END
from paradigmata.analogy.words import words_of
from paradigmata.arrays import Floats
from paradigmata.scoring.ngrams import GAPS, LOG_PROBABILITY, MULTIPLIER, ngram_scores
from paradigmata.translation.bitext import Bitext
from paradigmata.translation.coverage import coverage_of
from paradigmata.translation.cubes import CubeResult
from paradigmata.translation.examples import sentence
from paradigmata.translation.fragments import Assembly, ParsedInput

NEAR_EXAMPLES = 6
SOFTNESS = 4  # so that many translations have a say, and not only the best


@dataclass
class Candidate:
    text: str
    entry: int | None = None  # in the assembly
    cube: CubeResult | None = None
    recursion: CubeResult | None = None


def signals(
    candidates: Sequence[Candidate], parsed: ParsedInput, assembly: Assembly, bitext: Bitext
) -> dict[str, Floats]:
    texts = [candidate.text for candidate in candidates]
    size = len(parsed.words)
    segmenter, targets, _ = bitext.target.split(texts)
    lengths = np.diff(targets.starts)
    characters = np.array([len(text) for text in texts])
    ngrams = ngram_scores(bitext.model, targets)
    coverage = coverage_of(bitext, parsed, targets, segmenter.units)
    own_words = set(words_of(bitext.target.casing.lower(parsed.masked.form)))
    may_be_new = [bool(bitext.target.stems or each.entry is None) for each in candidates]
    new_words = np.array(
        [flag and _new_words(text, bitext, own_words) for text, flag in zip(texts, may_be_new, strict=True)], np.float64
    )
    unpaired = np.array([_unpaired(text) for text in texts]) > _unpaired(parsed.masked.form)
    exactness = np.array(
        [1.0 * (each.entry is not None and assembly.is_from_one_example(each.entry)) for each in candidates]
    )
    likeness = process.cdist(texts, texts, scorer=Indel.normalized_similarity).astype(np.float64)

    assembled = np.array([candidate.entry is not None for candidate in candidates])
    scores = np.array([-np.inf if each.entry is None else assembly.score(each.entry) for each in candidates])
    deficits = np.where(assembled, scores, 0) - np.where(assembled, scores.max(), 0)
    beliefs = np.exp(deficits) * assembled
    beliefs = beliefs / (beliefs.sum() + 1e-9)

    cubes = np.array([each.cube.weight if each.cube else 0 for each in candidates])
    recursions = np.array([each.recursion.weight if each.recursion else 0 for each in candidates])
    from_cube = cubes > 0
    cube_shares = cubes / (cubes.sum() + 0.5)
    near = [
        bitext.target.join(sentence(bitext.aligned.targets, number).tolist())
        for number in parsed.examples[:NEAR_EXAMPLES].tolist()
    ]
    runs = _runs_of_letters([*texts, *near])
    own_runs, near_runs = runs[: len(texts)], runs[len(texts) :]
    votes = np.exp(deficits / SOFTNESS) * assembled
    expected = (votes / (votes.sum() + 1e-9) + cube_shares) @ own_runs
    recall, precision = own_runs @ expected / (expected.sum() + 1e-9), own_runs @ expected / (own_runs.sum(axis=1) + 1)
    attested = (
        own_runs @ (near_runs * parsed.likeness[: len(near), None]).max(axis=0, initial=0) / (own_runs.sum(axis=1) + 1)
    )
    compared = bitext.aligned, parsed.words, parsed.examples, parsed.likeness, targets
    everywhere = np.ones(len(texts))
    return {
        "assembled": assembled.astype(np.float64),
        "deficit": np.log1p(-deficits),
        "belief": beliefs,
        "consensus": likeness @ beliefs,
        "from a cube": from_cube.astype(np.float64),
        "cube weight": np.log1p(cubes),
        "cube share": cube_shares,
        "cube consensus": likeness @ cube_shares,
        "cube and assembly agree": (from_cube & assembled).astype(np.float64),
        "recursion weight": np.log1p(recursions),
        "fluency": ngrams[:, LOG_PROBABILITY] / lengths,
        "unseen units": np.log1p(ngrams[:, GAPS]),
        "unseen pairs": np.log1p(ngrams[:, GAPS + 1]),
        "unseen triples": np.log1p(ngrams[:, GAPS + 2]),
        "unseen longer runs": np.log1p(ngrams[:, GAPS + 3 :].sum(axis=1)),
        "target given source": coverage.given_source,
        "source given target": coverage.given_target,
        "misfit": np.abs(np.log(lengths / (bitext.growth * size + 1))),
        "relative length": np.log(characters / characters.mean()),
        "relative length, if short": np.log(characters / characters.mean()) / size,
        "added, if short": np.log1p(coverage.added) / size,
        "fluency, if short": ngrams[:, LOG_PROBABILITY] / size**2,
        "added": np.log1p(coverage.added),
        "missing": np.log1p(coverage.missing),
        "faults": np.log1p(coverage.faults),
        "surprising": 1.0 * bitext.expectations.surprises(*compared),
        "unchanged": 1.0 * bitext.expectations.unchanged(*compared),
        "new words": np.log1p(new_words),
        "unpaired marks": unpaired.astype(np.float64),
        "one example": exactness,
        "shares what others say": recall,
        "says what others share": precision,
        "like near examples": attested,
        # The rest are the same for every candidate: they bear on confidence alone.
        "base": everywhere,
        "nearest example": everywhere * parsed.likeness[:1].sum(),
        "unknown words": everywhere * np.log1p(parsed.unknown.sum()),
        "input length": everywhere * np.log(size),
        "ambiguity of the language": everywhere * bitext.ambiguity,
    }


def _runs_of_letters(texts: Sequence[str]) -> Floats:
    """[text, run]: whether it has that run of three or of six characters."""
    letters = np.frombuffer("\n".join(texts).replace(" ", "").encode("utf-32-le", "surrogatepass"), np.uint32)
    owners = np.cumsum(letters == END)
    keys, rows = [], []
    hashes = np.zeros(len(letters) + 1, np.uint64)
    for size in range(1, 7):
        hashes = hashes[:-1] * MULTIPLIER + letters[size - 1 :]
        if size in (3, 6):
            is_within = owners[size - 1 :] == owners[: len(hashes)]
            keys.append(hashes[is_within])
            rows.append(owners[: len(hashes)][is_within])
    distinct, columns = np.unique(np.concatenate(keys), return_inverse=True)
    runs = np.zeros((len(texts), len(distinct)))
    runs[np.concatenate(rows), columns] = 1
    return runs


def _new_words(text: str, bitext: Bitext, own_words: set[str]) -> int:
    """Those that neither the corpus nor the input has."""
    words = set(words_of(bitext.target.casing.lower(text))) - bitext.target.words - own_words
    return sum(word[0].isalpha() for word in words)


def _unpaired(text: str) -> int:
    brackets = sum(abs(text.count(opening) - text.count(closing)) for opening, closing in ("()", "[]", "«»", "「」"))
    return brackets + sum(map(text.count, '"“”„')) % 2


def weighted(values: Mapping[str, Floats], weights: Mapping[str, float]) -> Floats:
    return np.asarray(sum(weight * values[name] for name, weight in weights.items()))
