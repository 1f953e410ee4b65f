"""Fit the network of scoring/forms.py on word lists of which a part is hidden. It needs JAX and Optax.

python benchmarks/fit_forms.py DATA OUTPUT.json [FOLD]

With a fold from 0 to 2, every third language is left out, so that benchmarks/forms.py can test on those.
"""

import json
import random
import sys
from pathlib import Path

import jax
import numpy as np
import optax

from paradigmata import Corpus
from paradigmata.analogy.solver import Terms
from paradigmata.analogy.symbols import pack
from paradigmata.analogy.text import matching_form
from paradigmata.paradigm.generation import from_clusters
from paradigmata.scoring.forms import OF_NEIGHBOUR, OF_TEXT, FormSignals, pooled, traits
from paradigmata.scoring.paradigm_model import ParadigmModel
from paradigmata.scoring.proposals import proposals_from
from word_lists import given_and_hidden, languages

# The number of lemmas in a list, and the share of their forms that is given.
LISTS = [(50, 0.5)] * 8 + [(10, 0.5), (20, 0.7), (100, 0.5), (200, 0.4), (50, 0.35), (50, 0.65)]
FROM_A_LIST, MOST_TO_CLUSTER = 1200, 1500
EACH, HIDDEN = 20, 32  # the widths of the layers
STEPS, BATCH = 16_000, 256


def examples(data, language):
    for seed, (lemmas, share) in enumerate(LISTS):
        given, hidden = given_and_hidden(data, language, f"fit {seed}", share, lemmas)
        model, generator = ParadigmModel(given), random.Random(seed)
        texts = set(proposals_from(model.orders, np.arange(len(given))).texts)
        if len(given) <= MOST_TO_CLUSTER:
            clusters = Corpus(given).clusters()
            texts |= {text for text, _ in from_clusters(Terms(clusters.sentences, "character"), clusters)}
        texts = sorted(texts - set(given))
        texts = generator.sample(texts, min(len(texts), FROM_A_LIST))
        # Tables also hold scrambled forms, which no neighbour leads to.
        texts += [matching_form(spliced(generator, given)) for _ in range(len(texts) // 20)]
        texts = sorted(set(texts) - set(given))
        yield *model.read(pack(texts))[1], np.array([text in hidden for text in texts], np.float32)


def spliced(generator, forms):
    first, second = generator.sample(forms, 2)
    middle = "".join(generator.choices(first + second, k=generator.choice([0, 0, 3, 8])))
    return first[: generator.randint(1, len(first))] + middle + second[generator.randrange(len(second)) :]


def fitted(neighbours, texts, labels):
    generator = np.random.default_rng(0)
    shapes = {"neighbour": (OF_NEIGHBOUR, EACH), "first": (2 * EACH + OF_TEXT, HIDDEN), "second": (HIDDEN, HIDDEN)}
    network = {name: generator.normal(size=shape) / np.sqrt(shape[0]) for name, shape in shapes.items()}
    network |= {name: np.zeros(HIDDEN) for name in ("first bias", "second bias")}
    network |= {"last": generator.normal(size=HIDDEN) / 6, "last bias": np.zeros(())}
    network = jax.tree.map(jax.numpy.float32, network)
    optimiser = optax.adamw(optax.warmup_cosine_decay_schedule(0, 6e-3, 200, STEPS), weight_decay=0.05)

    def loss(network, signals, labels):
        log_odds = (
            traits(network, pooled(network, signals, jax.numpy), jax.numpy) @ network["last"] + network["last bias"]
        )
        return optax.sigmoid_binary_cross_entropy(log_odds, labels).mean()

    @jax.jit
    def improved(network, state, signals, labels):
        updates, state = optimiser.update(jax.grad(loss)(network, signals, labels), state, network)
        return optax.apply_updates(network, updates), state

    state = optimiser.init(network)
    for batch in generator.integers(len(labels), size=(STEPS, BATCH)):
        network, state = improved(network, state, FormSignals(neighbours[batch], texts[batch]), labels[batch])
    return {name: np.array(values, np.float64).round(3).tolist() for name, values in network.items()}


if __name__ == "__main__":
    data, output, *fold = sys.argv[1:]
    chosen = [language for number, language in enumerate(languages(data)) if str(number % 3) not in fold]
    parts = [part for language in chosen for part in examples(data, language)]
    Path(output).write_text(json.dumps(fitted(*map(np.concatenate, zip(*parts, strict=True)))) + "\n", "utf-8")
