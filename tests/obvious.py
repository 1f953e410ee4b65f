"""Slow, obvious versions of the definitions, for the fast code to be checked against."""

from collections import Counter
from functools import cache
from itertools import product

from hypothesis import strategies as st


def distance(x, y):
    @cache
    def rest(i, j):
        if i == len(x) or j == len(y):
            return len(x) - i + len(y) - j
        return rest(i + 1, j + 1) if x[i] == y[j] else 1 + min(rest(i + 1, j), rest(i, j + 1))

    return rest(0, 0)


def holds(a, b, c, d):
    same_symbols = Counter(a) + Counter(d) == Counter(b) + Counter(c)
    return same_symbols and distance(a, b) == distance(c, d) and distance(a, c) == distance(b, d)


def shuffles(a, b, c):
    """The least degree of each D that is left when A is taken out of a shuffle of B and C."""

    @cache
    def rest(i, j, k, a_follows_b):
        if (i, j, k) == (len(a), len(b), len(c)):
            return {"": 1}
        steps = []
        if j < len(b):
            steps += [(b[j], (i, j + 1, k, False))] + [("", (i + 1, j + 1, k, True))] * (a[i : i + 1] == b[j])
        if k < len(c):
            steps += [(c[k], (i, j, k + 1, True))] + [("", (i + 1, j, k + 1, False))] * (a[i : i + 1] == c[k])
        found = {}
        for written, state in steps:
            for tail, degree in rest(*state).items():
                total = degree + (a_follows_b not in (None, state[3]))
                found[written + tail] = min(total, found.get(written + tail, total))
        return found

    return rest(0, 0, 0, None)


def solutions(a, b, c):
    degrees = {d: degree for d, degree in shuffles(a, b, c).items() if d == " ".join(d.split())}
    valid = {d: degree for d, degree in degrees.items() if holds(a, b, c, d)}
    least = min((degrees if " " in a + b + c else valid).values(), default=0)
    return {d for d, degree in valid.items() if degree == least}


def analogies(seed, sentences):
    triples = product(set(sentences), repeat=3)
    return {(*sorted((b, c)), d) for b, c, d in triples if seed not in (b, c) and holds(seed, b, c, d)}


def strings(alphabet="ab😀", longest=5):
    return st.text(alphabet, max_size=longest).map(lambda text: " ".join(text.split()))
