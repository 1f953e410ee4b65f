"""A lexicon or one of its paradigms as a file."""

from collections.abc import Iterator

from paradigmata.errors import LimitError
from paradigmata.formats.registry import writer_for
from paradigmata.formats.writers.lexicons import LEXICON_WRITERS, LexiconExport
from paradigmata.lexicon.lexicon import Lexicon
from paradigmata.paradigm.cells import Cell

MOST_HOLES = 200_000  # about a minute's work


def export(
    lexicon: Lexicon, language: str, title: str, format: str, lemma: str = "", word_class: str = ""
) -> Iterator[bytes]:
    """With every hole filled by its best guess, unless nothing at all speaks for that."""
    write = writer_for(format, LEXICON_WRITERS)
    lemmas = [lemma] if lemma else lexicon.lemmas
    wanted = [(each, label) for each in lemmas for label in lexicon.labels_of(each, word_class or None)]
    if (count := sum(lexicon.is_open(*hole) for hole in wanted)) > MOST_HOLES:
        raise LimitError(
            f"The lexicon has {count:,} holes, and an export fills {MOST_HOLES:,} at most. Export one lemma, or export "
            "the corpus for its known forms alone."
        )
    paradigms: dict[str, dict[str, list[Cell]]] = {}
    for (each, label), cells in zip(wanted, lexicon.inflect_many(wanted), strict=True):
        if cells[0].confidence != 0:
            paradigms.setdefault(lexicon.as_given(each), {})[label] = (
                cells[:1] if cells[0].kind == "generated" else cells
            )
    return write(LexiconExport(lemma or title, language, paradigms))
