"""Compiling, or loading, every kernel before anyone waits for one."""

import logging
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from multiprocessing import get_context
from typing import get_args

import numpy as np

from paradigmata.analogy.definition import is_analogy
from paradigmata.analogy.editing import solve_by_edits
from paradigmata.analogy.solver import solve
from paradigmata.analogy.substrings import Substrings
from paradigmata.analogy.symbols import pack
from paradigmata.analogy.text import Unit
from paradigmata.corpus.common_changes import common_changes, survey
from paradigmata.corpus.search import quick_analogies
from paradigmata.formats.writers.analogies import cluster_lines
from paradigmata.jit import NotCompiledError, only_loading
from paradigmata.lexicon.lexicon import Lexicon
from paradigmata.meaning.ants import Habitat, run_ants
from paradigmata.paradigm.atlas import build_atlas_content
from paradigmata.paradigm.cells import View
from paradigmata.paradigm.corpus import Corpus
from paradigmata.parallel import CORES
from paradigmata.progress import silent
from paradigmata.translation.bitext import Bitext
from paradigmata.translation.casing import Casing
from paradigmata.translation.codes import masked
from paradigmata.translation.fragments import Assembly, ParsedInput
from paradigmata.translation.rules import WIDTH
from paradigmata.translation.translator import Translator

SENTENCES = [
    f"{who} {verb} {what}." for who in ("I", "We", "They") for verb in ("like", "see") for what in ("dogs", "tea")
]
PAIRS = list(zip(SENTENCES[1:], SENTENCES[:0:-1], strict=True))


def warm_up() -> None:
    """Other processes do any compiling, since that can use every core, and never gives its memory back."""
    try:
        with only_loading():
            _run_everything()
    except NotCompiledError:
        with ProcessPoolExecutor(min(CORES, 6), get_context("spawn"), logging.disable) as pool:
            # These share few kernels. The slowest come first.
            for started in [
                pool.submit(part) for part in (_assemble, _solve, _inflect, _search, _find_all, _list, _run_ants)
            ]:
                started.result()
            pool.submit(_run_everything).result()
        _run_everything()


def _run_everything() -> None:
    for unit in get_args(Unit):
        corpus = Corpus(SENTENCES[:-1], unit=unit).filtered("e").extended(["You like tea."])
        for view in get_args(View):
            table = corpus.table(SENTENCES[0], view)
            table.explain(len(table.rows) - 1, 1)
        corpus.table("I like it.")
    corpus.generate()
    corpus.grids()
    build_atlas_content(corpus, silent)
    translator = Translator(PAIRS).extended([("You see.", "See you.")]).corrected(PAIRS[:1])
    for sentence in (SENTENCES[0], "We like.", "Tom likes tea."):
        translator.translate(sentence)
    for part in (_solve, _search, _find_all, _list, _run_ants, _inflect):
        part()


def _assemble() -> None:
    bitext = Bitext.learnt(PAIRS, Casing(), silent)
    Assembly(bitext, ParsedInput(bitext, masked(SENTENCES[0]), np.ones(len(PAIRS), np.bool_)), np.zeros(WIDTH))


def _solve() -> None:
    for unit in get_args(Unit):
        solve(*SENTENCES[:3], unit=unit)
    is_analogy(*SENTENCES[:4])


def _search() -> None:
    corpus = Corpus(f"{sentence} {number}" for sentence in SENTENCES for number in range(100))
    quick_analogies(corpus.index, corpus.grams(), corpus.pack(SENTENCES[:1]))
    common_changes(corpus, survey(corpus))
    corpus.language_model.measure(pack(SENTENCES))
    corpus.reviewed(SENTENCES[:1]).confidences(SENTENCES)


def _find_all() -> None:
    list(cluster_lines(Corpus(SENTENCES).clusters()))


def _inflect() -> None:
    triples = [
        (stem, stem + ending, label) for stem in ("kol", "kal", "tel") for label, ending in (("A", "ar"), ("B", "er"))
    ]
    Lexicon([*triples, ("sel", "seler", "A")]).paradigm("bel")


def _list() -> None:
    solve_by_edits(*SENTENCES[:3])
    Substrings(SENTENCES[0], strict=True).count()


def _run_ants() -> None:
    if find_spec("spacy"):
        none = np.zeros(0, np.int64)
        cosines = np.zeros((0, 0), np.float32)
        run_ants(Habitat(cosines, np.zeros(0), none, np.zeros(1, np.int64), none, none, np.zeros(0), none), 0)
