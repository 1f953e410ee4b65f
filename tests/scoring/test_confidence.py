import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import obvious
from paradigmata import Cell, Corpus, InputError, is_analogy
from paradigmata.analogy.symbols import pack
from paradigmata.resources import resource
from paradigmata.scoring.calibration import chances
from paradigmata.scoring.halves import count_halves, possible_rectangles


@pytest.fixture(scope="module")
def travel():
    lines = (resource("corpora") / "travel.tsv").read_text("utf-8").splitlines()
    return Corpus(line.split("\t")[0] for line in lines[1:])


@pytest.fixture(scope="module")
def conjugation():
    return Corpus((resource("corpora") / "conjugation.fr.txt").read_text("utf-8").splitlines())


def invented_forms(seed, stems=60):
    """A language with vowel harmony and two classes of stems, which share their singular."""
    generator, forms = random.Random(seed), []
    for _ in range(stems):
        vowels, vowel = generator.choice([("aou", "a"), ("eiö", "e")])
        stem = "".join(generator.choice("ptkmnsrl") + generator.choice(vowels) for _ in range(3))
        stem += generator.choice("tn")
        plural = "lVr" if stem.endswith("t") else "jVk"
        endings = [number + case for number in ("", plural) for case in ("", "dV", "dVn", "sVm", "gVz")]
        forms += [stem + ending.replace("V", vowel) for ending in endings]
    generator.shuffle(forms)
    return forms


def test_what_is_likely_depends_on_the_kind_of_corpus(travel, conjugation):
    assert [Cell("", "generated", confidence).likely for confidence in (0.9099, 0.91, None)] == [False, True, False]
    for corpus, threshold in ((travel, 0.91), (conjugation, 0.8)):
        cells = [*corpus.generate(2000), *(cell for row in corpus.table(corpus.sentences[30]).rows for cell in row)]
        assert {cell.likely for cell in cells if cell.confidence} == {True, False}
        assert all(cell.likely == (cell.confidence >= threshold) for cell in cells if cell.confidence)


def test_sound_sentences_are_surer_than_broken_ones(travel):
    sound = travel.confidences(["I don't like sushi.", "I prefer music.", "Where is the coffee?"])
    assert max(travel.confidences(["I is station the.", "Myfavorite food is sea."])) < 0.2 < 0.5 < min(sound)


@pytest.mark.parametrize("share", [0.5, 0.7, 0.9])
@pytest.mark.parametrize("script", [str, lambda form: "".join(chr(0x1200 + ord(letter)) for letter in form[::-1])])
def test_likely_forms_are_right_however_full_the_list_is(share, script):
    forms = list(map(script, invented_forms(1)))
    given, hidden = forms[: int(share * len(forms))], set(forms[int(share * len(forms)) :])
    corpus = Corpus(given)
    likely = {cell.text for cell in corpus.generate(5000) if cell.likely}
    assert len(likely & hidden) >= max(0.92 * len(likely), 0.4 * len(hidden))
    assert chances(corpus.scorer.model.trial.calibration.fullness) == pytest.approx(share, abs=0.07)


def test_a_complete_list_has_no_likely_form():
    assert [cell.text for cell in Corpus(invented_forms(2)).generate(5000) if cell.likely] == []


def test_a_rival_keeps_a_form_from_being_likely(conjugation):
    wrong, right = conjugation.confidences(["je aime", "je dansais"])
    assert wrong < 0.3 < 0.8 < right
    [against] = [reason for reason in conjugation.reasons("je aime") if reason.weight < 0]
    assert str(against).startswith("“j'aime” may fill this slot already.")
    [reason, *_] = conjugation.reasons("je dansais")
    _, source, _, made, _, example, _ = reason.parts
    assert reason.weight > 0
    assert (is_analogy(example, made, source, "je dansais"), made in conjugation) == (True, True)


@pytest.mark.parametrize("frame", ["{}{}", "We all say {}{} here."])
def test_a_few_lines_support_nothing(frame):
    stems, endings = ["walk", "talk", "balk", "stalk"], ["", "s", "ed", "ing", "er"]
    corpus = Corpus([frame.format(stem, ending) for stem in stems for ending in endings][:19])
    [cell, *_] = corpus.generate()
    assert (cell.text, cell.likely) == (frame.format("stalk", "er"), False)
    assert "Nothing is marked as likely" in corpus.scorer.advice


def test_unrelated_words_support_nothing():
    corpus = Corpus(min(invented_forms(seed, 1), key=len) for seed in range(300))
    assert not any(cell.likely for cell in corpus.generate())
    assert "more forms of the same words" in corpus.scorer.advice


@pytest.mark.parametrize("sentences", [[], [""], ["a"], ["a", "b."]])
def test_next_to_nothing_can_be_scored(sentences):
    corpus = Corpus(sentences).reviewed(["ab"], ["b"])
    assert max(corpus.confidences(["a", "abc", ""])) < 0.5
    assert corpus.reasons("abc")


def test_the_order_of_the_corpus_does_not_matter(conjugation):
    texts = ["je aime", "tu valides", "nous mangons"]
    assert Corpus(conjugation.sentences[::-1]).confidences(texts) == pytest.approx(
        conjugation.confidences(texts), abs=1e-3
    )


def test_verdicts_teach_what_came_by_the_same_change(travel):
    texts = ["How much is a cough?", "I don't like sushi."]
    judged = ["How much is a fever?", "How much is a headache?"]
    before, lower, higher = (
        each.confidences(texts) for each in (travel, travel.reviewed(rejected=judged), travel.reviewed(judged))
    )
    assert lower[0] < before[0] - 0.1 < before[0] < higher[0]
    assert lower[1] == pytest.approx(before[1], abs=0.01)
    assert "reviewers rejected, such as “How much is a" in str(travel.reviewed([], judged).reasons(texts[0])[0])


def test_a_correction_teaches_the_right_change(conjugation):
    alike = [form.replace("mang", stem) for stem in ("nag", "rang") for form in conjugation if "mang" in form]
    corpus = Corpus(form for form in [*conjugation, *alike] if "geait" not in form)
    texts = ["il mangait", "il mangeait"]
    corrected = corpus.reviewed(["il nageait", "il rangeait"], ["il nagait", "il rangait"])
    before, after = corpus.confidences(texts), corrected.confidences(texts)
    assert after[0] < min(before[0], 0.2)
    assert after[1] > 0.7 > before[1]


def test_a_reviewed_corpus(conjugation):
    reviewed = conjugation.reviewed(["je dansais"], ["je chante", "ils pensent"])
    assert ("je dansais" in reviewed, "je chante" in reviewed, "je chante" in conjugation) == (True, False, True)
    assert {"je chante", "ils pensent"}.isdisjoint(cell.text for cell in reviewed.generate())
    assert reviewed.reviewed(["ils pensent"]).scorer.verdicts["ils pensent"]
    with pytest.raises(InputError, match="both accepted and rejected"):
        conjugation.reviewed(["je  aime"], ["je aime"])
    with pytest.raises(InputError, match="lists"):
        conjugation.reviewed("je aime")


def test_a_reference_is_evidence_and_no_more():
    forms = invented_forms(3)
    few = [form for form in forms if form[:7] in {other[:7] for other in forms[:3]}]
    alone, helped = Corpus(few[:17]), Corpus(few[:17], reference=[form for form in forms if form not in few] + few[-1:])
    assert not any(cell.likely for cell in alone.generate())
    assert set() < {cell.text for cell in helped.generate() if cell.likely} <= set(few[17:])
    assert helped.sentences == alone.sentences
    assert str(helped.reasons(few[-1])[0]) == "The reference corpus has it."


def test_sentences_are_a_reference_for_a_word_list_by_their_words():
    forms = invented_forms(3)
    corpus = Corpus(forms[:200], reference=[" ".join(forms[n : n + 5]) + "." for n in range(200, 400, 5)])
    assert corpus.scorer.is_paradigmatic
    assert [str(corpus.reasons(forms[n])[0]) == "The reference corpus has it." for n in (204, 404)] == [True, False]


def test_a_small_full_paradigm_supports_its_holes():
    forms = [
        stem + ending
        for stem in ("כתב", "שמר", "גמר", "למד", "סגר", "זכר", "בחר", "עבד")
        for ending in ("", "ה", "ו", "ת", "תי", "נו")
    ]
    holes = forms[4::7]
    corpus = Corpus(form for form in forms if form not in holes)
    assert not corpus.scorer.advice
    assert {cell.text for cell in corpus.generate(len(holes))} == set(holes)
    assert any("attested in 5 of the 6 closest" in str(reason) for reason in corpus.reasons("כתבתי"))


def test_what_a_reference_has_or_a_reviewer_judged_is_sure_even_in_a_small_list(conjugation):
    assert Corpus(["walk", "walks", "talk"], reference=["talks"]).confidences(["talks", "zzz"])[0] == 0.9
    reviewed = conjugation.reviewed(["qqq"], ["je dansais"])
    assert reviewed.confidences(["qqq", "je dansais", "ʃʃʃ"]) == pytest.approx([0.99, 0.01, 0.018], abs=0.001)
    assert str(reviewed.reasons("qqq")[0]) == "Reviewers accepted it."


def test_a_sentence_has_one_confidence_in_every_table_and_in_generate(travel):
    generated = {cell.text: cell.confidence for cell in travel.generate(5000)}
    tables = [travel.table(seed, view) for seed in travel.sentences[::60] for view in ("grown", "compact")]
    in_both = [cell for table in tables for row in table.rows for cell in row if cell.text in generated]
    assert len(in_both) > 100
    assert all(cell.confidence == generated[cell.text] for cell in in_both)


def halves(text):
    cuts = [place for place in range(1, len(text)) if text[place] == " " or text.count(" ") < 2]
    return [(text[:cut], text[cut:]) for cut in cuts]


@given(st.lists(obvious.strings("ab 😀", 7), max_size=30), obvious.strings("ab 😀", 7))
def test_possible_rectangles_are_counted_as_defined(sentences, text):
    firsts = [first for sentence in sentences for first, _ in halves(sentence)]
    seconds = [second for sentence in sentences for _, second in halves(sentence)]
    expected = sum(firsts.count(first) * seconds.count(second) for first, second in halves(text))
    assert possible_rectangles(count_halves(pack(sentences)), pack([text])).tolist() == [expected]
