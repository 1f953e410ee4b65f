import random

import pytest
from hypothesis import given
from rapidfuzz.distance import Indel

import obvious
import paradigmata
from obvious import strings
from paradigmata import InputError, LimitError, is_analogy, matching_form, solve, solve_many
from paradigmata.analogy.distance import distance, new_scratch
from paradigmata.analogy.symbols import pack, string, unpack


@pytest.mark.parametrize("alphabet", ["ab", "abc😀", "ab "])
def test_solutions_are_those_of_brute_force(alphabet):
    @given(strings(alphabet), strings(alphabet), strings(alphabet))
    def check(a, b, c):
        found = solve(a, b, c)
        assert sorted(found) == sorted(obvious.solutions(a, b, c))
        assert solve_many([(a, b, c)])[0] in (found or [None])

    check()


def test_high_degrees_match_brute_force():
    draw = random.Random(0)
    for _ in range(150):
        b, c = ("".join(draw.choices("abcd", k=6)) for _ in "bc")
        a = "".join(symbol for pair in zip(b, c, strict=True) for symbol in pair if draw.random() < 0.55)
        assert set(solve(a, b, c)) == obvious.solutions(a, b, c)


@given(strings("a😀", 4), strings("a😀", 4), strings("a😀", 4), strings("a😀", 4))
def test_the_definition(a, b, c, d):
    assert is_analogy(a, b, c, d) == obvious.holds(a, b, c, d)


def test_distance_across_machine_words():
    draw = random.Random(1)
    for _ in range(100):
        texts = ["".join(draw.choices("abc", k=draw.randrange(300))) for _ in "xy"]
        packed = pack(texts)
        assert distance(string(packed, 0), string(packed, 1), new_scratch(255)) == Indel.distance(*texts)


@given(obvious.st.lists(obvious.st.text("e\u0301 \u00a0\n\t’\u200b\ufeff가\u1161😀\0", max_size=5), max_size=4))
def test_packing_gives_matching_forms(texts):
    assert unpack(pack(texts).symbols) == list(map(matching_form, texts))


@pytest.mark.parametrize(
    ("a", "b", "c", "d"),
    [
        ("My arm hurts.", "It still hurts.", "My arm works.", "It still works."),
        ("chanter", "travailler", "tu chantes", "tu travailles"),
        (
            "日本料理が好きです。",
            "メキシコ料理が好きです。",
            "日本料理がいいんですが。",
            "メキシコ料理がいいんですが。",
        ),
        ("كتب", "يكتب", "درس", "يدرس"),
        ("I’m\u00a0here.", "I'm there.", "cafe\u0301 here.", "café there."),
    ],
)
def test_the_first_solution(a, b, c, d):
    assert solve(a, b, c)[0] == d


def test_cuts_at_word_edges_win():
    assert solve("My arm hurts.", "Are you thirsty?", "My arm still hurts.")[0].split()[-1] == "thirsty?"


def test_by_words():
    assert solve("I like dogs.", "Do you like dogs?", "I like tea, too.", unit="word") == ["Do you like tea, too?"]
    assert solve("walk", "walked", "talk", unit="word") == []


def test_long_runs_of_one_letter():
    assert solve("a" * 1990, "a" * 2000, "a" * 1500) == ["a" * 1510]
    assert solve("a" * 2000, "a" * 999, "a" * 1000 + "b") == []
    assert solve("ab" * 900, "ab" * 900 + "c", "ab" * 950)[0].count("c") == 1


def test_bad_equations():
    with pytest.raises(LimitError, match="2,001 symbols"):
        solve("a" * 2001, "a", "a")
    with pytest.raises(InputError, match="three terms"):
        solve_many([("a", "b")])


def test_every_public_name_exists():
    assert all(getattr(paradigmata, name).__name__ == name for name in paradigmata.__all__)


@pytest.mark.parametrize(
    ("a", "b", "c", "expected"),
    [
        ("I like tea.", "Do you like tea?", "I like jazz.", "Do you like jazz?"),
        ("Tu viens.", "Tu viens ?", "Il part.", "Il part ?"),
        ("I go", "I don't go", "We stay", "We don't stay"),
        ("犬が好き。", "猫が好き。", "犬とDVDを見る。", "猫とDVDを見る。"),
        ("猫", "猫テレビ", "カメラ", "カメラ テレビ"),
    ],
)
def test_solutions_by_words_are_spaced_like_their_terms(a, b, c, expected):
    assert expected in solve(a, b, c, unit="word")
