"""Grown tables: dense paradigms around a seed, whose first row and column may have holes too.

A few sentences that play the seed's part (its kin) undergo the same changes. A change that several of them
undergo in the corpus is a line of the opposite direction, headed by what it makes of the seed. Doing this
once each way gives candidates, from which the weakest lines are peeled.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from paradigmata.analogy.solver import HOLE_EFFORT, Terms
from paradigmata.analogy.symbols import Strings, same, shared_prefix, shared_suffix, string
from paradigmata.analogy.text import matching_form
from paradigmata.arrays import Floats, Ints
from paradigmata.corpus.hashing import hashes_of
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.corpus.repeats import repeats
from paradigmata.corpus.search import QUICK
from paradigmata.jit import kernel
from paradigmata.paradigm.cells import Layout
from paradigmata.paradigm.filling import Grid
from paradigmata.scoring.language_model import LanguageModel
from paradigmata.scoring.ngrams import GAPS, SURPRISE

ROWS, COLUMNS = 12, 8  # of a table before it is extended, the seed's included
STARTS = 4  # how many of the seed's partners, at most, each start a paradigm
SQUARE = 4  # a table narrower than this is more a list than a paradigm
KIN = 20
CANDIDATES = 36  # in each direction
MOST_LINES = 300

# What a cell adds to the worth of its row and column.
ATTESTED, GENERATED, IMPOSSIBLE = 1.0, -0.2, -3.0
QUICK_EFFORT = 300  # a hole that takes longer to solve would hold scrambled words


class Paradigm(NamedTuple):
    core: Layout
    spare: Layout  # more lines to try, after the seed
    worth: float


def paradigms(
    corpus: IndexedCorpus, language_model: LanguageModel, seed: str, partner: str | None = None
) -> list[Paradigm]:
    """The seed's unrelated paradigms, best first."""
    found: list[Paradigm] = []
    for kin in _kin_groups(corpus, seed, partner, found):
        if paradigm := _grow(corpus, language_model, seed, kin):
            found.append(paradigm)
    distinct: list[Paradigm] = []
    for paradigm in sorted(found, key=lambda paradigm: -paradigm.worth):
        heads = _heads(paradigm.core)
        if all(len(heads & _heads(better.core, better.spare)) * 3 < len(heads) * 2 for better in distinct):
            distinct.append(paradigm)
    return distinct


def _heads(*layouts: Layout) -> set[str]:
    return {head for layout in layouts for heads in layout for head in heads[1:]}


def _kin_groups(corpus: IndexedCorpus, seed: str, partner: str | None, found: list[Paradigm]) -> Iterator[list[str]]:
    """The partners of each of the seed's busiest partners then, while no table is full, its look-alikes."""
    partners = defaultdict(list)
    for b, c, _ in corpus.analogies(seed, QUICK):
        partners[b].append(c)
        partners[c].append(b)
    hubs = sorted(partners, key=lambda hub: (-len(partners[hub]), hub))
    if partner is not None and (hubs := [hub for hub in hubs if matching_form(hub) == matching_form(partner)]):
        yield _nearest(seed, partners[hubs[0]])
        if found:
            return
    for _ in range(STARTS):
        covered = set().union(*(_heads(paradigm.core, paradigm.spare) for paradigm in found))
        hubs = [hub for hub in hubs if hub not in covered]
        if hubs:
            yield _nearest(seed, partners[hubs.pop(0)])
    packed = corpus.pack([seed])
    lengths = np.diff(corpus.index.strings.starts)
    for pool in (2 * KIN, 15 * KIN):
        for shared in _shared_ends(corpus.index.strings, packed):
            if len(corpus) and not any(min(map(len, paradigm.core)) > SQUARE for paradigm in found):
                enough = max(1, np.count_nonzero(np.bincount(shared)[::-1].cumsum() >= min(pool, len(shared))) - 1)
                alike = np.flatnonzero(shared >= enough)
                # Short sentences take part in far more analogies.
                yield [corpus.sentences[n] for n in alike[np.argsort(lengths[alike], kind="stable")[: KIN + 10]]]


def _nearest(seed: str, partners: list[str]) -> list[str]:
    kin = sorted(partners)
    return [kin[line] for line in np.argsort(-_likeness([seed], kin)[0], kind="stable")[:KIN]]


@kernel
def _shared_ends(strings: Strings, seed: Strings) -> Ints:
    """How many symbols each other string shares with the seed at its start, and at its end."""
    own, shared = string(seed, 0), np.zeros((2, len(strings.starts) - 1), np.int64)
    for number in range(shared.shape[1]):
        other = string(strings, number)
        if not same(own, other):
            shared[0, number], shared[1, number] = shared_prefix(own, other), shared_suffix(own, other)
    return shared


def _likeness(some: list[str], others: list[str]) -> Floats:
    return np.asarray(process.cdist(some, others, scorer=Indel.normalized_similarity), np.float64)


def _grow(corpus: IndexedCorpus, language_model: LanguageModel, seed: str, kin: list[str]) -> Paradigm | None:
    columns = _opposite_heads(corpus, language_model, seed, kin)
    rows = list(dict.fromkeys([*_opposite_heads(corpus, language_model, seed, columns[: KIN * 2 // 3]), *kin]))
    rows = [row for row in rows if row not in columns[:CANDIDATES]]
    candidates = Layout([seed, *rows[:CANDIDATES]], [seed, *columns[:CANDIDATES]])
    worths = _worths(corpus, language_model, candidates)
    options = [_peel(worths, ROWS, COLUMNS), _peel(worths, COLUMNS, ROWS)]
    lines = max(options, key=lambda lines: _worth(worths[np.ix_(*lines)]))
    if min(map(len, lines)) < 2:
        return None
    core = candidates.part(*lines)
    taken = _heads(core)
    others = ([head for head in heads if head not in taken] for heads in (rows, columns))
    spare = Layout(*(_crossing(corpus, heads, lines) for heads, lines in zip(others, core[::-1], strict=True)))
    if len(core.row_heads) < len(core.column_heads):
        core, spare = Layout(*core[::-1]), Layout(*spare[::-1])
    ordered = Layout(*([seed, *_side_by_side(seed, heads[1:])] for heads in core))
    return Paradigm(ordered, spare, _worth(worths[np.ix_(*lines)]))


def _crossing(corpus: IndexedCorpus, heads: list[str], opposite: list[str]) -> list[str]:
    """The seed, then those heads that have a solution with most of the opposite ones."""
    terms, equations = Layout([opposite[0], *heads], opposite).equations()
    solvable = Terms(terms, corpus.unit).solvable(equations, effort=QUICK_EFFORT // 4)
    return [opposite[0], *compress(heads, solvable.reshape(len(heads), len(opposite) - 1).mean(axis=1) > 0.6)]


def _worth(worths: Floats) -> float:
    return float(max(worths.sum(), 1) * min(1, (min(worths.shape) / SQUARE) ** 6))


def _opposite_heads(corpus: IndexedCorpus, language_model: LanguageModel, seed: str, kin: list[str]) -> list[str]:
    """What the seed becomes under each change that it or its kin share, the most widely shared first."""
    members = [seed, *kin]
    strings = corpus.pack(members)
    ratios = np.column_stack(np.triu_indices(len(members), 1))
    found = repeats(corpus.index, strings, strings, ratios)
    # member i : member j :: C : D, so one change takes member i to C and member j to D.
    sources, results = np.divmod(np.unique(ratios[found[:, 0]] * len(corpus) + found[:, 1:]), len(corpus) or 1)
    changes = corpus.index.table.hashes[results] - hashes_of(strings)[sources]
    _, change_of, counts = np.unique(changes, return_inverse=True, return_counts=True)
    shares = counts + np.bincount(change_of, sources == 0, len(counts))  # the seed's own change counts twice
    ranked = np.argsort(-shares, kind="stable")[:MOST_LINES]
    order, starts = np.argsort(change_of, kind="stable"), counts.cumsum() - counts
    # Up to three members vote on each head; the seed itself, if it is one, is the first and decides alone.
    turns = np.arange(3) < np.where(sources[order[starts[ranked]]] == 0, 1, counts[ranked])[:, None]
    lines, turn = np.nonzero(turns)
    voters = order[starts[ranked][lines] + turn]
    texts = members + [corpus.sentences[number] for number in results[voters].tolist()]
    equations = np.column_stack([sources[voters], len(members) + np.arange(len(voters)), np.zeros_like(voters)])
    solved = Terms(texts, corpus.unit).solve(equations, keep=1, effort=HOLE_EFFORT)
    ballots: defaultdict[int, Counter[str]] = defaultdict(Counter)
    scores = 1 + language_model.read(solved.texts).fluency / 1e4  # fluency breaks ties
    own_words, answered = set(matching_form(seed).split()), solved.counts > 0
    kept_words = [own_words.intersection(matching_form(member).split()) for member in members]
    votes = zip(lines[answered].tolist(), equations[answered].tolist(), solved.texts, scores.tolist(), strict=True)
    for line, (member, result, _), text, score in votes:
        # A word that all three terms have is no part of the change: occupée : occupé must not make Je into J.
        if (lost := kept_words[member].difference(text.split())) and not lost.isdisjoint(texts[result].split()):
            continue
        ballots[line][text] += score
    heads = [max(ballot, key=ballot.__getitem__) for ballot in ballots.values()]
    numbers = corpus.numbers(heads).tolist()
    as_given = (corpus.sentences[n] if n >= 0 else head for head, n in zip(heads, numbers, strict=True))
    own = {"", *map(matching_form, members)}
    return [head for head in dict.fromkeys(as_given) if matching_form(head) not in own]


def _worths(corpus: IndexedCorpus, language_model: LanguageModel, layout: Layout) -> Floats:
    grid = Grid(corpus, layout)
    heads, equations = layout.equations()
    holes = np.flatnonzero(~grid.known[1:, 1:])
    solved = Terms(heads, corpus.unit).solve(equations[holes], keep=1, effort=QUICK_EFFORT)
    words = language_model.read_words(heads + solved.texts)
    oddness = words[:, GAPS : GAPS + 3] @ [8.0, 2.0, 0.5] + 2 * words[:, SURPRISE]
    oddness = np.maximum(oddness - oddness[0], 0)
    inner = np.full(len(equations), IMPOSSIBLE)
    inner[holes[solved.counts > 0]] = np.maximum(GENERATED - oddness[len(heads) :] / 6, IMPOSSIBLE)
    height = grid.shape[0]
    worths = np.empty(grid.shape)
    worths[1:, 1:] = inner.reshape(height - 1, grid.shape[1] - 1)
    # A line whose head reads badly has drifted from the seed, however dense it is.
    worths[:, 0], worths[0] = GENERATED - oddness[:height], GENERATED - oddness[height : len(heads)]
    worths[grid.known] = ATTESTED
    likeness = _likeness(heads[:1], heads)[0]
    worths[:, 0] += likeness[:height]
    worths[0] += likeness[height:]
    return worths


def _peel(worths: Floats, height: int, width: int) -> tuple[list[int], list[int]]:
    """Drop the line of least mean worth until the rest fit and each is worth having. The seed's lines stay."""
    kept = [list(range(size)) for size in worths.shape]
    sums, sides = [worths.sum(axis=1), worths.sum(axis=0)], (worths, worths.T)
    sums[0][0] = sums[1][0] = np.inf
    while min(map(len, kept)) > 1:
        weakest = [int(sums[side].argmin()) for side in range(2)]
        means = [sums[side][weakest[side]] / len(kept[1 - side]) for side in range(2)]
        due = [side for side, most in enumerate((height, width)) if len(kept[side]) > most]
        due = due or [side for side in range(2) if means[side] < (0 if len(kept[side]) > SQUARE else -0.3)]
        if not due:
            break
        side = min(due, key=lambda side: (means[side], -len(kept[side])))
        kept[side].remove(weakest[side])
        sums[side][weakest[side]] = np.inf
        sums[1 - side] -= sides[side][weakest[side]]
    return kept[0], kept[1]


def _side_by_side(first: str, heads: list[str]) -> list[str]:
    """The heads in a chain from `first`, each followed by the one that is most like it."""
    likeness, chain = _likeness([*heads, first], heads), [-1]
    for _ in heads:
        chain.append(int(likeness[chain[-1]].argmax()))
        likeness[:, chain[-1]] = -1
    return [heads[line] for line in chain[1:]]


def extended(corpus: IndexedCorpus, language_model: LanguageModel, paradigm: Paradigm) -> Layout:
    """The core, then the spare lines that fit it, in batches from the best to the worst."""
    core, lines = paradigm.core, list[list[str]]()
    for side, batch in enumerate((ROWS, COLUMNS)):
        own, spare, opposite = core[side], paradigm.spare[side], core[1 - side]
        worths = _worths(corpus, language_model, Layout(spare, opposite))
        means: Floats = worths.mean(axis=1)
        fitting = (means > GENERATED) & (worths[:, 1:] == ATTESTED).any(axis=1)
        order: Ints = np.argsort(-means, kind="stable")
        taken = set(lines[0]) if lines else set()
        heads = [spare[line] for line in order[fitting[order]].tolist() if line and spare[line] not in taken]
        lines.append(list(own))
        for start in range(0, len(heads), batch):
            lines[-1] += _side_by_side(lines[-1][-1], heads[start : start + batch])
    return Layout(*lines)
