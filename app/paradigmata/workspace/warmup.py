"""Compiling, or loading, every kernel before anyone waits for one."""

from typing import get_args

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
from paradigmata.workspace.meanings import warm_up_meaning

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
