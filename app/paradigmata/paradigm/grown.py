"""Grown tables: dense paradigms around a seed, whose first row and column may have holes too.

A few sentences that play the seed's part (its neighbours) undergo the same changes. A change that several of them
undergo in the corpus is a line of the opposite direction, headed by what it makes of the seed. Doing this
once each way gives candidates, from which the weakest lines are dropped.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import compress, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Indel

from paradigmata.analogy.solver import Terms
from paradigmata.analogy.symbols import Strings, same, shared_prefix, shared_suffix, string
from paradigmata.analogy.text import matching_form
from paradigmata.arrays import Floats, Hashes, Ints
from paradigmata.corpus.hashing import hashes_of
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.jit import kernel
from paradigmata.paradigm.cells import Layout
from paradigmata.paradigm.filling import Grid
from paradigmata.scoring.language_model import LanguageModel
from paradigmata.scoring.ngrams import GAPS, SURPRISE

ROWS, COLUMNS = 12, 8  # of a table before it is extended, the seed's included
STARTS = 4  # how many of the seed's partners, at most, each start a paradigm
SQUARE = 4  # a table narrower than this is more a list than a paradigm
NEIGHBOURS = 20
CANDIDATES = 36  # in each direction
MOST_LINES = 300
VOTERS = 3  # on the head of one line, at most

# What a cell adds to the score of its row and column.
ATTESTED, GENERATED, IMPOSSIBLE = 1.0, -0.2, -3.0
KEPT = 1000.0  # what a head adds whose line must stay
QUICK_EFFORT = 300  # a hole that takes longer to solve would hold scrambled words


class Paradigm(NamedTuple):
    core: Layout
    spare: Layout  # more lines to try, after the seed
    score: float


def paradigms(corpus: IndexedCorpus, language_model: LanguageModel, seed: str, analogies: Ints) -> list[Paradigm]:
    """The seed's unrelated paradigms, best first. The analogies are its own, as rows of sentence numbers."""
    found: list[Paradigm] = []
    for neighbours in _neighbour_groups(corpus, seed, analogies, found):
        if paradigm := _grow(corpus, language_model, seed, neighbours):
            found.append(paradigm)
    distinct: list[Paradigm] = []
    for paradigm in sorted(found, key=lambda paradigm: -paradigm.score):
        heads = _heads(paradigm.core)
        overlaps = (len(heads & _heads(better.core, better.spare)) for better in distinct)
        if all(overlap * 3 < len(heads) * 2 for overlap in overlaps):
            distinct.append(paradigm)
    return distinct


def paradigm_of_change(
    corpus: IndexedCorpus, language_model: LanguageModel, seed: str, partner: str
) -> Paradigm | None:
    """One whose first line changes the seed into the partner. None if the corpus has no other case of that change."""
    terms = corpus.pack([seed, partner])
    cases = corpus.repeats(terms, np.array([[0, 1]]))
    if not len(cases):
        return None
    neighbours = _nearest(seed, [corpus.sentences[number] for number in np.unique(cases[:, 1]).tolist()])
    plain = Paradigm(Layout([seed, *neighbours[: ROWS - 1]], [seed, partner]), Layout([seed], [seed]), 0)
    grown = _grow(corpus, language_model, seed, neighbours, partner)
    if not grown or partner not in _heads(grown.core):
        return plain
    is_column = partner in grown.core.column_heads
    across, own = grown.core if is_column else grown.core[::-1]
    own = [seed, partner, *(head for head in own[1:] if head != partner)]
    if set(across).isdisjoint(neighbours):  # without one, nothing would show that the change is the corpus's
        across = [seed, neighbours[0], *across[1:]]
    return grown._replace(core=Layout(across, own) if is_column else Layout(own, across))


def _heads(*layouts: Layout) -> set[str]:
    return {head for layout in layouts for heads in layout for head in heads[1:]}


def _neighbour_groups(corpus: IndexedCorpus, seed: str, analogies: Ints, found: list[Paradigm]) -> Iterator[list[str]]:
    """The partners of each of the seed's commonest partners then, while no table is full, its look-alikes.

    The caller adds to `found` between one group and the next.
    """
    partners = defaultdict(list)
    for numbers in analogies[:, :2].tolist():
        b, c = (corpus.sentences[number] for number in numbers)
        partners[b].append(c)
        partners[c].append(b)
    commonest = sorted(partners, key=lambda text: (-len(partners[text]), text))
    for _ in range(STARTS):
        covered = set().union(*(_heads(paradigm.core, paradigm.spare) for paradigm in found))
        commonest = [text for text in commonest if text not in covered]
        if commonest:
            yield _nearest(seed, partners[commonest.pop(0)])
    ends = cache(lambda: shared_ends(corpus.index.strings, corpus.pack([seed])))
    for pool, end in product((2 * NEIGHBOURS, 15 * NEIGHBOURS), range(2)):
        if not len(corpus) or any(min(map(len, paradigm.core)) > SQUARE for paradigm in found):
            return
        yield [corpus.sentences[number] for number in _look_alikes(ends()[end], corpus.index.strings.starts, pool)]


def _look_alikes(shared: Ints, starts: Ints, pool: int) -> Ints:
    """The shortest of the `pool` or more sentences that share most symbols with one end of the seed."""
    sharing_at_least = np.bincount(shared)[::-1].cumsum()  # from the most symbols down to none
    fills_pool = sharing_at_least >= min(pool, len(shared))
    least_shared = max(1, int(np.count_nonzero(fills_pool)) - 1)
    alike = np.flatnonzero(shared >= least_shared)
    # Short sentences take part in far more analogies.
    shortest_first = np.argsort(starts[alike + 1] - starts[alike], kind="stable")
    return alike[shortest_first[: NEIGHBOURS + 10]]


def _nearest(seed: str, partners: list[str]) -> list[str]:
    texts = sorted(partners)
    likeness = _likeness([seed], texts)[0]
    nearest_first = np.argsort(-likeness, kind="stable")
    return [texts[number] for number in nearest_first[:NEIGHBOURS]]


@kernel
def shared_ends(strings: Strings, seed: Strings) -> NDArray[np.int16]:
    """How many symbols each other string shares with the seed at its start, and at its end."""
    own = string(seed, 0)
    shared = np.zeros((2, len(strings.starts) - 1), np.int16)
    for number in range(shared.shape[1]):
        other = string(strings, number)
        if not same(own, other):
            shared[0, number] = shared_prefix(own, other)
            shared[1, number] = shared_suffix(own, other)
    return shared


def _likeness(some: list[str], others: list[str]) -> Floats:
    return np.asarray(process.cdist(some, others, scorer=Indel.normalized_similarity), np.float64)


def _grow(
    corpus: IndexedCorpus, language_model: LanguageModel, seed: str, neighbours: list[str], partner: str | None = None
) -> Paradigm | None:
    columns = opposite_heads(corpus, language_model, seed, neighbours)
    if partner is not None:
        columns = list(dict.fromkeys([partner, *columns]))
    derived_rows = opposite_heads(corpus, language_model, seed, columns[: NEIGHBOURS * 2 // 3])
    rows = [row for row in dict.fromkeys([*derived_rows, *neighbours]) if row not in columns[:CANDIDATES]]
    candidates = Layout([seed, *rows[:CANDIDATES]], [seed, *columns[:CANDIDATES]])
    scores = _cell_scores(corpus, language_model, candidates)
    if partner is not None:
        scores[0, 1] += KEPT
    tall = _prune(scores, ROWS, COLUMNS)
    wide = _prune(scores, COLUMNS, ROWS)
    kept_rows, kept_columns = max(tall, wide, key=lambda lines: _table_score(scores, *lines))
    if len(kept_rows) < 2 or len(kept_columns) < 2:
        return None
    core = candidates.part(kept_rows, kept_columns)
    taken = _heads(core)
    spare_rows = crossing(corpus, [row for row in rows if row not in taken], core.column_heads)
    spare_columns = crossing(corpus, [column for column in columns if column not in taken], core.row_heads)
    spare = Layout(spare_rows, spare_columns)
    if len(core.row_heads) < len(core.column_heads):
        core = Layout(core.column_heads, core.row_heads)
        spare = Layout(spare_columns, spare_rows)
    row_heads = [seed, *_side_by_side(seed, core.row_heads[1:])]
    column_heads = [seed, *_side_by_side(seed, core.column_heads[1:])]
    return Paradigm(Layout(row_heads, column_heads), spare, _table_score(scores, kept_rows, kept_columns))


def crossing(corpus: IndexedCorpus, heads: list[str], opposite: list[str]) -> list[str]:
    """The seed, then those heads that have a solution with most of the opposite ones."""
    seed = opposite[0]
    terms, equations = Layout([seed, *heads], opposite).equations()
    solvable = Terms(terms, corpus.unit).solvable(equations, effort=QUICK_EFFORT // 4)
    solvable_shares = solvable.reshape(len(heads), len(opposite) - 1).mean(axis=1)
    return [seed, *compress(heads, solvable_shares > 0.6)]


def _table_score(scores: Floats, rows: list[int], columns: list[int]) -> float:
    """The sum of the scores of these lines' cells, much reduced for a narrow table."""
    total = max(scores[np.ix_(rows, columns)].sum(), 1)
    narrowest = min(len(rows), len(columns))
    return float(total * min(1, (narrowest / SQUARE) ** 6))


def opposite_heads(corpus: IndexedCorpus, language_model: LanguageModel, seed: str, neighbours: list[str]) -> list[str]:
    """What the seed becomes under each change that it or its neighbours share, the most widely shared first."""
    members = [seed, *neighbours]
    lines, sources, results = _voters(*_attested_changes(corpus, members))
    result_texts = [corpus.sentences[number] for number in results.tolist()]
    # Each voter solves source : result :: seed : x.
    equations = np.column_stack([sources, len(members) + np.arange(len(sources)), np.zeros_like(sources)])
    texts = members + result_texts
    solved = Terms(texts, corpus.unit).solve(equations, keep=1, effort=3 * QUICK_EFFORT)
    answered = solved.counts > 0
    seed_words = set(matching_form(seed).split())
    shared_words = [seed_words.intersection(matching_form(member).split()) for member in members]

    votes: defaultdict[int, list[str]] = defaultdict(list)
    answers = zip(lines[answered].tolist(), equations[answered].tolist(), solved.texts, strict=True)
    for line, (source, result, _), text in answers:
        # A word that all three terms have is no part of the change: occupée : occupé must not make Je into J.
        lost = shared_words[source].difference(text.split())
        if lost and not lost.isdisjoint(texts[result].split()):
            continue
        votes[line].append(text)
    tied = [*own for own in votes.values() if len(set(own)) == len(own) > 1]
    fluency = dict(zip(tied, language_model.read(tied).fluency.tolist(), strict=True))
    # With three voters at most, a line that is not tied has a majority, which sorting puts in the middle.
    heads = [
        max(own, key=fluency.__getitem__) if len(set(own)) == len(own) > 1 else sorted(own)[len(own) // 2]
        for own in votes.values()
    ]

    numbers = corpus.numbers(heads).tolist()
    as_given = (corpus.sentences[number] if number >= 0 else head for head, number in zip(heads, numbers, strict=True))
    excluded = {"", *map(matching_form, members)}  # the solver gives matching forms
    return list(dict.fromkeys(text for text, head in zip(as_given, heads, strict=True) if head not in excluded))


def _attested_changes(corpus: IndexedCorpus, members: list[str]) -> tuple[Ints, Ints, Hashes]:
    """Each case of a change that two members share: the member, the sentence that it becomes, and the change's hash."""
    strings = corpus.pack(members)
    ratios = np.column_stack(np.triu_indices(len(members), 1))
    found = corpus.repeats(strings, ratios)
    # member i : member j :: C : D, so one change takes member i to C and member j to D.
    member_pairs = ratios[found[:, 0]]
    sentence_pairs = found[:, 1:]
    cases = np.unique(member_pairs * len(corpus) + sentence_pairs)
    sources, results = np.divmod(cases, len(corpus) or 1)
    changes = corpus.index.table.hashes[results] - hashes_of(strings)[sources]
    return sources, results, changes


def _voters(sources: Ints, results: Ints, changes: Hashes) -> tuple[Ints, Ints, Ints]:
    """The line, source and result of each case that votes on a head. The most widely shared change is line 0."""
    _, change_of, counts = np.unique(changes, return_inverse=True, return_counts=True)
    shares = counts + np.bincount(change_of, sources == 0, len(counts))  # the seed's own change counts twice
    ranked = np.argsort(-shares, kind="stable")[:MOST_LINES]
    by_change = np.argsort(change_of, kind="stable")
    starts = (counts.cumsum() - counts)[ranked]  # where each line's cases begin in `by_change`
    # The seed, if it undergoes the change itself, is the first case and decides alone.
    seed_decides = sources[by_change[starts]] == 0
    voter_counts = np.where(seed_decides, 1, counts[ranked])
    lines, turns = np.nonzero(np.arange(VOTERS) < voter_counts[:, None])
    voters = by_change[starts[lines] + turns]
    return lines, sources[voters], results[voters]


def _cell_scores(corpus: IndexedCorpus, language_model: LanguageModel, layout: Layout) -> Floats:
    grid = Grid(corpus, layout)
    height, width = grid.shape
    heads, equations = layout.equations()
    holes = np.flatnonzero(~grid.known[1:, 1:])
    solved = Terms(heads, corpus.unit).solve(equations[holes], keep=1, effort=QUICK_EFFORT)

    # A text is penalised for reading worse than the seed.
    word_scores = language_model.read_words(heads + solved.texts)
    gap_counts = word_scores[:, GAPS : GAPS + 3]  # of one, two and three words
    penalties = gap_counts @ [8.0, 2.0, 0.5] + 2 * word_scores[:, SURPRISE]
    penalties = np.maximum(penalties - penalties[0], 0)
    row_penalties, column_penalties, hole_penalties = np.split(penalties, [height, len(heads)])

    inner = np.full(len(equations), IMPOSSIBLE)
    inner[holes[solved.counts > 0]] = np.maximum(GENERATED - hole_penalties / 6, IMPOSSIBLE)
    scores = np.empty(grid.shape)
    scores[1:, 1:] = inner.reshape(height - 1, width - 1)
    # A line whose head reads badly has drifted from the seed, however dense it is.
    scores[:, 0] = GENERATED - row_penalties
    scores[0] = GENERATED - column_penalties
    scores[grid.known] = ATTESTED
    likeness = _likeness(heads[:1], heads)[0]
    scores[:, 0] += likeness[:height]
    scores[0] += likeness[height:]
    return scores


def _prune(scores: Floats, height: int, width: int) -> tuple[list[int], list[int]]:
    """Drop the line of least mean score until the rest fit and each is good enough. The seed's lines stay."""
    rows, columns = _kept_lines(scores, height, width)
    return rows.tolist(), columns.tolist()


@kernel
def _kept_lines(scores: Floats, height: int, width: int) -> tuple[Ints, Ints]:
    """Side 0 is the rows, and side 1 the columns. The sum of a line that is dropped, or is the seed's, is infinite."""
    sums = scores.sum(axis=1), scores.sum(axis=0)
    sums[0][0] = sums[1][0] = np.inf
    sizes, most = np.array(scores.shape), (height, width)
    while sizes.min() > 1:
        weakest = sums[0].argmin(), sums[1].argmin()
        means = sums[0][weakest[0]] / sizes[1], sums[1][weakest[1]] / sizes[0]
        may_go = sizes[0] > most[0], sizes[1] > most[1]
        if not (may_go[0] or may_go[1]):
            may_go = means[0] < (0 if sizes[0] > SQUARE else -0.3), means[1] < (0 if sizes[1] > SQUARE else -0.3)
        if not (may_go[0] or may_go[1]):
            break
        is_column_weaker = (means[1], -sizes[1]) < (means[0], -sizes[0])
        side = int(may_go[1] and (is_column_weaker or not may_go[0]))
        sums[side][weakest[side]] = np.inf
        sizes[side] -= 1
        for other in range(len(sums[1 - side])):
            sums[1 - side][other] -= scores[other, weakest[1]] if side else scores[weakest[0], other]
    sums[0][0] = sums[1][0] = 0
    return np.flatnonzero(np.isfinite(sums[0])), np.flatnonzero(np.isfinite(sums[1]))


def _side_by_side(first: str, heads: list[str]) -> list[str]:
    """The heads in a chain from `first`, each followed by the one that is most like it."""
    likeness = _likeness([*heads, first], heads)
    chain = []
    latest = len(heads)  # the row of `first`
    for _ in heads:
        latest = int(likeness[latest].argmax())
        likeness[:, latest] = -1
        chain.append(heads[latest])
    return chain


def extended(corpus: IndexedCorpus, language_model: LanguageModel, paradigm: Paradigm) -> Layout:
    """The core, then the spare lines that fit it, in batches from the best to the worst."""
    core, spare = paradigm.core, paradigm.spare
    more_rows = fitting_heads(corpus, language_model, spare.row_heads, core.column_heads)
    rows = _appended(core.row_heads, [head for head in more_rows if head not in core.row_heads], ROWS)
    taken = {*rows, *core.column_heads}
    more_columns = fitting_heads(corpus, language_model, spare.column_heads, core.row_heads)
    columns = _appended(core.column_heads, [head for head in more_columns if head not in taken], COLUMNS)
    return Layout(rows, columns)


def fitting_heads(
    corpus: IndexedCorpus, language_model: LanguageModel, spare: list[str], opposite: list[str]
) -> list[str]:
    """The spare heads, less the seed, whose lines score well and have an attested cell. The best come first."""
    scores = _cell_scores(corpus, language_model, Layout(spare, opposite))
    means: Floats = scores.mean(axis=1)
    has_attested = (scores[:, 1:] == ATTESTED).any(axis=1)
    fitting = (means > GENERATED) & has_attested
    order: Ints = np.argsort(-means, kind="stable")
    return [spare[line] for line in order[fitting[order]].tolist() if line > 0]


def _appended(heads: list[str], more: list[str], batch: int) -> list[str]:
    longer = list(heads)
    for start in range(0, len(more), batch):
        longer += _side_by_side(longer[-1], more[start : start + batch])
    return longer
