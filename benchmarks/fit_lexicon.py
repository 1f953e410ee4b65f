"""Fit the weights of lexicon/ on the training files of CoNLL-SIGMORPHON 2017. It needs SciPy, JAX and Optax.

python benchmarks/fit_lexicon.py DATA models                    prints the weights of lexicon/voting.py
python benchmarks/fit_lexicon.py DATA network OUTPUT.json [HALF]

With a half, 0 or 1, every other language is left out, so that benchmarks/inflection.py can test on those. The network
ranks forms that an earlier network helped to draft, so it gains a little from being fitted twice.
"""

import json
import random
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numba
import numpy as np

from paradigmata.analogy.symbols import pack
from paradigmata.analogy.text import matching_form
from paradigmata.corpus.hashing import hashes_of
from paradigmata.lexicon import voting
from paradigmata.lexicon.guessing import MOST_DRAFTS, Guesser, Request, score
from word_lists import languages, task_files

# The task, the size of a lexicon in forms or in paradigms, and how many such lexicons are drawn for each language.
LEXICONS = [(1, 30, 1), (1, 100, 4), (1, 1000, 2), (1, 10_000, 1), (2, 3, 1), (2, 10, 4), (2, 50, 2), (2, 200, 1)]
HOLES = 220  # for each
FIRST, SECOND, STEPS, BATCH = 40, 20, 12_000, 128


def exercises(data, language):
    """A guesser, requests to it, and their answers."""
    files = task_files(data)
    for task, size, count in LEXICONS:
        rows = files.get(f"task{task}/{language}-train-high") or files[f"task{task}/{language}-train-medium"]
        for number in range(count):
            generator = random.Random(f"{language} {task} {size} {number}")
            known, asked = (scattered if task == 1 else whole_paradigms)(rows, size, generator)
            paradigms = defaultdict(dict)
            for lemma, form, label in known:
                paradigms[matching_form(lemma)][label] = [matching_form(form)]
            asked = generator.sample(asked, min(HOLES, len(asked)))
            requests = [Request(matching_form(x), paradigms.get(x, own), label) for x, _, label, own in asked]
            yield Guesser(paradigms), requests, [matching_form(form) for _, form, _, _ in asked]


def scattered(rows, size, generator):
    shuffled = generator.sample(rows, len(rows))
    return shuffled[HOLES : HOLES + size], [(*row, {}) for row in shuffled[:HOLES]]


def whole_paradigms(rows, size, generator):
    """Some forms are given of those that are asked about. In half the lexicons, those serve as models too."""
    by_lemma = defaultdict(list)
    for row in rows:
        by_lemma[row[0]].append(row)
    shuffled, asked = generator.sample(list(by_lemma.values()), len(by_lemma)), []
    tested, are_models = len(shuffled) // 5, generator.random() < 0.5
    known = [*own for own in shuffled[tested : tested + size]]
    for own in shuffled[:tested]:
        share = generator.choice([0.1, 0.2, 0.2, 0.5])
        given = {label: [matching_form(form)] for _, form, label in own if generator.random() < share}
        asked += [(*row, given) for row in own if row[2] not in given]
        known += [row for row in own if row[2] in given and are_models]
    return known, asked


def fit_models(data):
    from scipy.optimize import minimize

    weigh, ballot, ballots = numba.njit(lambda *given: voting.weigh_models(*given)), voting.new_ballot(), []
    for language in languages(data):
        for guesser, requests, answers in exercises(data, language):
            index, (_, asked, rows) = guesser.known.index, guesser.asked(requests)
            for row, answer in zip(rows, hashes_of(pack(answers))[:, None], strict=True):
                source = random.randrange(*asked.starts[row[0] : row[0] + 2])
                size = weigh(index, asked, row, source, voting.models_for(index, row), voting.WEIGHTS, ballot)
                is_right = ballot.changes[:size] == answer - asked.hashes[source]
                if is_right.any() and not is_right.all():
                    ballots.append((ballot.signals[:size].copy(), is_right, np.full(size, len(ballots))))
    signals, is_right, owners = map(np.concatenate, zip(*ballots, strict=True))

    def loss(weights):
        odds = np.exp(signals @ weights)
        every, right = np.bincount(owners, odds), np.bincount(owners, odds * is_right)
        slope = signals.T @ (odds / every[owners] - odds * is_right / right[owners]) / len(every)
        return np.log(every / right).mean(), slope

    print(minimize(loss, np.zeros(voting.LIKENESS), jac=True, method="L-BFGS-B").x.round(2).tolist())


def examples(data, language):
    """[hole, draft]: the signals, whether there is such a draft, and whether it is right."""
    parts = []
    for guesser, requests, answers in exercises(data, language):
        drafts = guesser.drafts(requests)
        flat = guesser.signals(requests, drafts)
        exists = np.arange(MOST_DRAFTS) < np.array(list(map(len, drafts)))[:, None]
        signals, is_right = np.zeros((*exists.shape, flat.shape[1]), np.float32), np.zeros_like(exists)
        signals[exists] = flat
        is_right[exists] = [text == answer for own, answer in zip(drafts, answers, strict=True) for text in own]
        parts.append((signals, exists, is_right))
    return parts


def fit_network(data, output, half=None):
    chosen = [language for number, language in enumerate(languages(data)) if str(number % 2) != half]
    with ProcessPoolExecutor() as pool:
        parts = [*some for some in pool.map(partial(examples, data), chosen)]
    signals, exists, is_right = map(np.concatenate, zip(*parts, strict=True))

    import jax
    import optax

    generator, width = np.random.default_rng(0), signals.shape[2]
    fixed = {"mean": signals[exists].mean(axis=0), "spread": signals[exists].std(axis=0) + 0.05}
    shapes = {"first": (width, FIRST), "second": (FIRST, SECOND), "last": (SECOND,)}
    network = {name: generator.normal(size=shape) / np.sqrt(shape[0]) for name, shape in shapes.items()}
    network |= {
        "first bias": np.zeros(FIRST),
        "second bias": np.zeros(SECOND),
        "direct": np.zeros(width),
        "last bias": 0,
    }
    network = jax.tree.map(jax.numpy.float32, network)
    optimiser = optax.adamw(optax.cosine_decay_schedule(5e-3, STEPS), weight_decay=0.15)

    def loss(network, signals, exists, is_right):
        scores = jax.numpy.where(exists, score(network | fixed, signals, jax.numpy), -1e4)
        return (jax.numpy.logaddexp(jax.nn.logsumexp(scores, 1), 0) - (scores * is_right).sum(1)).mean()

    @jax.jit
    def improved(network, state, *batch):
        updates, state = optimiser.update(jax.grad(loss)(network, *batch), state, network)
        return optax.apply_updates(network, updates), state

    state = optimiser.init(network)
    for batch in generator.integers(len(signals), size=(STEPS, BATCH)):
        network, state = improved(network, state, signals[batch], exists[batch], is_right[batch])
    rounded = {name: np.array(values, np.float64).round(4).tolist() for name, values in (network | fixed).items()}
    Path(output).write_text(json.dumps(rounded) + "\n", "utf-8")


if __name__ == "__main__":
    {"models": fit_models, "network": fit_network}[sys.argv[2]](sys.argv[1], *sys.argv[3:])
