"""The corpus that users hold: it makes tables."""

import threading
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import compress, islice
from typing import Self, get_args

import numpy as np

from paradigmata.analogy.text import Unit, matching_form
from paradigmata.analogy.words import word_forms
from paradigmata.arrays import Ints
from paradigmata.corpus.all_analogies import AllAnalogies
from paradigmata.corpus.clusters import Clusters, focused_clusters
from paradigmata.corpus.common_changes import common_changes, is_dense, refuse_too_many_analogies, survey
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.corpus.workers import Workers
from paradigmata.errors import InputError, LimitError
from paradigmata.paradigm import grown
from paradigmata.paradigm.cells import Cell, Layout, View
from paradigmata.paradigm.generation import candidates, varied
from paradigmata.paradigm.grids import AttestedGrid, grids_of
from paradigmata.paradigm.symmetric import MAX_SORTED, report_layout, with_fewer_partners
from paradigmata.paradigm.table import SeedTable
from paradigmata.progress import Progress, silent
from paradigmata.scoring.confidence import Scorer
from paradigmata.scoring.corpus_model import CorpusModel
from paradigmata.scoring.language_model import LanguageModel
from paradigmata.scoring.reasons import Reason, reasons_for
from paradigmata.scoring.trial import are_sentences

MOST_SEARCHED = 200_000  # sentences. The time of a seed's exact search grows with the square of their number.
# Generating starts with the shortest sentences. More gave results that were no surer.
FIRST_SAMPLE, SAMPLE_FOR_EACH = 40_000, 12
MOST_CLUSTERED = FIRST_SAMPLE  # sentences. From more, generating takes only the commonest changes.


class Corpus(IndexedCorpus):
    """Sentences in memory, with no database or server behind them.

    >>> corpus = Corpus(["walk", "walked", "talk", "talked", "walks", "jump", "jumps", "jumped"])
    >>> [[cell.text for cell in row] for row in corpus.table("walk", view="compact").rows]
    [['walk', 'walked', 'walks'], ['jump', 'jumped', 'jumps'], ['talk', 'talked', 'talks']]
    """

    def __init__(
        self, sentences: Iterable[str], reference: Iterable[str] | None = None, *, unit: Unit = "character"
    ) -> None:
        """A `reference` holds more sentences of the language. They serve as evidence, and never join a table."""
        super().__init__(sentences, unit=unit)
        self._whole: Corpus | None = None
        self._select: Callable[[IndexedCorpus], Ints]  # what made this corpus from its whole
        self._scorer = _LazyScorer(self.sentences, [] if reference is None else self._lacking(reference))

    @property
    def scorer(self) -> Scorer:
        """Learnt on first use, and shared with the subsets and extensions of this corpus."""
        return self._scorer.get()

    @property
    def language_model(self) -> LanguageModel:
        return self.scorer.language_model

    def confidences(self, texts: Iterable[str]) -> list[float]:
        """The chance that each text is right, as a table or `generate` would give it."""
        if isinstance(texts, str):
            raise InputError("The texts come as a list, even if there is only one.")
        return self.scorer.confidences(list(texts))

    def reasons(self, text: str) -> list[Reason]:
        """What weighs most for and against a text."""
        return reasons_for(self.scorer, text)

    def reviewed(self, accepted: Iterable[str] = (), rejected: Iterable[str] = ()) -> Self:
        """A corpus with the accepted sentences and without the rejected, which scores by what both teach.

        For a correction, reject the old text and accept the new one.
        """
        if isinstance(accepted, str) or isinstance(rejected, str):
            raise InputError("The accepted and the rejected sentences come as lists, even if there is only one.")
        accepted, rejected = list(accepted), list(rejected)
        right, wrong = (dict.fromkeys(filter(None, map(matching_form, texts))) for texts in (accepted, rejected))
        if both := right.keys() & wrong:
            raise InputError(f"“{min(both)}” is both accepted and rejected. Leave it out until that is settled.")
        kept = self.without(rejected) if (self.whole.numbers(rejected) >= 0).any() else self
        verdicts = dict.fromkeys(right, True) | dict.fromkeys(wrong, False)
        return kept.extended(filter(matching_form, accepted)).scored_by(self.scorer.taught(verdicts))

    def referring_to(self, reference: Iterable[str], verdicts: Mapping[str, bool] = frozendict()) -> Self:
        """This corpus with a scorer that is learnt anew, from it and the reference."""
        return self.scored_by(Scorer(CorpusModel(self.whole.sentences, self.whole._lacking(reference)), verdicts))

    def _lacking(self, sentences: Iterable[str]) -> list[str]:
        """What a reference adds to this corpus. To a list of words, sentences add their words."""
        distinct = IndexedCorpus(sentences).forms
        if are_sentences(distinct) and not are_sentences(self.sentences):
            distinct = word_forms(distinct)
        return list(compress(distinct, self.numbers(distinct) < 0))

    def scored_by(self, scorer: Scorer) -> Self:
        other = self._copy()
        other._scorer = _LazyScorer([], [], scorer)
        other._whole = None if self._whole is None else self._whole.scored_by(scorer)
        return other

    def filtered(self, pattern: str) -> Self:
        """The sentences that pass an egrep-style filter, which ignores case unless it holds a capital.

        Its tables are found among those alone, but a cell is attested if this corpus has it.
        """
        return self.where(lambda corpus: corpus.matching(pattern)) if pattern else self

    def where(self, select: Callable[[IndexedCorpus], Ints]) -> Self:
        """Like `filtered`, with a function that gives the places of the sentences to keep."""
        part = self.subset(select(self))
        part._whole, part._select = self, select
        return part

    def extended(self, sentences: Iterable[str]) -> Self:
        if self._whole is None:
            return super().extended(sentences)
        whole = self._whole.extended(sentences)
        passing = Corpus(whole.sentences[len(self._whole) :]).where(self._select)
        larger = super().extended(passing)._copy()
        larger._whole = whole
        return larger

    def without(self, sentences: Iterable[str]) -> Self:
        """A corpus without these sentences. It keeps this one's word statistics."""
        sentences = list(sentences)
        smaller = self.subset(np.flatnonzero(~np.isin(np.arange(len(self)), self.numbers(sentences))))
        if self._whole is not None:
            smaller._whole = self._whole.without(sentences)
        return smaller

    @property
    def whole(self) -> Corpus:
        """This corpus without its filter."""
        return self if self._whole is None else self._whole

    def nearest_with_analogies(self, seed: str, limit: int = 5) -> list[str]:
        """Sentences like the seed that take part in an analogy, nearest first."""
        near = (
            sentence for sentence in self.nearest(seed, 8 * limit) if len(self.analogy_numbers(sentence, exact=False))
        )
        return list(islice(near, limit))

    def table(
        self,
        seed: str,
        view: View = "grown",
        *,
        rows: int | None = None,
        columns: int | None = None,
        paradigm: int = 0,
        partner: str | None = None,
        exact: bool = False,
    ) -> SeedTable:
        """The seed's table. With no analogy to show, it holds the seed alone.

        For a grown table, `rows` and `columns` ask for a size, the seed's lines included, and `paradigm` picks
        one of `SeedTable.paradigms`. With a `partner`, the table shows the change of the seed into that.
        The other views hold every analogy of the seed, unless that would take too long and `exact` is not set.
        """
        seed = seed.strip()
        if not matching_form(seed):
            raise InputError("The seed is empty. Give a sentence or a word to build the table around.")
        if view not in get_args(View):
            raise InputError(f"“{view}” is not a view. Choose grown, compact, sorted or symmetric.")
        is_change = matching_form(partner or "") not in ("", matching_form(seed))
        partner = self.whole.as_stored(partner) if partner and is_change else None
        if view == "grown":
            return self._grown_table(seed, rows, columns, paradigm, partner)
        analogies, is_exact = self._analogies_for(seed, view, exact=exact)
        layout, counts = report_layout(self, seed, view, analogies)
        fullest_rows, fullest_columns = (np.argsort(-count, kind="stable") + 1 for count in counts)
        witnesses = layout.part([0, *fullest_rows[: grown.ROWS - 1]], [0, *fullest_columns[: grown.COLUMNS - 1]])
        return SeedTable(view, layout.showing(partner), self.whole, self.scorer, witnesses, is_exact=is_exact)

    def _analogies_for(self, seed: str, view: View, *, exact: bool) -> tuple[Ints, bool]:
        """Also says whether they are all that the seed has."""
        if exact:
            return self.analogy_numbers(seed), True
        if len(self) <= MOST_SEARCHED:
            with suppress(LimitError):
                found = self.analogy_numbers(seed)
                if view == "symmetric" or len(np.unique(found[:, :2])) <= MAX_SORTED:
                    return found, True
        return with_fewer_partners(self.analogy_numbers(seed, exact=False)), False

    def all_analogies(self, *, scheduler: str | None = None) -> Iterator[tuple[str, str, str, str]]:
        """Every non-trivial analogy once, in the first of its eight forms by alphabetical order, as they are found.

        `scheduler` is the address of a Dask scheduler to share the work out through.
        """
        refuse_too_many_analogies(self, scheduler)
        search = AllAnalogies(self, Workers(scheduler))
        texts = search.sentences
        return (
            (texts[a], texts[b], texts[c], texts[d])
            for batch in search.analogy_numbers()
            for a, b, c, d in batch.tolist()
        )

    def count_analogies(self, *, scheduler: str | None = None) -> int:
        return AllAnalogies(self, Workers(scheduler)).count()

    def clusters(
        self,
        *,
        min_size: int = 2,
        max_size: int | None = None,
        focus: str | None = None,
        scheduler: str | None = None,
        progress: Progress = silent,
    ) -> Clusters:
        """Lists of pairs (a, b), any two of which form an analogy, largest first. Together they hold every analogy."""
        if max_size is not None and max_size < min_size:
            raise InputError(f"The largest size, {max_size}, is below the least, {min_size}.")
        if focus is not None:
            return focused_clusters(self, focus).sized(min_size, max_size)
        refuse_too_many_analogies(self, scheduler)
        _, clusters = AllAnalogies(self, Workers(scheduler), progress).counts_and_clusters()
        return clusters.sized(min_size, max_size)

    def grids(self, saturation: float = 0.5, *, min_size: int = 2, progress: Progress = silent) -> list[AttestedGrid]:
        """Tables of attested sentences with at least that share of their cells filled, the largest first.

        Together they hold every sentence that is in a cluster of `min_size` ratios or more.
        """
        if not 0 <= saturation <= 1:
            raise InputError(f"A saturation is a share from 0 to 1, such as 0.5, and not {saturation}.")
        clusters = self.clusters(min_size=min_size, progress=progress)
        return grids_of(clusters, self.pack(clusters.sentences), saturation, progress)

    def words(self) -> Corpus:
        """A corpus of its distinct word forms. One that also occurs with no capital is given only so."""
        return Corpus(word_forms(self.forms))

    def generate(
        self,
        limit: int = 1000,
        *,
        without: Container[str] = (),
        scheduler: str | None = None,
        progress: Progress = silent,
    ) -> list[Cell]:
        """New sentences from the holes of the corpus, most confident first, and of many kinds."""
        if limit < 0:
            raise InputError("The limit cannot be below 0.")
        size = max(FIRST_SAMPLE, SAMPLE_FOR_EACH * limit)
        while True:
            source = self if len(self) <= size else self.subset(self.shortest(size))
            clusters = source._changes(Workers(scheduler), progress)
            found = candidates(self.whole, self.scorer, clusters, limit, progress)
            wanted = (each for each in found if each.cell.text not in without)
            cells = varied(wanted, limit, has_quotas=not self.scorer.is_paradigmatic)  # a paradigm wants every form
            if source is self or len(cells) == limit:
                return cells
            size *= 3

    def _changes(self, workers: Workers, progress: Progress) -> Clusters:
        """Its clusters or, where those would take too long to find, its commonest changes."""
        found = survey(self)
        if len(self) > MOST_CLUSTERED or is_dense(self, found):
            return common_changes(self, found, workers, progress)
        return AllAnalogies(self, workers, progress).counts_and_clusters()[1].sized(2, None)

    def _grown_table(
        self, seed: str, rows: int | None, columns: int | None, choice: int, partner: str | None
    ) -> SeedTable:
        if any(size is not None and size < 1 for size in (rows, columns)):
            raise InputError("A table has at least one row and one column: the seed's.")
        found, has_analogies = self._paradigms(seed, partner)
        if not 0 <= choice < max(len(found), 1):
            raise InputError(f"There is no paradigm {choice}: they are numbered from 0, and the seed has {len(found)}.")
        core = full = Layout([seed], [seed])
        if found:
            core, full = found[choice].core, grown.extended(self, self.language_model, found[choice])
        height, width = rows or len(core.row_heads), columns or len(core.column_heads)
        shown = Layout(full.row_heads[:height], full.column_heads[:width]).showing(partner)
        spare = Layout(*([head for head in heads if head not in own] for heads, own in zip(full, shown, strict=True)))
        cores = [paradigm.core for paradigm in found]
        return SeedTable("grown", shown, self.whole, self.scorer, core, spare, cores, has_analogies)

    def _paradigms(self, seed: str, partner: str | None) -> tuple[list[grown.Paradigm], bool]:
        """Also says whether the seed has an analogy."""
        if partner and (paradigm := grown.paradigm_of_change(self, self.language_model, seed, partner)):
            return [paradigm], True
        analogies = self.analogy_numbers(seed, exact=False)
        if not len(analogies) and not self.language_model.knows_a_word_of(seed):
            # A new word can join the paradigms of a word list, but nothing is known of a sentence of new words.
            is_sentence = " " in matching_form(seed) or (
                are_sentences(self.sentences) and not self.scorer.is_paradigmatic
            )
            if is_sentence:
                return [], False
        return grown.paradigms(self, self.language_model, seed, analogies), len(analogies) > 0


class _LazyScorer:
    def __init__(self, sentences: list[str], reference: list[str], scorer: Scorer | None = None) -> None:
        self._sentences = sentences
        self._reference = reference
        self._scorer = scorer
        self._lock = threading.Lock()

    def get(self) -> Scorer:
        with self._lock:
            if self._scorer is None:
                self._scorer = Scorer(CorpusModel(self._sentences, self._reference))
                self._reference = []
            return self._scorer

    def __reduce__(self) -> tuple[type[Self], tuple[list[str], list[str], Scorer | None]]:
        return type(self), (self._sentences, self._reference, self._scorer)  # a lock cannot be pickled
