"""Translation cubes (Peralta and Lepage 2003): an analogy of the input, carried into the other language."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, permutations, product
from math import prod
from typing import NamedTuple

import numpy as np

from paradigmata.analogy.solver import Terms
from paradigmata.analogy.text import matching_form
from paradigmata.analogy.words import words_of
from paradigmata.corpus.indexed import IndexedCorpus
from paradigmata.translation.memory import Memory
from paradigmata.translation.suggestions import Step

MOST_CUBES = 20_000
EFFORT = 2000  # for each; what takes longer to solve would be scrambled
RECURSIONS = 3  # missing terms that are translated in their turn

Weighted = Sequence[tuple[Step, float]]
Cube = tuple[tuple[Step, ...], float]  # B, C and D in input : B :: C : D, and a weight


@dataclass
class CubeResult:
    """A translation that some cubes give."""

    step: Step  # from the weightiest of them
    cubes: int = 0
    weight: float = 0.0
    best: float = 0.0


class Cubes(NamedTuple):
    results: list[CubeResult]  # weightiest first
    failed: list[tuple[Step, ...]]
    analogies: list[tuple[str, str, str]]


def translate_by_cubes(source: str, corpus: IndexedCorpus, memory: Memory) -> Cubes:
    stored = filter(memory.bare_sources.isdisjoint, corpus.analogies(source, exact=False))
    analogies = sorted(stored, key=lambda terms: len(terms[2]))
    return Cubes(*_solve(source, _cubes(analogies, cache(memory.patterns))), analogies)


def translate_by_recursion(source: str, near: Sequence[str], corpus: IndexedCorpus, memory: Memory) -> list[CubeResult]:
    """Cubes with one term that is not stored: two near sentences give it, and its own cubes translate it."""
    form = matching_form(source)
    pairs = list(permutations(range(1, len(near) + 1), 2))
    equations = np.array([(b, 0, d) for b, d in pairs], np.int64).reshape(-1, 3)
    solved = Terms([form, *near], "character").solve(equations, keep=1, effort=EFFORT)
    known = {word for text in (form, *near) for word in words_of(matching_form(text))}
    missing: dict[str, list[tuple[str, str, str]]] = {}
    for (b, d), found in zip(pairs, solved.by_equation(), strict=True):
        for c in found:
            if 0 < len(c) <= len(form) and c != form and known.issuperset(words_of(c)) and not memory.patterns(c):
                missing.setdefault(c, []).append((near[b - 1], c, near[d - 1]))
    translated: dict[str, Weighted] = {}
    for c in sorted(missing, key=lambda c: (-len(missing[c]), len(c)))[:RECURSIONS]:
        results = translate_by_cubes(c, corpus, memory).results[:2]
        translated[c] = [(result.step, min(result.weight, 1)) for result in results]
    analogies = [terms for c in translated for terms in missing[c]]
    return _solve(source, _cubes(analogies, lambda term: translated.get(term) or memory.patterns(term)))[0]


def _cubes(analogies: Iterable[tuple[str, str, str]], translations: Callable[[str], Weighted]) -> Iterator[Cube]:
    for terms in analogies:
        for choice in product(*map(translations, terms)):
            steps, shares = zip(*choice, strict=True)
            yield steps, prod(shares) ** 0.5


def _solve(source: str, every: Iterable[Cube]) -> tuple[list[CubeResult], list[tuple[Step, ...]]]:
    cubes = list(islice(every, MOST_CUBES))
    numbers: dict[str, int] = {}
    equations = [numbers.setdefault(step.target, len(numbers)) for steps, _ in cubes for step in steps[::-1]]
    terms = Terms(list(numbers), "character")
    solved = terms.solve(np.array(equations, np.int64).reshape(-1, 3), keep=2, effort=EFFORT)
    results: dict[str, CubeResult] = {}
    failed = []
    for (steps, weight), solutions in zip(cubes, solved.by_equation(), strict=True):
        if not any(solutions):
            failed.append(steps)
        for rank, text in enumerate(filter(None, solutions)):
            if text not in results:
                results[text] = CubeResult(Step(source, text, "cube", steps))
            result = results[text]
            share = weight / (len(solutions) + rank)
            result.cubes += 1
            result.weight += share
            if share > result.best:
                result.best, result.step = share, Step(source, text, "cube", steps)
    return sorted(results.values(), key=lambda result: -result.weight), failed


def cube_table(cubes: Cubes, favoured: Step, height: int = 8, width: int = 6) -> list[list[str | None]]:
    """The analogies of the input as a table of stored sentences, starting from a cube. The corner is None."""
    first = tuple(step.source for step in favoured.supports)
    rows: list[str] = []
    columns: list[str] = []
    inner: dict[tuple[str, str], str] = {}
    for b, c, d in sorted(cubes.analogies, key=lambda terms: (terms != first, set(terms[:2]).isdisjoint(first))):
        if b in rows or c in columns:
            b, c = c, b
        fits = (b in columns or len(columns) < width - 1) and (c in rows or len(rows) < height - 1)
        if fits and b not in rows and c not in columns:
            if b not in columns:
                columns.append(b)
            if c not in rows:
                rows.append(c)
            inner[c, b] = d
    if not rows:
        return []
    return [[None, *columns], *([c, *(inner.get((c, b)) for b in columns)] for c in rows)]
