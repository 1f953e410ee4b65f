import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import obvious
from paradigmata import InputError, Lexicon, LimitError


def stems(count, seed=0, vowels="aeiou"):
    choose = random.Random(seed).choice
    made = ("".join(choose("ptkmnsl") + choose(vowels) for _ in range(2)) + choose("tkmn") for _ in range(10 * count))
    return list(dict.fromkeys(made))[:count]


def lexicon_of(lemmas, **rules):
    return Lexicon((lemma, rule(lemma), label) for lemma in lemmas for label, rule in rules.items())


def best(lexicon, lemma, label):
    return lexicon.inflect(lemma, label)[0]


@pytest.mark.parametrize(
    "rule",
    [
        pytest.param(lambda stem: stem + "ix", id="suffix"),
        pytest.param(lambda stem: "xi" + stem, id="prefix"),
        pytest.param(lambda stem: stem[0] + "ur" + stem[1:], id="infix"),
        pytest.param(lambda stem: "ge" + stem + "d", id="circumfix"),
        pytest.param(lambda stem: stem[:-2] + "ö" + stem[-1], id="stem change"),
        pytest.param(lambda stem: f"will {stem}e up", id="several words"),
    ],
)
def test_new_lemmas_are_inflected_as_the_known_ones_are(rule):
    lemmas = stems(70)
    lexicon = lexicon_of(lemmas[:60], A=rule, B=lambda stem: stem + "o")
    assert [best(lexicon, lemma, "A").text for lemma in lemmas[60:]] == list(map(rule, lemmas[60:]))


def test_vowels_harmonise():
    def plural(stem):
        return stem + ("ler" if stem[-2] in "ei" else "lar")

    front, back = stems(45, vowels="ei"), stems(45, vowels="aou")
    lexicon = lexicon_of(front[:40] + back[:40], PL=plural)
    assert [best(lexicon, lemma, "PL").text for lemma in front[40:] + back[40:]] == [
        *map(plural, front[40:] + back[40:])
    ]


def test_a_cell_that_no_lemma_has_is_built_from_its_features():
    endings = {"N;NOM;SG": "", "N;NOM;PL": "ar", "N;GEN;SG": "is", "N;GEN;PL": "aris", "N;DAT;SG": "go"}
    lexicon = Lexicon((lemma, lemma + ending, label) for lemma in stems(20) for label, ending in endings.items())
    assert best(lexicon, "bobab", "N;DAT;PL").text == "bobabargo"


def two_classes(count=40):
    """Nothing in a lemma shows its class, but each of its forms does."""
    return [
        (lemma, lemma + "au"[number % 2] + ending, label)
        for number, lemma in enumerate(stems(count))
        for label, ending in {"one": "", "two": "s", "three": "mos", "four": "n", "five": "ba"}.items()
    ]


def test_one_known_form_settles_the_class_and_the_first_lexicon_is_unchanged():
    lexicon = Lexicon(two_classes())
    assert not best(lexicon, "bobat", "three").likely
    for vowel in "au":
        told = best(lexicon.extended([("bobat", f"bobat{vowel}", "one")]), "bobat", "three")
        assert (told.text, told.kind, told.likely) == (f"bobat{vowel}mos", "generated", True)
    assert "bobat" not in lexicon


def test_classes_have_their_principal_parts():
    lexicon = Lexicon(two_classes())
    [word_class] = lexicon.word_classes
    classes = lexicon.classes(word_class)
    assert {frozenset(each.lemmas) for each in classes} == {frozenset(stems(40)[::2]), frozenset(stems(40)[1::2])}
    assert [len(each.principal_parts) for each in classes] == [1, 1]


def test_questions_go_to_lemmas_of_unknown_class_one_each():
    holes = [(lemma, "", label) for lemma in ("bebet", "bobat", "bubik") for label in ("two", "three", "four")]
    lexicon = Lexicon([*two_classes(), ("bebet", "bebeta", "one"), *holes])
    assert sorted(lemma for lemma, _ in lexicon.questions(2)) == ["bobat", "bubik"]
    assert sorted(lexicon.questions(100)) == sorted((lemma, label) for lemma, _, label in holes)


def test_a_typing_error_is_pointed_out_and_nothing_else_is():
    rows = two_classes()
    assert Lexicon(rows).suspects() == {}
    lemma, form, label = rows[2]
    rows[2] = lemma, form[:-3] + "oms", label
    assert {triple: cell.text for triple, cell in Lexicon(rows).suspects().items()} == {rows[2]: form}


def test_a_cell_can_have_two_forms_or_none():
    lexicon = Lexicon([("dream", "dreamed", "V;PST"), ("dream", "dreamt", "V;PST"), ("must", "-", "V;PST")])
    assert [(cell.text, cell.kind) for cell in lexicon.inflect("dream", "PST;V")] == [
        ("dreamed", "attested"),
        ("dreamt", "attested"),
    ]
    assert best(lexicon, "must", "V;PST").kind == "impossible"
    assert lexicon.questions() == []


def test_a_noun_has_no_cells_of_verbs():
    lexicon = Lexicon([("walk", "walked", "V;PST"), ("talk", "talks", "V;3;SG"), ("cat", "cats", "N;PL")])
    assert list(lexicon.paradigm("cat").cells) == ["N;PL"]
    assert sorted(lexicon.holes()) == [("talk", "V;PST"), ("walk", "V;3;SG")]


def test_a_rejected_form_is_not_offered_again():
    lexicon = Lexicon(two_classes())
    first, second, *_ = lexicon.inflect("bobat", "two")
    assert best(lexicon.reviewed(rejected=[("bobat", first.text, "two")]), "bobat", "two").text == second.text


def test_a_few_examples_make_nothing_likely():
    assert not best(Lexicon([("walk", "walked", "PST"), ("talk", "talked", "PST")]), "balk", "PST").likely


@pytest.mark.parametrize(
    ("labels", "rows", "columns"),
    [
        (["V;PST;2;PL", "V;PRS;2;PL", "V;PST;1;SG", "V;PRS;1;SG"], ["1 SG", "2 PL"], ["PRS", "PST"]),
        (["N;DAT;PL", "N;NOM;PL", "N;DAT;SG", "N;NOM;SG"], ["NOM", "DAT"], ["SG", "PL"]),
        (["future 1sg", "preterite 1sg", "present 2sg"], ["1sg", "2sg"], ["present", "preterite", "future"]),
    ],
)
def test_a_paradigm_is_set_out_as_in_a_grammar(labels, rows, columns):
    paradigm = Lexicon(("tak", f"tak{'aeio'[n]}", label) for n, label in enumerate(labels)).paradigm("tak")
    assert (paradigm.row_labels, paradigm.column_labels, paradigm.stem) == (rows, columns, "tak")


@pytest.mark.parametrize(
    ("entry", "error"),
    [(("a", "b"), InputError), (("", "b", "c"), InputError), ("abc", InputError), (("a" * 201, "b", "c"), LimitError)],
)
def test_a_bad_entry_is_refused(entry, error):
    with pytest.raises(error):
        Lexicon([entry])


words = st.text("abe😀", min_size=1, max_size=5)


@settings(max_examples=60)
@given(st.lists(st.tuples(words, words, st.sampled_from(["N;SG", "N;PL", "N;PL;DAT"])), max_size=12), words)
def test_any_lexicon_gives_a_form_whose_support_holds_alone_or_in_a_batch(triples, lemma):
    lexicon = Lexicon(triples)
    wanted = [(each, "N;PL") for each in (lemma, *lexicon.lemmas)]
    found = lexicon.inflect_many(wanted)
    assert [cells[0].text for cells in found] == [best(lexicon, *hole).text for hole in wanted]
    for cells in found:
        assert all(0 <= cell.confidence <= 1 for cell in cells)
        assert all(obvious.holds(*cell.support, cell.text) for cell in cells if cell.support)
