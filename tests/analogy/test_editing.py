import math
from itertools import groupby, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from obvious import strings
from paradigmata import InputError, LimitError, solve_by_edits
from paradigmata.analogy.editing import merged
from paradigmata.analogy.explanation import conditions, factorise
from paradigmata.analogy.letters import cyclic, letters_for
from paradigmata.analogy.traces import DELETE, INSERT, REPLACE, Trace, solve_letters

OPTIONS = [{}, {"costs": (1, math.inf)}, {"costs": (1, 2)}, {"alphabet": "abc"}, {"alphabet": "abc", "costs": (1, 1)}]


def traces(x, y):
    """Every list of pairs of letters that spells x above y."""
    found = [] if x or y else [[]]
    for i, j in ((1, 1), (1, 0), (0, 1)):
        if len(x) >= i and len(y) >= j:
            found += [[(x[:i], y[:j]), *rest] for rest in traces(x[i:], y[j:])]
    return found


def merges(left, right):
    """The paper's algorithm on two traces, with both orders where its rule does not choose."""
    runs = [next((n for n, pair in enumerate(trace) if pair[0]), len(trace)) for trace in (left, right)]
    from_b, from_c = [("", b, "") for _, b in left[: runs[0]]], [("", "", c) for _, c in right[: runs[1]]]
    if runs[0] == len(left):
        return [from_b + from_c, from_c + from_b]
    (a, b), (_, c) = left[runs[0]], right[runs[1]]
    orders = [from_b + from_c] * (a == b or a != c) + [from_c + from_b] * (a == c or a != b)
    return [
        [*order, (a, b, c), *rest] for order in orders for rest in merges(left[runs[0] + 1 :], right[runs[1] + 1 :])
    ]


def obvious_solutions(a, b, c, alphabet="plain", costs=()):
    letters = letters_for(alphabet, (a, b, c), costs)
    circle, degrees = ["", *letters.letters], {}

    def optimal(term):
        priced = [
            (sum(letters.costs[circle.index(x), circle.index(y)] for x, y in trace), trace) for trace in traces(a, term)
        ]
        return [trace for cost, trace in priced if cost < min(priced)[0] + 1e-9]

    for columns in (columns for pair in product(optimal(b), optimal(c)) for columns in merges(*pair)):
        if letters.is_group or all(x in (y, z) for x, y, z in columns):
            text = "".join(
                circle[(circle.index(y) + circle.index(z) - circle.index(x)) % len(circle)] for x, y, z in columns
            )
            degree = len(list(groupby((x != y, x != z) for x, y, z in columns if not x == y == z)))
            degrees[text] = min(degree, degrees.get(text, degree))
    return degrees


@given(strings("abc", 4), strings("abc", 4), strings("abc", 3), st.sampled_from(OPTIONS))
def test_the_graph_gives_what_listing_the_traces_does_with_the_means_either_way(a, b, c, options):
    expected = obvious_solutions(a, b, c, **options)
    for means in ((b, c), (c, b)):
        found = solve_by_edits(a, *means, **options, limit=10_000)
        assert sorted(found) == sorted(expected)
        assert [expected[text] for text in found] == sorted(expected.values())


def test_wolf_and_leaf_from_the_papers_traces():
    letters = letters_for("plain", ["wolfvesa"])

    def given_trace(top, bottom):
        term = bottom.replace("-", "")
        moves, i, j = np.zeros((5, len(term) + 1), np.uint8), 0, 0
        for x, y in zip(top, bottom, strict=True):
            moves[i, j] = INSERT if x == "-" else DELETE if y == "-" else REPLACE
            i, j = i + (x != "-"), j + (y != "-")
        return Trace(letters.numbers(term), moves, np.array([[0, len(term) + 1]] * 5))

    [columns] = merged(letters, letters.numbers("wolf"), given_trace("wol-f-", "wolves"), given_trace("wol-f", "-leaf"))
    assert ["".join(letter or "-" for letter in row) for row in zip(*columns, strict=True)] == [
        "wol--f-",
        "wol-ves",
        "-lea-f-",
        "-leaves",
    ]
    assert solve_by_edits("wolf", "wolves", "leaf")[0] == "leaves"


def test_the_group_of_seven():
    circle = ["", *"abcdef"]
    for (row, b), (column, c) in product(enumerate(circle), repeat=2):
        assert solve_letters(0, row, column, 7) == (row + column) % 7, (b, c)
    assert solve_by_edits("a", "d", "c", alphabet="a-f")[0] == "f"
    assert solve_by_edits("a", "", "", alphabet="a-f") == ["f"]
    first = [0, 1, 2, 3, 3, 2, 1]
    assert cyclic("abcdef", [1, 2, 3]).costs.tolist() == [first[-row:] + first[:-row] for row in range(7)]
    points = np.exp(2j * np.pi * np.arange(7) / 7)
    assert cyclic("abcdef").costs == pytest.approx(np.abs(points[:, None] - points))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"alphabet": "ab"}, "“c” is not in"),
        ({"alphabet": "abca"}, "each once"),
        ({"alphabet": "a-f", "costs": [1]}, "3 finite costs"),
        ({"costs": [1, 0]}, "above 0"),
    ],
)
def test_bad_alphabets(options, message):
    with pytest.raises(InputError, match=message):
        solve_by_edits("a", "b", "c", **options)


def test_too_many_traces_are_refused():
    with pytest.raises(LimitError, match="too many ways"):
        solve_by_edits("a" * 2000, "a" * 1000, "a" * 1000)


def test_four_terms_explained():
    assert [factor.parts for factor in factorise(["walk", "walked", "jump", "jumped"], "character")] == [
        ("walk", "walk", "jump", "jump"),
        ("", "ed", "", "ed"),
    ]
    assert [condition.holds for condition in conditions(["ab", "ab", "cd", "dc"], "character")] == [True, False, True]
