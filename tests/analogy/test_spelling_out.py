import pytest
from hypothesis import given
from hypothesis import strategies as st

from paradigmata import solve, solve_many
from paradigmata.analogy import solver
from paradigmata.analogy.spelling_out import spelt_solutions

FINNISH = ("teokselta", "teoksilta", "radioteleskoopilta")


@given(st.text("abc", max_size=5), st.text("abc", max_size=6), st.text("abc", max_size=6))
def test_it_gives_what_the_search_by_factors_does(a, b, c):
    assert sorted(spelt_solutions(a, b, c, 1000)[0]) == sorted(solve(a, b, c))


def test_words_that_can_be_cut_in_very_many_ways_are_settled():
    assert solve(*FINNISH) == []
    assert solve_many([FINNISH, ("walk", "walked", "talk")]) == [None, "talked"]


def test_an_equation_that_cannot_be_settled_is_reported_alone(monkeypatch, run):
    monkeypatch.setattr(solver, "LONGEST_SPELT", 0)
    with pytest.warns(UserWarning, match="Equation 2"):
        assert solve_many([("walk", "walked", "talk"), FINNISH]) == ["talked", None]
    status, out, err = run("solve", stdin="\t".join(FINNISH) + "\nwalk\twalked\ttalk\n")
    assert (status, out, err[:7]) == (1, "\ntalked\n", "Line 1:")
