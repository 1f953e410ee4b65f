"""What a lexicon has been told: its forms, its holes, and what is known not to be."""

import copy
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from paradigmata.analogy.text import matching_form
from paradigmata.errors import InputError, LimitError

Triple = tuple[str, str, str]  # a lemma, a form and a label, as in UniMorph

NO_FORM = "—"  # in place of a form, it says that the lemma has no such cell
LONGEST = 200  # characters in a lemma, a form or a label
_NO_FORM = re.compile(r"[-–—−]+|∅|n/a", re.IGNORECASE)
_BETWEEN_FORMS = re.compile(r"\s*[/,;\n،؛、，；]\s*")


def means_no_form(text: str) -> bool:
    return bool(_NO_FORM.fullmatch(text))


def forms_in(cell: str) -> list[str]:
    """What people type into one cell: a form or several, a sign that there is none, or a question mark.

    >>> forms_in("dreamed / dreamt"), forms_in("N/A"), forms_in("??")
    (['dreamed', 'dreamt'], ['—'], [])
    """
    if means_no_form(cell.strip()):
        return [NO_FORM]
    return [form for form in _BETWEEN_FORMS.split(cell.strip()) if form.strip("?؟？")]


def fits(triple: Triple) -> bool:
    """Whether a lexicon can take it."""
    lemma, form, label = (len(matching_form(each)) for each in triple)
    return bool(lemma and label) and max(lemma, form, label) <= LONGEST


@dataclass
class Facts:
    """Everything in it is in matching form. A changed copy shares what it can with the first."""

    forms: dict[str, dict[str, list[str]]] = field(default_factory=dict)  # by lemma and label
    listed: dict[str, dict[str, bool]] = field(default_factory=dict)  # cells with no form: whether each exists
    rejected: dict[tuple[str, str], frozenset[str]] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)  # each stands for itself, so that its text is held once
    as_given: dict[str, str] = field(default_factory=dict)  # where that differs from the matching form
    size: int = 0  # the number of forms

    def changed(self, added: Iterable[Triple], rejected: Iterable[Triple] = ()) -> tuple[Self, set[tuple[str, str]]]:
        """A copy, and the lemmas and labels that changed in it."""
        new = type(self)(*(copy.copy(value) for value in vars(self).values()))
        touched: set[tuple[str, str]] = set()
        own: set[str] = set()  # the lemmas whose parts are no longer shared
        for triples, change in ((rejected, new._reject), (added, new._add)):
            for triple in triples:
                lemma, form, label = new._checked(triple)
                if lemma not in own:
                    own.add(lemma)
                    new.forms[lemma], new.listed[lemma] = (
                        dict(self.forms.get(lemma, {})),
                        dict(self.listed.get(lemma, {})),
                    )
                change(lemma, form, label)
                if self.size:
                    touched.add((lemma, label))
        return new, touched

    def _checked(self, triple: Triple) -> Triple:
        if isinstance(triple, str) or len(triple) != 3 or not all(isinstance(each, str) for each in triple):
            raise InputError(
                f"An entry of a lexicon is three texts, a lemma, a form and its features, not {triple!r:.80}."
            )
        lemma, form, label = map(matching_form, triple)
        if not lemma or not label:
            raise InputError(f"The entry {triple!r:.80} lacks its {'features' if lemma else 'lemma'}.")
        if max(len(lemma), len(form), len(label)) > LONGEST:
            raise LimitError(f"The entry {triple!r:.80} has over {LONGEST} characters in one of its parts.")
        for given, text in ((triple[0], lemma), (triple[1], form)):
            if given != text and given.strip() != text:
                self.as_given.setdefault(text, given.strip())
        return lemma, form, self.labels.setdefault(label, label)

    def _add(self, lemma: str, form: str, label: str) -> None:
        forms = self.forms[lemma].get(label, [])
        if means_no_form(form):
            self.listed[lemma][label] = False
        elif not form:
            self.listed[lemma].setdefault(label, True)
        elif form not in forms:
            self.forms[lemma][label] = [*forms, form]
            self.size += 1

    def _reject(self, lemma: str, form: str, label: str) -> None:
        self.rejected[lemma, label] = self.rejected.get((lemma, label), frozenset()) | {form}
        forms = self.forms[lemma].pop(label, [])
        if kept := [each for each in forms if each != form]:
            self.forms[lemma][label] = kept
        elif self.listed[lemma] and (label not in self.listed[lemma] or means_no_form(form)):
            self.listed[lemma][label] = True
        self.size -= len(forms) - len(kept)
