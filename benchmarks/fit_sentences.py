"""Fit the network of scoring/sentences.py on model-labelled sentences. It needs JAX and Optax.

python benchmarks/fit_sentences.py DATA OUTPUT.json

It builds on the network of forms, so it must be fitted again whenever that is.
"""

import json
import sys
from pathlib import Path

import jax
import numpy as np
import optax

from paradigmata.analogy.symbols import pack
from paradigmata.scoring.evidence import evidence_for
from paradigmata.scoring.forms import fitted_network, pooled, traits
from paradigmata.scoring.sentences import sentence_odds, sentence_signals
from small_corpora import labelled_by_corpus

HIDDEN, DROPPED, DECAY = 32, 0.3, 2e-3
STEPS, BATCH = 2000, 256


def examples(data):
    for corpus, _, labels in labelled_by_corpus(data, "training"):
        model, texts = corpus.scorer.model, pack(list(labels))
        together = pooled(fitted_network("form"), model.paradigms.read(texts)[1])
        as_forms = model.trial.calibration.log_odds(traits(fitted_network("form"), together))
        of_words = evidence_for(model.language_model, texts)
        signals = sentence_signals(together, as_forms, of_words, model.size, model.trial.density)
        yield signals, np.array(list(labels.values()), np.float32)


def fitted(signals, labels):
    generator, width = np.random.default_rng(0), signals.shape[1]
    fixed = {"mean": signals.mean(axis=0), "spread": signals.std(axis=0) + 0.1}
    network = {"first": generator.normal(size=(width, HIDDEN)) / 20, "last": generator.normal(size=HIDDEN) / 10}
    network |= {"first bias": np.zeros(HIDDEN), "direct": np.zeros(width), "last bias": np.ones(())}
    network = jax.tree.map(jax.numpy.float32, network)
    optimiser = optax.adam(optax.cosine_decay_schedule(6e-3, STEPS))

    def loss(network, signals, labels, kept):
        log_odds = sentence_odds(network | fixed, signals, jax.numpy, kept)
        size = sum((network[name] ** 2).sum() for name in ("first", "last", "direct"))
        return optax.sigmoid_binary_cross_entropy(log_odds, labels).mean() + DECAY * size

    @jax.jit
    def improved(network, state, *batch):
        updates, state = optimiser.update(jax.grad(loss)(network, *batch), state)
        return optax.apply_updates(network, updates), state

    state = optimiser.init(network)
    for batch in generator.integers(len(labels), size=(STEPS, BATCH)):
        kept = (generator.random((BATCH, HIDDEN)) > DROPPED) / (1 - DROPPED)
        network, state = improved(network, state, signals[batch], labels[batch], kept)
    return {name: np.array(values, np.float64).round(4).tolist() for name, values in (network | fixed).items()}


if __name__ == "__main__":
    data, output = sys.argv[1:]
    network = fitted(*map(np.concatenate, zip(*examples(data), strict=True)))
    Path(output).write_text(json.dumps(network) + "\n", "utf-8")
