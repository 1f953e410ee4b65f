"""Which changes may turn a lemma's known forms into a wanted one.

A *source* is a known form of the lemma. A *model* is another paradigm that has both the source's cell and the wanted
one. Each model votes for the change that it makes, with a weight for how like the lemma it is. Two models make the same
change if their forms differ by the same symbols, which the difference of two hashes shows.
"""

from typing import NamedTuple

import numpy as np

from paradigmata.analogy.symbols import PLANE, SPACE, Symbols, shared_prefix, shared_suffix, string
from paradigmata.arrays import Flags, Floats, Hashes, Ints
from paradigmata.jit import kernel, step
from paradigmata.lexicon.known import Entries, Index, entry_at

MODELS = 160  # at most: those whose lemmas end most like the one asked about
SOURCES, CHANGES = 6, 6  # that are kept for each request, and for each source
SAMPLED, COMPARED = 24, 10  # models that show how well a source predicts; other known forms that show the class
LIKENESS = 16  # the number of signals

# What each signal of `_compare` and `_compare_classes` adds to a model's log weight; see benchmarks/fit_lexicon.py.
WEIGHTS = np.array(
    [1.03, 0.28, -0.13, -0.32, 0.42, 0.72, -2.15, 0.15, 0.94, 1.09, -0.13, 0.49, -0.27, 4.1, -1.09, 0.19]
)

PARADIGM, CELL, PLACE, OWN = range(4)  # the columns of a request; see `votes_for`
REQUEST, SOURCE, BEFORE, AFTER, RANK, PLACING = range(
    6
)  # of `Votes.equations`: the last two are those of its source and its change
SHARE, COUNT, BEST, ENDING, PREDICTS, MODEL_COUNT, AGREEMENT = range(7)  # and of `Votes.strengths`


class Votes(NamedTuple):
    """A row for each change: the best model's two entries, and how it fared."""

    equations: Ints
    strengths: Floats


class _Ballot(NamedTuple):
    """A row for each model of one source."""

    before: Ints
    after: Ints
    changes: Hashes
    signals: Floats
    weights: Floats


@kernel
def votes_for(index: Index, asked: Entries, requests: Ints, weights: Floats) -> Votes:
    """A request names a paradigm among those asked about, and the wanted cell.

    It also gives the place where that paradigm would stand in the index, and its own number there or -1.
    What it has in the wanted cell is passed over, so a known form can be guessed as if it were not.
    """
    room = len(requests) * SOURCES * CHANGES
    votes, count = Votes(np.empty((room, 6), np.int64), np.empty((room, 7))), 0
    ballot = new_ballot()
    for number in range(len(requests)):
        request = requests[number]
        models = models_for(index, request)
        first = asked.starts[request[PARADIGM]]
        predicts = _how_well_each_predicts(index, asked, request, models, ballot)
        for rank, place in enumerate(np.argsort(-predicts, kind="mergesort")[:SOURCES]):
            if predicts[place] < 0:
                break
            size = weigh_models(index, asked, request, first + place, models, weights, ballot)
            end = count + _tally(ballot, size, votes.equations[count:], votes.strengths[count:])
            votes.equations[count:end, REQUEST], votes.equations[count:end, SOURCE] = number, first + place
            votes.equations[count:end, RANK], votes.strengths[count:end, PREDICTS] = rank, predicts[place]
            count = end
    return Votes(votes.equations[:count], votes.strengths[:count])


@kernel
def new_ballot() -> _Ballot:
    before, after = np.empty(MODELS, np.int64), np.empty(MODELS, np.int64)
    return _Ballot(before, after, np.empty(MODELS, np.uint64), np.zeros((MODELS, LIKENESS)), np.empty(MODELS))


@kernel
def models_for(index: Index, request: Ints) -> Ints:
    """Their entries in the wanted cell."""
    members = index.members[index.member_starts[request[CELL]] : index.member_starts[request[CELL] + 1]]
    middle = np.searchsorted(members, index.entries.starts[request[PLACE]])
    start = max(0, min(middle - MODELS // 2, len(members) - MODELS))
    near = members[start : start + MODELS]
    others: Ints = near[index.entries.paradigms[near] != request[OWN]]
    return others


@kernel
def _how_well_each_predicts(index: Index, asked: Entries, request: Ints, models: Ints, ballot: _Ballot) -> Floats:
    """For each known form, about the chance that two models that end as it does make the same change; or -1."""
    entries, first = index.entries, asked.starts[request[PARADIGM]]
    predicts = np.full(asked.starts[request[PARADIGM] + 1] - first, -1.0)
    for place in range(len(predicts)):
        cell, own = asked.cells[first + place], string(asked.strings, first + place)
        size = distance = 0
        for after in models[:: len(models) // SAMPLED + 1] if cell != request[CELL] else models[:0]:
            before = entry_at(entries, entries.paradigms[after], cell)
            if before >= 0:
                x, y = string(entries.strings, before), string(entries.strings, after)
                ballot.changes[size] = entries.hashes[after] - entries.hashes[before]
                ballot.weights[size] = 1 + 2 * min(shared_suffix(x, own), 2)
                distance += max(0, len(x) - shared_prefix(x, y) - shared_suffix(x, y))
                size += 1
        same, pairs = 0.0, 0.0
        for i in range(size):
            for j in range(i):
                pairs += ballot.weights[i] * ballot.weights[j]
                same += ballot.weights[i] * ballot.weights[j] * (ballot.changes[i] == ballot.changes[j])
        if size or not place:  # among sources that predict alike, the one that changes least comes first
            predicts[place] = (same + 2) / (pairs + 10) / (1 + 0.02 * distance / max(size, 1))
    return predicts


@step
def weigh_models(
    index: Index, asked: Entries, request: Ints, source: int, models: Ints, weights: Floats, ballot: _Ballot
) -> int:
    """Fill the ballot with those that have the source's cell. Returns how many."""
    entries, own, size = index.entries, string(asked.strings, source), 0
    for after in models:
        before = entry_at(entries, entries.paradigms[after], asked.cells[source])
        if before >= 0:
            signals = ballot.signals[size]
            _compare(own, string(entries.strings, before), string(entries.strings, after), index.is_vowel, signals)
            _compare_classes(entries, asked, request, source, before, signals[LIKENESS - 3 :])
            total = 0.0
            for signal in range(LIKENESS):
                total += weights[signal] * signals[signal]
            ballot.before[size], ballot.after[size], ballot.weights[size] = before, after, np.exp(total)
            ballot.changes[size] = entries.hashes[after] - entries.hashes[before]
            size += 1
    return size


@step
def _compare(own: Symbols, before: Symbols, after: Symbols, is_vowel: Flags, signals: Floats) -> None:
    ending, beginning = shared_suffix(own, before), shared_prefix(own, before)
    kept = shared_prefix(before, after)
    signals[0], signals[1], signals[2], signals[3] = min(ending, 6), ending >= 1, ending >= 2, ending >= len(before) - 1
    signals[4], signals[5] = min(beginning, 3), min(beginning, 3) * (kept < 2)
    # The model changes its ending, further back than the lemma shares it.
    signals[6] = kept >= 2 and len(before) - kept > ending
    shape = 0  # how far back they have vowels in the same places
    while shape < min(len(own), len(before), 6) and _is(is_vowel, own[-1 - shape]) == _is(is_vowel, before[-1 - shape]):
        shape += 1
    signals[7], signals[8] = shape, shape > 0
    signals[9] = last_vowel(own, is_vowel) == last_vowel(before, is_vowel)
    signals[10] = min(abs(len(own) - len(before)), 4)
    signals[11] = (SPACE in own) == (SPACE in before)
    signals[12] = _is(is_vowel, own[0]) == _is(is_vowel, before[0]) and kept < 2


@step
def _is(kind: Flags, symbol: int) -> bool:
    return bool(kind[min(symbol, PLANE)])


@step
def last_vowel(word: Symbols, is_vowel: Flags) -> int:
    for place in range(len(word) - 1, -1, -1):
        if _is(is_vowel, word[place]):
            return int(word[place])
    return 0


@step
def _compare_classes(
    entries: Entries, asked: Entries, request: Ints, source: int, before: int, signals: Floats
) -> None:
    """Whether the lemma's other known forms differ from the source as the model's do."""
    first, end = asked.starts[request[PARADIGM]], asked.starts[request[PARADIGM] + 1]
    same = other = 0
    for known in range(first, end, (end - first) // COMPARED + 1):
        if known != source and asked.cells[known] != request[CELL]:
            theirs = entry_at(entries, entries.paradigms[before], asked.cells[known])
            if theirs >= 0:
                agrees = entries.hashes[theirs] - entries.hashes[before] == asked.hashes[known] - asked.hashes[source]
                same, other = same + agrees, other + (not agrees)
    signals[0], signals[1], signals[2] = same / max(same + other, 1), min(other, 3), same > 0 and other == 0


@step
def _tally(ballot: _Ballot, size: int, equations: Ints, strengths: Floats) -> int:
    """Write the changes with most weight. The weights of the models that have been counted become negative."""
    total, count = 0.0, 0
    for model in range(size):
        total += ballot.weights[model]
    while count < CHANGES:
        best = 0
        for model in range(size):
            best = model if ballot.weights[model] > ballot.weights[best] else best
        if not size or ballot.weights[best] < 0:
            break
        row = strengths[count]
        row[SHARE], row[COUNT], row[BEST] = 0, 0, np.log(ballot.weights[best])
        row[ENDING], row[MODEL_COUNT], row[AGREEMENT] = ballot.signals[best, 0], size, ballot.signals[best, -3]
        equations[count, BEFORE], equations[count, AFTER] = ballot.before[best], ballot.after[best]
        equations[count, PLACING] = count
        for model in range(size):
            if ballot.changes[model] == ballot.changes[best]:
                row[SHARE] += ballot.weights[model] / total
                row[COUNT] += 1
                ballot.weights[model] = -1
        count += 1
    return count
