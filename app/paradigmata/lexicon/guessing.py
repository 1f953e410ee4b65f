"""Guessing forms: models vote for changes, the changes give drafts, and a small network ranks the drafts.

The network sees only counts and likenesses, and never a letter, so it is the same for every language.
benchmarks/fit_lexicon.py fits it.
"""

import copy
import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from rapidfuzz.distance import LCSseq, Prefix

from paradigmata.analogy.definition import is_analogy
from paradigmata.analogy.solver import Terms, solve_all
from paradigmata.analogy.symbols import pack, select
from paradigmata.analogy.text import matching_form
from paradigmata.arrays import Floats, Ints, Singles
from paradigmata.lexicon import drafts as way
from paradigmata.lexicon import voting
from paradigmata.lexicon.adapting import Harmony, with_affixes, with_infix
from paradigmata.lexicon.drafts import Analogy, Draft
from paradigmata.lexicon.known import LEMMA, Entries, Forms, Known, entries_of
from paradigmata.lexicon.labels import LabelSpace
from paradigmata.lexicon.shapes import shape_signals, shapes_of
from paradigmata.scoring.forms import Network, network_in
from paradigmata.scoring.ngrams import (
    GAPS,
    LOG_PROBABILITY,
    SHORTFALLS,
    SURPRISE,
    WEAKEST_LINK,
    count_ngrams,
    ngram_scores,
)

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
MOST_DRAFTS, EFFORT, ORDER = 16, 500, 5
HOPELESS = -50.0  # a score
LEAST_SHARE = 0.002  # of a source's votes, for a change to be tried
ADAPTED = 3  # of the best sources, and of the best changes of each, how many are also followed loosely
FEW_MODELS, NEAR_CELLS = 6, 4  # a cell with fewer models is also worked out from other cells

Drafts = defaultdict[str, Draft]


class Request(NamedTuple):
    lemma: str
    forms: Forms  # all that are known of it. Those in the wanted cell are passed over.
    label: str


class Guess(NamedTuple):
    text: str
    score: float  # its chance is exp(score), over 1 plus the sum of that for all the hole's guesses
    analogies: list[tuple[float, Analogy]]  # each with its weight


class Guesser:
    def __init__(self, paradigms: Mapping[str, Forms], earlier: Guesser | None = None) -> None:
        """What an `earlier` one has learnt of vowel harmony is kept, since a few more forms would not change it."""
        labels = dict.fromkeys(label for forms in paradigms.values() for label in forms)
        self._labels = ["", *labels]
        self.known = Known(paradigms, {label: number for number, label in enumerate(labels, LEMMA + 1)})
        entries = self.known.index.entries
        self.space = LabelSpace({label: self.known.sizes[self.known.cell(label)] for label in labels})
        self._shapes = shapes_of(entries, self.known.index.is_vowel)
        self._ngrams = count_ngrams(select(entries.strings, np.flatnonzero(entries.cells != LEMMA)), ORDER)
        self._harmony: Harmony = earlier._harmony if earlier else Harmony(paradigms, self._shapes)
        self._shift: float = earlier._shift if earlier else 0.0

    def shifted(self, shift: float) -> Self:
        """One that adds so much to every score."""
        other = copy.copy(self)
        other._shift = shift
        return other

    def guesses(self, requests: Sequence[Request], *, from_other_cells: bool = True) -> list[list[Guess]]:
        """One or more for each request, best first."""
        if not requests:
            return []
        drafts = self.drafts(requests, from_other_cells=from_other_cells)
        scores = iter((score(network_in(WEIGHTS_FILE), self.signals(requests, drafts)) + self._shift).tolist())
        found = [[_guess(text, draft, next(scores)) for text, draft in own.items()] for own in drafts]
        return [sorted(own, key=lambda guess: -guess.score) for own in found]

    def drafts(self, requests: Sequence[Request], *, from_other_cells: bool = True) -> list[dict[str, Draft]]:
        drafts: list[Drafts] = [defaultdict(Draft) for _ in requests]
        self._add_votes(requests, drafts)
        if from_other_cells:
            self._add_from_other_cells(requests, drafts)
        kept = []
        for request, own in zip(requests, drafts, strict=True):
            sound = sorted(
                (text for text in own if text and text == matching_form(text)), key=lambda text: -sum(own[text].weights)
            )
            kept.append({text: own[text] for text in sound[:MOST_DRAFTS] or [request.lemma]})
        return kept

    def asked(self, requests: Sequence[Request]) -> tuple[list[str], Entries, Ints]:
        """The known forms of their lemmas, and the requests as `votes_for` takes them."""
        paradigms = {(request.lemma, id(request.forms)): request for request in requests}
        numbers = {key: number for number, key in enumerate(paradigms)}
        texts, entries = entries_of([request[:2] for request in paradigms.values()], self.known.numbers)
        rows = []
        for lemma, forms, label in requests:
            (place, is_there), cell = self.known.place_of(lemma), self.known.cell(label)
            rows.append((numbers[lemma, id(forms)], cell, place, place if is_there else -1))
        return texts, entries, np.array(rows, np.int64)

    def _add_votes(self, requests: Sequence[Request], drafts: list[Drafts]) -> None:
        texts, asked, rows = self.asked(requests)
        votes = voting.votes_for(self.known.index, asked, rows, voting.WEIGHTS)
        counted = votes.strengths[:, voting.SHARE] >= LEAST_SHARE
        equations, strengths = votes.equations[counted], votes.strengths[counted]
        entries, which = np.unique(equations[:, [voting.BEFORE, voting.AFTER]], return_inverse=True)
        terms = Terms(texts + [self.known.texts[entry] for entry in entries.tolist()], "character")
        numbered = np.column_stack([which.reshape(-1, 2) + len(texts), equations[:, voting.SOURCE]])
        solved = terms.solve(numbered, keep=2, effort=EFFORT)

        # A source's say in its request grows with the square of how well it predicts.
        says = strengths[:, voting.PREDICTS] ** 2
        totals = np.bincount(equations[:, voting.REQUEST], says * (equations[:, voting.PLACING] == 0), len(requests))
        weights = strengths[:, voting.SHARE] * says / totals[equations[:, voting.REQUEST]]
        lemmas = self.known.index.entries.paradigms[equations[:, voting.AFTER]]
        columns = equations, strengths, weights, solved.degrees, lemmas, asked.cells[equations[:, voting.SOURCE]]
        for solutions, equation, own, weight, degree, lemma, cell in zip(
            solved.by_equation(), *(each.tolist() for each in columns), strict=True
        ):
            request, source, before, after, rank, placing = equation
            terms_of_it = self.known.texts[before], self.known.texts[after], texts[source]
            analogy = Analogy(*terms_of_it, self.known.lemmas[lemma], self._labels[cell], int(own[voting.COUNT]), True)
            # One equation can leave an infix's place open, where several models do not.
            infixed = with_infix(*terms_of_it) if analogy.models > 2 else None
            if infixed and solutions != [infixed]:
                solutions, analogy = [infixed], analogy._replace(is_exact=is_analogy(*terms_of_it, infixed))
            for number, text in enumerate(solutions):
                drafts[request][text].add_vote(way.EXACT + number, weight, analogy, own, degree)
            if max(rank, placing) < ADAPTED:
                for kind, share, text in self._adapted(analogy, solutions, degree):
                    drafts[request][text].add_vote(kind, weight * share, analogy._replace(is_exact=False), own, 0)

    def _adapted(self, analogy: Analogy, solutions: list[str], degree: int) -> list[tuple[int, float, str]]:
        """Each with its way and its share of the weight. A simple change that several models make is left as it is."""
        is_doubtful = not solutions or degree > 2 or analogy.models < 3
        loose = list(with_affixes(*analogy[:3])) if is_doubtful else []
        found = [
            (way.JOINED_OTHERWISE, 1 / 3, text) if n else (way.BY_AFFIXES, 1, text) for n, text in enumerate(loose)
        ]
        agreeing = {self._harmony.applied(analogy.source, text): 0 for text in solutions[:1] + loose[:1]}
        found += [(way.IN_HARMONY, 1, text) for text in agreeing if text not in loose[:1]]
        return [each for each in found if each[2] not in solutions]

    def _add_from_other_cells(self, requests: Sequence[Request], drafts: list[Drafts]) -> None:
        """By an analogy among labels, as N;PL;DAT is to N;SG;DAT as N;PL;GEN is to N;SG;GEN, or just as a near cell."""
        rare = [
            n for n, request in enumerate(requests) if self.known.sizes[self.known.cell(request.label)] < FEW_MODELS
        ]
        triples = [(n, each) for n in rare for each in self.space.triples(requests[n].label, requests[n].forms)]
        near = [(n, each) for n in rare for each in self.space.nearest(requests[n].label)[:NEAR_CELLS]]
        needed = {*((n, label) for label in triple) for n, triple in triples} | {(n, label) for n, (label, _) in near}
        best = self._best_forms(requests, needed)
        equations = [[best[n, label][0] for label in triple] for n, triple in triples]
        solved = solve_all(equations, effort=EFFORT).by_equation()
        for (n, triple), (a, b, c), solutions in zip(triples, equations, solved, strict=True):
            weight = 0.02 + 0.3 * min(best[n, label][1] for label in triple)
            analogy = Analogy(a, b, c, requests[n].lemma, triple[2], 1, True)
            for text in solutions:
                drafts[n][text].add(way.BY_LABELS, weight, analogy)
                if (agreeing := self._harmony.applied(requests[n].lemma, text)) != text:
                    drafts[n][agreeing].add(way.BY_LABELS, 0.7 * weight, analogy._replace(is_exact=False))
        for n, (label, distance) in near:
            text, chance = best[n, label]
            drafts[n][text].add(way.AS_A_NEAR_CELL, (chance + 0.1) / distance)

    def _best_forms(
        self, requests: Sequence[Request], needed: Collection[tuple[int, str]]
    ) -> dict[tuple[int, str], tuple[str, float]]:
        """For some requests' lemmas, the known or else the likeliest form under another label, and its chance."""
        unknown = {
            (requests[n].lemma, label): requests[n]._replace(label=label)
            for n, label in sorted(needed)
            if label not in requests[n].forms
        }
        guessed = dict(zip(unknown, self.guesses(list(unknown.values()), from_other_cells=False), strict=True))
        best = {}
        for n, label in needed:
            lemma, forms, _ = requests[n]
            own = guessed.get((lemma, label))
            best[n, label] = (own[0].text, chances_of(own)[0]) if own else (forms[label][0], 1.0)
        return best

    def signals(self, requests: Sequence[Request], drafts: Sequence[Mapping[str, Draft]]) -> Singles:
        """A row for each draft of each request in turn."""
        texts = [text for own in drafts for text in own]
        sizes = np.array(list(map(len, drafts)))
        owners, starts = np.arange(len(requests)).repeat(sizes), sizes.cumsum() - sizes
        cells = np.array([self.known.cell(request.label) for request in requests])[owners]
        strings, lemmas = pack(texts), pack([request.lemma for request in requests])
        of_votes = np.array([draft.signals for own in drafts for draft in own.values()])
        ngrams, lengths = ngram_scores(self._ngrams, strings), np.diff(strings.starts)
        weight = np.log(of_votes[:, : way.WAYS].sum(axis=1) + 1e-4)
        of_lemma = np.array(
            [*_likeness_to_own_forms(request, own) for request, own in zip(requests, drafts, strict=True)]
        )

        def deficit(values: Any) -> Floats:
            """How far each falls short of its request's best."""
            return np.asarray(np.log1p(np.maximum.reduceat(values, starts)[owners] - values))

        columns = [
            of_votes,
            np.log(of_votes[:, : way.WAYS] + 0.003),
            weight,
            *map(deficit, (weight, ngrams[:, LOG_PROBABILITY], lengths, of_lemma[:, 0], of_lemma[:, 1])),
            of_lemma[:, 2:],
            ngrams[:, LOG_PROBABILITY] / lengths,
            ngrams[:, [WEAKEST_LINK, SURPRISE, *range(SHORTFALLS, GAPS)]],
            np.log1p(ngrams[:, GAPS:]),
            np.log1p(np.minimum(np.array(self.known.sizes)[cells], voting.MODELS)),
            np.full(len(texts), np.log(np.clip(len(self.known.texts), 100, 20_000))),
            shape_signals(self._shapes, strings, lemmas, owners, cells),
        ]
        return np.column_stack(columns).astype(np.float32)


def _guess(text: str, draft: Draft, own_score: float) -> Guess:
    """The lemma stands in where nothing was drafted, and nothing speaks for it."""
    return Guess(text, own_score if any(draft.weights) else HOPELESS, draft.analogies)


def _likeness_to_own_forms(request: Request, texts: Collection[str]) -> list[list[float]]:
    own = {forms[0] for label, forms in request.forms.items() if label != request.label}
    ordered = sorted({request.lemma, *own})
    rows = []
    for text in texts:
        place = bisect_left(ordered, text)
        beginning = max(Prefix.similarity(text, other) for other in ordered[max(0, place - 1) : place + 1])
        rows.append(
            [
                beginning,
                LCSseq.similarity(text, request.lemma),
                text in own,
                text == request.lemma,
                math.log(len(ordered)),
            ]
        )
    return rows


def score(network: Network, signals: Singles, arrays: Any = np) -> Singles:
    """`arrays` is NumPy, or a library like it that can take gradients."""
    scaled = (signals - network["mean"]) / network["spread"]
    first = arrays.maximum(scaled @ network["first"] + network["first bias"], 0)
    second = arrays.maximum(first @ network["second"] + network["second bias"], 0)
    scores: Singles = second @ network["last"] + scaled @ network["direct"] + network["last bias"]
    return scores


def chances_of(guesses: Sequence[Guess]) -> list[float]:
    """They add up to less than 1, since the right form may be none of them."""
    odds = [math.exp(min(guess.score, 50)) for guess in guesses]
    total = 1 + sum(odds)
    return [each / total for each in odds]
