"""The kernels that gather evidence, against their definitions."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Prefix

from paradigmata.analogy.symbols import pack
from paradigmata.scoring import precedents as column
from paradigmata.scoring.ends import LENGTHS, count_ends, ends_together
from paradigmata.scoring.lessons import Marks, learnt, shifts
from paradigmata.scoring.orders import orders_of
from paradigmata.scoring.paradigm_model import ParadigmModel
from paradigmata.scoring.proposals import proposals_from

words = st.text("abé😀", min_size=1, max_size=4)
lists = st.lists(words, max_size=14, unique=True).map(sorted)  # short enough that no limit is reached


def neighbours_of(corpus, text):
    found = ParadigmModel(corpus).read(pack([text]))[0].neighbours[0]
    return [counts for counts in found.tolist() if counts[column.STEM]]


def is_attested(corpus, word, is_shaped):
    """The kernels find a string by its bag of symbols, and then check the part that the change made."""
    return any(sorted(other) == sorted(word) and is_shaped(other) for other in corpus)


@given(lists, words)
def test_precedents_of_a_change_of_ending(corpus, text):
    others = [word for word in corpus if word != text]
    expected = {}
    for source in others:
        if stem := Prefix.similarity(source, text):
            old, new = source[stem:], text[stem:]
            kin = [word for word in others if word != source and word.endswith(old)]
            made = [word.removesuffix(old) + new for word in kin]
            precedents = sum(is_attested(others, word, lambda other, new=new: other.endswith(new)) for word in made)
            expected[source] = [stem, len(kin), precedents]
    found = (counts for counts in neighbours_of(corpus, text) if counts[column.END_SHARED] == 0)
    assert {corpus[each[0]]: [each[column.STEM], *each[column.ALL :][:2]] for each in found} == expected


@given(lists, words)
def test_beginnings_are_treated_as_endings_are(corpus, text):
    def counted(words, text, end):
        found = (counts for counts in neighbours_of(words, text) if counts[column.END_SHARED] == end)
        return {
            sorted(words)[each[0]][:: 1 - 2 * end]: [*each[column.ALL : column.IN_FAMILY], *each[column.CONVERSE :]]
            for each in found
        }

    assert counted(corpus, text, 0) == counted([word[::-1] for word in corpus], text[::-1], 1)


@given(st.lists(words, max_size=5, unique=True).map(sorted), words)
def test_precedents_of_an_inner_change(corpus, text):
    others = [word for word in corpus if word != text]
    for counts in (each for each in neighbours_of(corpus, text) if each[column.END_SHARED] == column.BOTH_ENDS):
        source, start = corpus[counts[column.SOURCE]], counts[column.START]
        old, new = source[start:][: counts[column.REMOVED]], text[start:][: counts[column.ADDED]]
        assert source[:start] + new + source[start + len(old) :] == text
        places = [word for word in others if word != source and old for n in range(4) if word[n:].startswith(old)]
        made = [word.replace(old, new, 1) for word in places]
        precedents = sum(is_attested(others, word, lambda other, new=new: new in other) for word in made)
        assert counts[column.ALL :][:2] == [len(places), precedents]


def test_a_stem_is_swapped_between_a_prefix_and_a_suffix():
    corpus = ["tu chantes", "je chante", "il chante", "nous chantons", "je valide", "il valide"]
    [inner] = [each for each in neighbours_of(corpus, "tu valides") if each[column.END_SHARED] == column.BOTH_ENDS]
    assert inner[column.ALL :][:2] == [3, 2]


@given(lists, words)
def test_an_entry_is_no_evidence_for_itself(corpus, text):
    others = [word for word in corpus if word != text]
    with_it, without = (ParadigmModel(each).read(pack([text]))[1] for each in ([*others, text], others))
    # Where many are equally alike, which of them are taken may differ.
    ends_only = [
        each.neighbours[0][each.neighbours[0, :, 11] == 0][:, 12:15].sum(axis=0) for each in (with_it, without)
    ]
    np.testing.assert_allclose(*ends_only, rtol=1e-5)


@given(lists, words)
def test_ends_are_counted_as_defined_or_a_little_more(corpus, text):
    def ends(word, i, j):
        return word.ljust(7, "$")[:i], word[::-1].ljust(7, "$")[:j]

    [found] = ends_together(count_ends(pack(corpus)), pack([text]), np.array([False]))
    expected = [[sum(ends(word, i, j) == ends(text, i, j) for word in corpus) for j in LENGTHS] for i in LENGTHS]
    assert (found >= expected).all()
    assert (found == expected).mean() > 0.6  # the others collide


@given(lists)
def test_each_proposal_follows_its_equation(corpus):
    texts, equations = proposals_from(orders_of(corpus), np.arange(len(corpus)))
    for text, (a, b, c) in zip(texts, [[corpus[n] for n in row] for row in equations], strict=True):
        assert sorted(a + text) == sorted(b + c)


def test_a_form_that_is_in_no_analogy_is_inflected():
    assert "jumped" in proposals_from(orders_of(["walks", "walked", "jumps"]), np.arange(3)).texts


def test_lessons_are_the_best_fit_of_a_logistic_model():
    generator = np.random.default_rng(0)
    has_mark = generator.random((40, 12)) < 0.3
    marks = Marks(has_mark.sum(axis=1), has_mark.nonzero()[1].astype(np.int32), np.ones(has_mark.sum(), np.float32))
    start, is_right = generator.normal(size=40), generator.random(40) < 0.5
    weights = learnt(marks, start, is_right)
    np.testing.assert_allclose(shifts(weights, marks), has_mark @ weights[:12], atol=1e-5)
    slope = has_mark.T @ (is_right - 1 / (1 + np.exp(-start - has_mark @ weights[:12]))) - weights[:12]
    assert np.abs(slope).max() < 0.05
