from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import obvious
from paradigmata import LimitError, Substrings
from paradigmata.analogy.explanation import equivalent_forms
from paradigmata.analogy.successors import _successors, canonical, unpacked

# The excerpt in figure 1 of Gosme and Lepage (2009).
FIGURE_1 = "I'd like some instant coffee.\nMay I have tea instead of coffee?"


@settings(max_examples=80)
@given(st.lists(obvious.strings("ab😀", 4), max_size=3), st.booleans(), st.integers(0, 1), st.sampled_from([None, 2]))
def test_the_enumeration_equals_brute_force(lines, strict, least, most):
    spans = ((line, i, j) for line in lines for i in range(len(line) + 1) for j in range(i, len(line) + 1))
    terms = {line[i:j] for line, i, j in spans if least <= j - i <= (most or 9)}
    text = "\n".join(lines)
    expected = {
        min(equivalent_forms(a, b, c, d), key=lambda form: [(len(term), text.index(term)) for term in form])
        for a, b, c in permutations(terms, 3)
        for d in obvious.shuffles(a, b, c).keys() & terms - {a, b, c}
        if not strict or obvious.holds(a, b, c, d)
    }
    found = list(Substrings(text, strict=strict, min_length=least, max_length=most))
    assert sorted(found) == sorted(expected)
    assert [len("".join(each)) for each in found] == sorted(len("".join(each)) for each in found)


def test_the_successors_of_inst_and_lik():
    found = Substrings(FIGURE_1)
    start = np.array([canonical(*map(found.terms.index, ("inst", "inst", "lik", "lik")))], np.uint64)
    successors = {tuple(found.terms[n] for n in row) for row in unpacked(_successors(found._trie, start))}
    # The paper's other three are trivial, and so are never held.
    assert successors == {("lik", "like", "inst", "inste")}
    children = [found.terms[n] for n in np.flatnonzero(found._trie.parents == found.terms.index("inst"))]
    assert children == ["insta", "inste"]


def test_the_text_of_figure_2():
    assert list(Substrings("ab\nc\n")) == [("", "a", "b", "ab")]


def test_chunks():
    found = Substrings("a red door, open\na red gate\nmy old door, too\nold gate", unit="word", min_length=2)
    assert ("red gate", "old gate", "red door,", "old door,") in list(found)
    assert found.count(3) == 3


def test_a_large_text_is_refused_with_options_that_fit():
    text = "\n".join(f"Line {n * 7919} tells of {n * 104729} ships and {n} of their sails." for n in range(90))
    with pytest.raises(LimitError, match=r"--max-length (\d+).*--unit word") as refusal:
        Substrings(text)
    assert Substrings(text, max_length=int(str(refusal.value).split("--max-length ")[1].split(")")[0])).count(5) == 5
