from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from obvious import strings
from paradigmata import InputError, LimitError, Suggestion, Translator, matching_form
from paradigmata.analogy.symbols import pack, string
from paradigmata.resources import resource
from paradigmata.scoring.ngrams import LOG_PROBABILITY, count_ngrams, log_probability, ngram_scores
from paradigmata.translation import alignment
from paradigmata.translation.casing import Casing
from paradigmata.translation.cubes import translate_by_recursion
from paradigmata.translation.examples import example_index, sentences_in
from paradigmata.translation.memory import Memory
from paradigmata.translation.segmenting import learn
from samples import PAIRS

ROWS = [line.split("\t") for line in (resource("corpora") / "travel.tsv").read_text("utf-8").splitlines()[1:]]


@pytest.fixture(scope="module")
def french():
    return Translator((english, french) for english, french, _ in ROWS)


def leaves(step):
    return [leaf for support in step.supports for leaf in leaves(support)] or [step]


def test_the_reports_figure_8():
    pairs = [
        ("I like Japanese food.", "日本料理が好きです。"),
        ("I like Mexican food.", "メキシコ料理が好きです。"),
        ("I prefer Japanese food.", "日本料理がいいんですが。"),
    ]
    best = Translator(pairs).translate("I prefer Mexican food.")[0]
    assert (best.text, best.method, best.cubes) == ("メキシコ料理がいいんですが。", "cube", 1)
    assert {leaf[:2] for leaf in leaves(best.derivation)} == set(pairs)


def test_stored_translations_come_first_and_by_frequency():
    found = Translator([*PAIRS, ("I like tea.", "J'adore le thé."), ("I like tea.", "J’adore le thé.")]).translate(
        "I like tea."
    )
    assert [(each.text, each.method) for each in found[:2]] == [
        ("J'adore le thé.", "stored"),
        ("J'aime le thé.", "stored"),
    ]
    assert not any(each.likely for each in found[2:])
    assert len({matching_form(each.text) for each in found}) == len(found)


def test_names_and_numbers_carry_over(french):
    best = french.translate("Where is Zanzibar?")[0]
    assert matching_form(best.text) == "Où est Zanzibar ?"
    assert {leaf.kind for leaf in leaves(best.derivation)} == {"stored", "copied"}
    assert "4711" in french.translate("I'd like 4711 tickets, please.")[0].text


def test_a_derivation_ends_in_stored_pairs(french):
    stored = {(english, french) for english, french, _ in ROWS}
    for suggestion in french.translate("I've lost my coffee near the station."):
        assert any(leaf.kind == "stored" for leaf in leaves(suggestion.derivation))
        assert all(leaf[:2] in stored for leaf in leaves(suggestion.derivation) if leaf.kind == "stored")


def test_recursion_translates_a_missing_term():
    memory = Memory([("a x", "1 7"), ("b x", "2 7"), ("a y", "1 8"), ("a y z", "1 8 9")])
    [result, *_] = translate_by_recursion("b y z", ["a y z", "a y"], memory.sources, memory)
    assert result.step.target == "2 8 9"
    assert [step.kind for step in result.step.supports] == ["stored", "cube", "stored"]


def test_the_nearest_sentence_is_offered_last_and_never_first(french):
    first, *_, last = french.translate("Where is my purple station?")
    assert (first.method != "nearest", last.method, last.likely) == (True, "nearest", False)


def test_output_has_the_corpus_typography():
    pairs = [(english, french.replace("'", "’").replace(" ?", "\u202f?")) for english, french in PAIRS]
    translator = Translator([pair for pair in pairs if pair[0] != "I like tea."])
    assert translator.translate("Do you like snow?")[0].text == "Aimes-tu la neige\u202f?"
    assert translator.translate("I like tea.")[0].text == "J’aime le thé."


def test_long_texts_go_piece_by_piece(french):
    text = " ".join(english for english, _, _ in ROWS[300:340])
    assert ROWS[320][1] in french.translate(text)[0].text
    assert french.translate("station " * 200)[0].text.count("gare") > 50


def test_word_pairs():
    regular = [(stem, stem + "ed") for stem in ("walk", "talk", "jump", "land", "end", "mend")]
    translator = Translator([*regular, ("bind", "bound"), ("find", "found"), ("stop", "stopped")])
    assert [translator.translate(verb)[0].text for verb in ("grind", "stalk", "shop")] == [
        "ground",
        "stalked",
        "shopped",
    ]


def test_an_added_pair_serves_at_once_and_leaves_the_first_translator_alone():
    translator = Translator(PAIRS)
    larger = translator.extended([("I like jam.", "J'aime la confiture.")])
    assert larger.translate("I hate jam.")[0].text == "Je déteste la confiture."
    assert "jam" in translator.translate("I hate jam.")[0].text


def test_a_filter_limits_the_cubes():
    translator = Translator(PAIRS)
    assert translator.translate("I hate music.")[0].cubes == 10
    assert translator.filtered("^I .* (music|tea)").translate("I hate music.")[0].cubes == 1


def test_bad_input():
    with pytest.raises(InputError, match="no pair"):
        Translator([("", "a")])
    with pytest.raises(InputError, match="empty"):
        Translator(PAIRS).translate(" ")
    with pytest.raises(LimitError):
        Translator(PAIRS).translate("a" * 2001)


@given(
    st.lists(st.tuples(*[strings("ab'. 犬", 7).filter(bool)] * 2), min_size=1, max_size=8),
    strings("abc'. 犬", 9).filter(bool),
)
def test_every_input_gets_an_answer(pairs, text):
    found = Translator(pairs).translate(text)
    assert all(each.text for each in found)
    assert 1 >= found[0].confidence >= found[-1].confidence >= 0


def test_units_split_and_join_as_they_were_learnt():
    for side in (1, 2):
        forms = [matching_form(row[side]) for row in ROWS]
        segmenter, learnt = learn(forms, keeps_case=True, casing=Casing())
        assert np.mean(np.diff(segmenter.split(forms)[1].starts) == np.diff(learnt.starts)) > 0.99
        assert (
            np.mean([segmenter.join(string(learnt, n)).lower() == form.lower() for n, form in enumerate(forms)]) > 0.97
        )


def test_link_posteriors_are_sums_over_every_path():
    draw, states, steps, middle = np.random.default_rng(0), 3, 4, alignment.LONGEST
    tables, moves = draw.random((4, middle + 1, middle + 1)), draw.random(2 * middle + 1)
    emits, expected, total = tables[0].copy(), np.zeros((steps, states)), 0
    for first, *path in product(range(states), *[range(states + 1)] * steps):
        chance, at = 0.9 * (first == 0) + 0.1 / states, first
        for step, state in enumerate(path):
            if state == states:
                chance *= alignment.UNALIGNED * emits[step, state]
            else:
                move = moves[middle + state - at + (step == 0)] / moves[middle - at : middle - at + states].sum()
                chance, at = chance * (1 - alignment.UNALIGNED) * move * emits[step, state], state
        total += chance
        expected += chance * (np.array(path)[:, None] == np.arange(states))
    alignment._forward_backward(tables, states, steps, moves, np.zeros(2 * middle + 1))
    assert tables[1, :steps, :states] == pytest.approx(expected / total)


@given(st.lists(strings("ab"), min_size=1, max_size=6), strings("abc"))
def test_the_chart_scores_whole_strings_as_readings_do(sentences, text):
    model, packed = count_ngrams(pack(sentences), 3), pack([text])
    score = log_probability(model, string(packed, 0), True, np.empty((2, 4), np.uint64))
    assert score == pytest.approx(ngram_scores(model, packed)[0, LOG_PROBABILITY])


def test_a_concordance_that_is_extended_lists_what_a_new_one_does():
    sources = [source for source, _ in PAIRS]
    whole, extended = example_index(pack(sources)), example_index(pack(sources), example_index(pack(sources[:5])))
    for bucket in range(len(whole.starts) - 1):
        assert sentences_in(whole, bucket).tolist() == sentences_in(extended, bucket).tolist()
    stepwise = example_index(pack(sources), example_index(pack(sources[:8]), example_index(pack(sources[:5]))))
    assert stepwise.masses.tolist() == extended.masses.tolist()


def test_a_filter_outlasts_an_extension():
    filtered = Translator(PAIRS).filtered("^I .* (music|tea|jam)")
    larger = filtered.extended(
        [("I like jam.", "J'aime la confiture."), ("We want jam.", "Nous voulons la confiture.")]
    )
    assert len(larger.cubes("I hate music.").analogies) == len(larger.cubes("I hate jam.").analogies) == 1
    assert not larger.cubes("We want rain.").analogies


def test_a_corrected_translator_uses_no_wrong_pair():
    wrong = [pair for pair in PAIRS if "tea" in pair[0]]
    translator = Translator(PAIRS).corrected(wrong)
    for text in ("I like tea.", "I hate music.", "tea", "ζ"):
        assert {leaf[:2] for each in translator.translate(text) for leaf in leaves(each.derivation)}.isdisjoint(wrong)
    assert translator.extended(wrong[:1]).translate(wrong[0][0])[0].method == "stored"
    with pytest.raises(InputError, match="no pair left"):
        translator.corrected(PAIRS)


def test_a_translation_is_likely_from_three_quarters():
    assert [Suggestion("", confidence, "cube").likely for confidence in (0.749, 0.75)] == [False, True]
