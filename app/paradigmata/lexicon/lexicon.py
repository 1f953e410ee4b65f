"""Labelled paradigms."""

import copy
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Self

from rapidfuzz.distance import OSA, Postfix

from paradigmata.analogy.text import matching_form
from paradigmata.errors import InputError, LimitError
from paradigmata.lexicon.classes import InflectionClass, inflection_classes
from paradigmata.lexicon.drafts import Analogy
from paradigmata.lexicon.facts import LONGEST, Facts, Triple
from paradigmata.lexicon.guessing import HOPELESS, Guess, Guesser, Request, chances_of
from paradigmata.lexicon.labels import word_classes
from paradigmata.lexicon.layout import Paradigm
from paradigmata.lexicon.questions import Hole, most_telling
from paradigmata.lexicon.trial import shift_for
from paradigmata.paradigm.cells import IMPOSSIBLE, Cell
from paradigmata.parallel import spans
from paradigmata.scoring.confidence import DOUBTED_ENTRIES

MOST_LABELS = 20_000
RELEARNT = 40_000  # forms. In a larger lexicon, a few new ones serve their own lemma, and are no models for others.
WEIGHED, RENEWED = 4000, 300  # holes: that are weighed as questions, and weighed again after each change
WORTH_SHOWING = 0.03  # the least confidence of a guess that is not the first
SLIP = 2  # the most edits by which a typing error differs from the form that was meant
RHYMES = 8


class Lexicon:
    """Lemmas with their forms under any labels. It never changes, so threads can share it.

    >>> lexicon = Lexicon([("walk", "walked", "V;PST"), ("cry", "cried", "V;PST"), ("try", "", "V;PST")])
    >>> lexicon.inflect("try", "V;PST")[0].text
    'tried'
    """

    def __init__(self, triples: Iterable[Triple]) -> None:
        """Each is a lemma, a form and its features. An empty form is a hole, and a dash means no such cell."""
        self._facts, _ = Facts().changed(triples)
        if len(self._facts.labels) > MOST_LABELS:
            raise LimitError(
                f"The lexicon has {len(self._facts.labels):,} different labels, and the limit is {MOST_LABELS:,}. "
                "Check that each entry is a lemma, a form and its features, in that order."
            )
        self._learn()
        self._classes: dict[str, list[InflectionClass]] = {}
        self._weighed: dict[Hole, list[Guess]] = {}  # some may date from before the latest changes

    def _learn(self) -> None:
        guesser = Guesser(self._facts.forms)
        self._guesser = guesser.shifted(shift_for(self._facts.forms, guesser.known.lemmas, guesser))
        self._learnt_from = self._facts.size

    def __len__(self) -> int:
        """The number of known forms."""
        return self._facts.size

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self):,} forms of {len(self._facts.forms):,} lemmas>"

    def __contains__(self, lemma: str) -> bool:
        return matching_form(lemma) in self._facts.forms

    @property
    def lemmas(self) -> list[str]:
        return list(self._facts.forms)

    @cached_property
    def word_classes(self) -> dict[str, list[str]]:
        """The labels of each part of speech, or of each set of cells that lemmas have in common."""
        facts = self._facts
        # A lemma with no form may have been given every cell, which would tie the classes together.
        paradigms = ([*forms, *facts.listed[lemma]] for lemma, forms in facts.forms.items() if forms or not facts.size)
        names = word_classes(list(facts.labels), paradigms)
        found: dict[str, list[str]] = {}
        for label, name in names.items():
            found.setdefault(name, []).append(label)
        return found

    @cached_property
    def _class_of(self) -> dict[str, str]:
        return {label: name for name, labels in self.word_classes.items() for label in labels}

    def labels_in(self, word_class: str) -> list[str]:
        if word_class not in self.word_classes:
            raise InputError(f"The lexicon has no word class “{word_class}”. It has: {', '.join(self.word_classes)}.")
        return self.word_classes[word_class]

    def lemmas_in(self, word_class: str) -> list[str]:
        labels, facts = set(self.labels_in(word_class)), self._facts
        return [lemma for lemma, forms in facts.forms.items() if not labels.isdisjoint([*forms, *facts.listed[lemma]])]

    def as_given(self, text: str) -> str:
        """A lemma or a known form with its own apostrophes and accents, where its matching form has others."""
        return self._facts.as_given.get(text, text)

    def extended(self, triples: Iterable[Triple]) -> Self:
        """A lexicon with these entries too."""
        return self.reviewed(triples)

    def reviewed(self, accepted: Iterable[Triple] = (), rejected: Iterable[Triple] = ()) -> Self:
        """A lexicon with the accepted forms, which neither has the rejected ones nor offers them."""
        other = copy.copy(self)
        other._facts, touched = self._facts.changed(accepted, rejected)
        for name in ("word_classes", "_class_of"):
            vars(other).pop(name, None)
        other._classes = {}
        if len(other) > 1.5 * self._learnt_from:
            other._learn()
            other._weighed = {}
            return other
        if len(other) <= RELEARNT:
            other._guesser = Guesser(other._facts.forms, self._guesser)
        # An answer bears on the holes of its own lemma most, and then on those of its cell.
        lemmas, labels = {lemma for lemma, _ in touched}, {label for _, label in touched}
        outdated = {hole for hole in self._weighed if hole[0] in lemmas}
        outdated.update(islice((hole for hole in self._weighed if hole[1] in labels), RENEWED * len(labels)))
        other._weighed = {hole: guesses for hole, guesses in self._weighed.items() if hole not in outdated}
        return other

    def label_for(self, features: str) -> str:
        """The lexicon's own label with these features, in whatever order; or else the features as they are."""
        label = matching_form(features)
        return label if label in self._facts.labels else self._guesser.space.same_as(label) or label

    def inflect(self, lemma: str, features: str) -> list[Cell]:
        """The known forms, or else the guesses, best first. The lemma need not be in the lexicon."""
        return self.inflect_many([(lemma, features)])[0]

    def inflect_many(self, wanted: Iterable[Hole]) -> list[list[Cell]]:
        """The same for many lemmas and their features, which is quicker than one by one."""
        asked = [self._checked(lemma, features) for lemma, features in wanted]
        guesses = self._guesses([hole for hole in dict.fromkeys(asked) if self.is_open(*hole)])
        return [self._cells(guesses[hole]) if hole in guesses else self._known_cells(*hole) for hole in asked]

    def analogies(self, lemma: str, features: str, form: str) -> list[Analogy]:
        """Those that speak for a form, the weightiest first. A known form is explained as if it were not known."""
        hole = self._checked(lemma, features)
        found = [*guess.analogies for guess in self._guesses([hole])[hole] if guess.text == matching_form(form)]
        ranked = sorted(found, key=lambda each: (not each[1].is_exact, -each[0]))
        return list(dict.fromkeys(analogy for _, analogy in ranked))

    def labels_of(self, lemma: str, word_class: str | None = None) -> list[str]:
        """Those of its cells: as they are listed if it has a listed hole, and else all those of its word classes.

        A lemma that the lexicon lacks is taken to be of the class of those that end most like it.
        """
        lemma = matching_form(lemma)
        own = self._facts.forms.get(lemma, {}) | self._facts.listed.get(lemma, {})
        if word_class is None and any(self._facts.listed.get(lemma, {}).values()):
            return [label for label in self._facts.labels if label in own]
        names = (
            [word_class]
            if word_class
            else sorted({self._class_of[label] for label in own}) or self._class_by_rhyme(lemma)
        )
        return [*self.labels_in(name) for name in names]

    def paradigm(self, lemma: str, word_class: str | None = None) -> Paradigm:
        """All its cells, in labelled rows and columns. A cell's `others` are its further forms or guesses."""
        lemma, _ = self._checked(lemma, "any")
        labels = self.labels_of(lemma, word_class)
        found = self.inflect_many((lemma, label) for label in labels)
        return Paradigm(lemma, dict(zip(labels, map(merged, found), strict=True)))

    def holes(self) -> Iterator[Hole]:
        """Those that are listed or, if none is, all the cells that lemmas lack."""
        listed = self._facts.listed
        are_listed = any(any(own.values()) for own in listed.values())
        for lemma in self._facts.forms:
            labels = listed[lemma] if are_listed else self.labels_of(lemma)
            yield from ((lemma, label) for label in labels if self.is_open(lemma, label))

    def questions(self, limit: int = 10) -> list[Hole]:
        """The lemmas and features of the holes whose answers would teach most, best first."""
        if limit < 0:
            raise InputError("The limit cannot be below 0.")
        holes = list(islice(self.holes(), max(WEIGHED, limit)))
        known = self._weighed
        self._weighed = weighed = known | self._guesses([hole for hole in holes if hole not in known], lean=True)
        return most_telling({hole: weighed[hole] for hole in holes}, limit)

    def classes(self, word_class: str) -> list[InflectionClass]:
        """Its inflection classes, the largest first."""
        if word_class not in self._classes:
            self._classes[word_class] = inflection_classes(self._guesser.known, self.labels_in(word_class))
        return self._classes[word_class]

    def example_of(self, label: str) -> tuple[str, str] | None:
        """A lemma and its known form under that label."""
        return self._guesser.known.example(label)

    def suspects(self, among: Container[Hole] | None = None) -> dict[Triple, Cell]:
        """Known forms that may be typing errors, each with the likely form that it is so close to."""
        forms = self._facts.forms
        lone = (hole for hole in self._guesser.known.lone_forms if among is None or hole in among)
        cells = [(lemma, label) for lemma, label in islice(lone, WEIGHED) if label in forms[lemma]]
        found: dict[Triple, Cell] = {}
        for (lemma, label), guesses in self._guesses(cells).items():
            best, own = self._cells(guesses)[0], forms[lemma][label]
            if best.likely and best.text not in own:
                found |= {(lemma, form, label): best for form in own if OSA.distance(form, best.text) <= SLIP}
        return found

    def _checked(self, lemma: str, features: str) -> Hole:
        hole = matching_form(lemma), self.label_for(features)
        if not all(hole):
            raise InputError(f"The {'features are' if hole[0] else 'lemma is'} empty.")
        if max(map(len, hole)) > LONGEST:
            raise LimitError(f"A lemma or a label can have {LONGEST} characters at most.")
        return hole

    def is_open(self, lemma: str, label: str) -> bool:
        """Whether it has no known form there, and is not known to have none."""
        return label not in self._facts.forms.get(lemma, ()) and self._facts.listed.get(lemma, {}).get(label, True)

    def _known_cells(self, lemma: str, label: str) -> list[Cell]:
        forms = self._facts.forms[lemma].get(label, ())
        return [Cell(self.as_given(form), "attested", 1.0) for form in forms] or [IMPOSSIBLE]

    def _guesses(self, holes: Sequence[Hole], *, lean: bool = False) -> dict[Hole, list[Guess]]:
        """`lean` ones have no analogies, so that many can be kept."""
        requests = [Request(lemma, self._facts.forms.get(lemma, _NO_FORMS), label) for lemma, label in holes]
        found = {}
        for part in spans(len(requests), 500):
            for hole, guesses in zip(holes[part], self._guesser.guesses(requests[part]), strict=True):
                rejected = self._facts.rejected.get(hole, ())
                # With nothing else left, a rejected guess stays, so that there is something to correct.
                kept = [each for each in guesses if each.text not in rejected] or [guesses[0]._replace(score=HOPELESS)]
                found[hole] = [each._replace(analogies=[]) for each in kept[:4]] if lean else kept
        return found

    def _cells(self, guesses: list[Guess]) -> list[Cell]:
        ceiling = len(self) / (len(self) + DOUBTED_ENTRIES)
        cells: list[Cell] = []
        for guess, chance in zip(guesses, chances_of(guesses), strict=True):
            if not cells or chance >= WORTH_SHOWING:
                exact = [each for each in guess.analogies if each[1].is_exact]
                support = max(exact, key=lambda each: each[0])[1][:3] if exact else None
                cells.append(Cell(guess.text, "generated", round(min(chance, ceiling), 4), (), support))
        return cells

    def _class_by_rhyme(self, lemma: str) -> list[str]:
        known = self._guesser.known
        place, _ = known.place_of(lemma)
        votes = Counter[str]()
        for other in known.lemmas[max(0, place - RHYMES) : place + RHYMES]:
            for name in {self._class_of[label] for label in self._facts.forms[other]}:
                votes[name] += 4 ** Postfix.similarity(lemma, other)
        return [name for name, _ in votes.most_common(1)] or list(self.word_classes)[:1]


_NO_FORMS: Mapping[str, list[str]] = frozendict()


def merged(cells: Sequence[Cell]) -> Cell:
    """The first, with the texts of the rest as its others."""
    return cells[0]._replace(others=tuple(cell.text for cell in cells[1:]))
