"""Compiling, or loading, every kernel before anyone waits for one."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, get_args

import numpy as np

from paradigmata.analogy.definition import is_analogy
from paradigmata.analogy.editing import solve_by_edits
from paradigmata.analogy.solver import solve
from paradigmata.analogy.substrings import Substrings
from paradigmata.analogy.text import Unit
from paradigmata.formats.analogy_files import cluster_lines
from paradigmata.paradigm.atlas import survey_atlas
from paradigmata.paradigm.cells import View
from paradigmata.paradigm.corpus import Corpus
from paradigmata.progress import silent
from paradigmata.translation.translator import Translator

SENTENCES = [
    f"{who} {verb} {what}." for who in ("I", "We", "They") for verb in ("like", "see") for what in ("dogs", "tea")
]


def warm_up() -> None:
    for unit in get_args(Unit):
        solve(*SENTENCES[:3], unit=unit)
        is_analogy(*SENTENCES[:4], unit=unit)
        corpus = Corpus(SENTENCES[:-1], unit=unit).filtered("e").extended(["You like tea."])
        for view in get_args(View):
            table = corpus.table(SENTENCES[0], view)
            table.explain(len(table.rows) - 1, 1)
        corpus.table("I like it.")
    solve_by_edits(*SENTENCES[:3])
    Substrings(SENTENCES[0], strict=True).count()
    corpus.generate()
    survey_atlas(corpus, silent)
    list(cluster_lines(corpus.clusters(focus=SENTENCES[0])))
    warm_up_meaning()
    translator = Translator(zip(SENTENCES[1:], SENTENCES[:0:-1], strict=True)).extended([("You see.", "See you.")])
    for sentence in (SENTENCES[0], "We like.", "Tom likes tea."):
        translator.translate(sentence)


if TYPE_CHECKING:
    pass


def warm_up_meaning() -> None:
    """Compile the ants' kernel before a request needs it, if the extra is there."""
    if find_spec("spacy"):
        from paradigmata.meaning.ants import Habitat, run_ants

        none = np.zeros(0, np.int64)
        run_ants(
            Habitat(
                np.zeros((0, 0), np.float32), np.zeros(0), none, np.zeros(1, np.int64), none, none, np.zeros(0), none
            ),
            0,
        )
