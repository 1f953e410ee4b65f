"""How far confidence can be trusted on word lists, and what verdicts teach there.

python benchmarks/forms.py DATA [SEED [FOLD WEIGHTS.json]]

Half of each list is given, and the other half says which generated forms are right. With a fold, it tests only the
languages that benchmarks/fit_forms.py left out of those weights.
"""

import json
import random
import sys
from pathlib import Path

import numpy as np

from paradigmata import Corpus
from paradigmata.scoring.forms import fitted_network
from word_lists import given_and_hidden, languages

JUDGED = 100


def wrong_among_surest(texts, confidences, hidden):
    size = 3 * len(hidden.intersection(texts)) // 4
    return sum(texts[number] not in hidden for number in np.argsort(-np.array(confidences), kind="stable")[:size])


def measured(given, hidden):
    corpus = Corpus(given)
    cells = corpus.generate(5000)
    likely = [cell.text for cell in cells if cell.likely]
    judged = {cell.text for cell in random.Random(0).sample(cells, min(JUDGED, len(cells) // 2))}
    taught = corpus.reviewed(sorted(judged & hidden), sorted(judged - hidden))
    left = [cell.text for cell in cells if cell.text not in judged]
    before, after = (wrong_among_surest(left, each.confidences(left), hidden) for each in (corpus, taught))
    right = len(hidden.intersection(likely))
    return len(likely), right / len(likely) if likely else np.nan, right / len(hidden), before, after


if __name__ == "__main__":
    data, seed, fold, weights = [*sys.argv[1:], None, None, None][:4]
    if weights:
        layers = json.loads(Path(weights).read_text("utf-8"))
        fitted_network("form").update({name: np.array(values, np.float32) for name, values in layers.items()})
    chosen = languages(data)[int(fold) :: 3] if fold else languages(data)
    rows = np.array([measured(*given_and_hidden(data, language, seed or "1")) for language in chosen])
    for language, (count, right, found, before, after) in zip(chosen, rows, strict=True):
        print(f"{language}: {count:.0f} likely, {right:.1%} right, {found:.1%} found; wrong {before:.0f} → {after:.0f}")
    count, right, found, before, after = rows.T
    print(f"mean: {np.nanmean(right):.1%} right, {found.mean():.1%} found; at worst {right[count >= 20].min():.1%};")
    fewer = np.mean(1 - after[before > 0] / before[before > 0])
    print(f"verdicts leave {1 - after.sum() / before.sum():.1%} fewer wrong in all, and {fewer:.1%} on average")
