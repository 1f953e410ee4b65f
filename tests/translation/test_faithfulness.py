"""What a translation must keep. The memories are small and model-written."""

import re
from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paradigmata import Translator, matching_form
from paradigmata.resources import resource
from paradigmata.translation import weights
from paradigmata.translation.affixes import stem_lengths
from paradigmata.translation.calibration import Calibration, Trial
from paradigmata.translation.codes import masked
from paradigmata.translation.cubes import CubeResult
from paradigmata.translation.numbers import NumberStyle
from paradigmata.translation.ranking import weighted
from paradigmata.translation.search import Proposals
from paradigmata.translation.suggestions import Step

ROWS = [line.split("\t") for line in (resource("corpora") / "travel.tsv").read_text("utf-8").splitlines()[1:]]
MESSAGES = [
    ("Delete %s", "Supprimer %s"),
    ("Open the file.", "Ouvrez le fichier."),
    ("Close the file.", "Fermez le fichier."),
    ("Open the door.", "Ouvrez la porte."),
    ("I was born in 1995.", "Je suis né en 1995."),
    ("Room 4 is on floor 2.", "Au niveau 2 se trouve la salle 4."),
    ("Add 2.5 litres.", "Ajoutez 2,5 litres."),
    ("Pour 0.5 litres.", "Versez 0,5 litres."),
    ("copy %s to %s", "vers %2$s, copier %1$s"),
    ("%d files", "plusieurs fichiers"),
    ("_Save", "_Enregistrer"),
    ("Width:", "Largeur :"),
]


@pytest.fixture(scope="module")
def messages():
    return Translator(MESSAGES)


@pytest.fixture(scope="module", params=[1, 2], ids=["fr", "ja"])
def travel(request):
    return Translator((row[0], row[request.param]) for row in ROWS)


@pytest.mark.parametrize(
    ("text", "translation"),
    [
        ("Delete %(name)s", "Supprimer %(name)s"),
        ("Delete {count}", "Supprimer {count}"),
        ("Delete [X7X]", "Supprimer [X7X]"),
        ("I was born in 1959.", "Je suis né en 1959."),
        ("Room 31 is on floor 7.", "Au niveau 7 se trouve la salle 31."),
        ("Add 7.25 litres.", "Ajoutez 7,25 litres."),
        ("copy {a} to {b}", "vers {b}, copier {a}"),
        ("  Open the file.\n", "  Ouvrez le fichier.\n"),
        ("\tClose the door.\r\n\r\n", "\tFermez la porte.\r\n\r\n"),
        ("Close the\ndoor.", "Fermez la\nporte."),
        ("Open the file.\n\nClose the file.", "Ouvrez le fichier.\n\nFermez le fichier."),
        ("  -o, --open    Open the file.", "  -o, --open    Ouvrez le fichier."),
        ("close the door.", "fermez la porte."),
        ("Sa_ve", "_Enregistrer"),
        ("Width", "Largeur"),
        (
            "{n, plural, one {Open the file.} other {Delete #}}",
            "{n, plural, one {Ouvrez le fichier.} other {Supprimer #}}",
        ),
    ],
)
def test_what_must_not_change_does_not(messages, text, translation):
    assert messages.translate(text)[0].text == translation


def test_placeholders_that_are_filled_in_order_are_never_swapped(messages):
    for suggestion in messages.translate("copy %d to %s"):
        assert re.findall(r"%\S*[ds]", suggestion.text) == ["%d", "%s"]


def test_a_stored_translation_that_lacks_a_placeholder_is_not_offered(messages):
    assert all("%d" in suggestion.text for suggestion in messages.translate("%d files"))


CODES = st.one_of(
    st.integers(2, 10**6).map(str),
    st.sampled_from(
        ["2.75", "$1,250", "10:45", "%s", "%5.2f", "%(user)s", "{0}", "{name}", "${HOME}", "$PATH", "--dry-run", "-x",
         "https://example.org/a-b?c=1", "ann@example.org", "/etc/app.conf", "C:\\Temp\\a.txt", "max_size", "<br/>"]
    ),
)  # fmt: skip


@settings(max_examples=100)
@given(st.sampled_from(ROWS), st.lists(st.tuples(st.integers(0, 9), CODES), min_size=1, max_size=3), st.booleans())
def test_every_suggestion_holds_every_code(travel, row, codes, has_tags):
    words = row[0].split()
    if has_tags:
        words[len(words) // 2] = f"<b>{words[len(words) // 2]}</b>"
    for place, code in codes:
        words.insert(place, f"({code})" if place % 2 else f"{code} and")
    for suggestion in travel.translate(f" {' '.join(words)}\n"):
        text = suggestion.text
        assert (text[0], text[-1]) == (" ", "\n")
        for code, count in Counter(code for _, code in codes).items():
            assert len(re.findall(rf"(?<![A-Za-z0-9]){re.escape(code)}(?![0-9])", text)) >= count
        assert not has_tags or re.search(r"<b>\S.*</b>", text)


def test_a_number_takes_only_separators_that_the_corpus_shows():
    style = NumberStyle([("2.5", "2,5"), ("0.1", "0,1")])
    assert [style.written(each) for each in ("7.25", "1.2.3", "1,250", "1,250.5")] == [
        "7,25",
        "1.2.3",
        "1,250",
        "1,250.5",
    ]
    assert NumberStyle([("２０", "20")]).written("１９５９") == "1959"


@pytest.fixture(scope="module")
def polar():
    """One pair lacks its negation, so that analogies can cancel one against nothing."""
    subjects = {"Tom": "Tom", "Mary": "Marie", "He": "Il", "She": "Elle", "Paul": "Paul", "Anne": "Anne"}
    verbs = {"swim": "nager", "sing": "chanter", "read": "lire", "run": "courir", "pay": "payer", "wait": "attendre",
             "sleep": "dormir", "dance": "danser", "write": "écrire", "eat": "manger"}  # fmt: skip
    pairs = {}
    for (subject, sujet), (verb, verbe), place in product(subjects.items(), verbs.items(), ("here", "today")):
        lieu = "ici" if place == "here" else "aujourd'hui"
        pairs[f"{subject} could {verb} {place}."] = f"{sujet} pouvait {verbe} {lieu}."
        pairs[f"{subject} couldn't {verb} {place}."] = f"{sujet} ne pouvait pas {verbe} {lieu}."
    pairs["Tom couldn't swim here."] = pairs["Tom could swim here."]
    pairs["Tom couldn't finish the long report."] = "Tom ne pouvait pas finir le long rapport."
    pairs["She could paint the old fence."] = "Elle pouvait peindre la vieille clôture."
    return Translator(pairs.items())


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("Tom could finish the long report.", "Tom pouvait finir le long rapport."),
        ("She couldn't paint the old fence.", "Elle ne pouvait pas peindre la vieille clôture."),
        ("He could paint the old fence.", "Il pouvait peindre la vieille clôture."),
        ("Mary couldn't finish the long report.", "Marie ne pouvait pas finir le long rapport."),
    ],
)
def test_negation_names_and_pronouns_are_followed(polar, text, right):
    best, *others = polar.translate(text)
    assert best.text == right
    assert not any(each.likely for each in others)


@pytest.mark.parametrize("text", ["Tom could finish the long report.", "She couldn't paint the old fence."])
def test_a_translation_of_the_wrong_polarity_is_seen_to_lack_something(polar, text):
    search = polar._search
    candidates, signals, _ = search.propose(*search.read(masked(text)))
    wrong = [n for n, each in enumerate(candidates) if bool(re.search(r"(?i)\bpas\b", each.text)) != ("n't" in text)]
    assert wrong
    assert [candidates[n].text for n in wrong if not signals["faults"][n] + signals["surprising"][n]] == []


@pytest.mark.parametrize("weakness", ["faults", "surprising"])
def test_what_lacks_something_is_not_likely_and_loses_to_what_is_whole(polar, weakness):
    search = polar._search
    parsed, near = search.read(masked("He could paint the old fence."))
    candidates, signals, assembly = search.propose(parsed, near)
    # Both have the signals of a sure translation, but the first is ahead by more than its weakness weighs.
    sure = int(weighted(signals, weights.RANKING).argmax())
    alike = {name: values[[sure, sure]] for name, values in signals.items()}
    alike[weakness][0] = 1
    alike["belief"][0] += (2 - weights.RANKING[weakness]) / weights.RANKING["belief"]
    lacking, whole = candidates[sure - 1], candidates[sure]
    first, second = search._ranked(parsed, Proposals([lacking, whole], alike, assembly), 2)
    assert (first.text, first.likely, second.text, second.likely) == (whole.text, True, lacking.text, False)


def test_the_first_capital_follows_the_targets_rules():
    pairs = [("Good morning.", "İyi sabahlar."), ("Very good.", "Çok iyi."), ("Good books.", "İyi kitaplar."),
             ("Old books.", "Eski kitaplar."), ("Very old.", "Çok eski."), ("good people", "iyi insanlar")]  # fmt: skip
    translator = Translator(pairs, "en", "tr")
    texts = ["Very good books.", "Good people", "good books."]
    assert [translator.translate(text)[0].text for text in texts] == [
        "Çok iyi kitaplar.",
        "İyi insanlar",
        "iyi kitaplar.",
    ]


def test_words_stay_words():
    french = Translator((english, french) for english, french, _ in ROWS[::2])
    known = {word for row in ROWS[::2] for word in re.findall(r"\w+", f"{row[0]} {row[1]}".lower())}
    for english, *_ in ROWS[1::20]:
        if not set(re.findall(r"\w+", english.lower())) - known:
            assert all(set(re.findall(r"\w+", each.text.lower())) <= known for each in french.translate(english))


def test_a_word_divides_at_its_ending_but_never_at_a_vowel_sign_or_a_joiner():
    turkish = [stem + ending for stem in ("kitap", "okul", "masa", "kapı") for ending in ("", "lar", "dan")]
    assert stem_lengths(dict.fromkeys(turkish, 1))["okuldan"] == 4
    others = [stem + ending for stem in ("किताब", "सड़क", "کتاب") for ending in ("", "ें", "ों", "\u200cها")]
    assert all(word[length].isalpha() for word, length in stem_lengths(dict.fromkeys(others, 1)).items())


def test_with_no_known_word_the_answer_is_the_input(travel):
    [only] = travel.translate(" Qwfp zxcv bnmk.\n")
    assert (only.text, only.method, only.confidence, only.unknown) == (
        " Qwfp zxcv bnmk.\n",
        "untranslated",
        0,
        ("Qwfp", "zxcv", "bnmk"),
    )


def test_an_unknown_word_is_named_and_is_not_likely(travel):
    best = travel.translate("Where is the zxcv?")[0]
    assert (best.unknown, best.likely, "zxcv" in matching_form(best.text)) == (("zxcv",), False, True)


def test_four_pairs_support_nothing():
    pairs = [("The key is here.", "La clé est ici."), ("The plane is here.", "L'avion est ici."),
             ("The plane is red.", "L'avion est rouge."), ("The key is old.", "La clé est vieille.")]  # fmt: skip
    assert Translator(pairs).translate("The plane is old.")[0].confidence <= 0.5


def test_confidence_follows_the_trials():
    def confidence(rightness, **options):
        calibration = Calibration.fitted([Trial(1 + n / 50, rightness) for n in range(100)], 100, **options)
        return calibration.confidences(2.0)

    assert confidence(0.4, is_consistent=False) < 0.6 < 0.85 < confidence(0.9, is_consistent=False)
    assert confidence(0.9, is_consistent=True) < 0.75 < confidence(1, is_consistent=True)


@pytest.mark.parametrize(
    "code",
    ["%L1", "1e-5", "0x1F", "50%", ".5", "*.log", ".env", "--file=name", "$t(common.file)", ":name", "userName",
     "delete()", "&&", "\0", "C:\\Program Files\\New User\\file.txt"],
)  # fmt: skip
def test_more_kinds_of_code(messages, code):
    assert messages.translate(f"Delete {code}")[0].text == f"Supprimer {code}"


@pytest.mark.parametrize(
    "frame",
    [
        "<c.red>{}</c>",
        "<v New User>{}",
        "[b]{}[/b]",
        "**{}**",
        "[{}](https://example.org/a_b)",
        "- {}",
        "{{\\an8}}<i>{}</i>",
    ],
)
def test_markup_stays_around_its_words(messages, frame):
    assert messages.translate(frame.format("Close the door."))[0].text == frame.format("Fermez la porte.")


def test_lines_are_not_mixed_and_no_number_changes_its_meaning(messages):
    assert messages.translate("Delete %s\nWidth")[0].text == "Supprimer %s\nLargeur"
    assert "3.10" in messages.translate("Open version 3.10")[0].text
    assert "2.5" in messages.translate("Add 2.5 litres 1,000")[0].text
    assert messages.translate("Close <b>the door</b>.")[0].text == "Fermez <b>la porte</b>."


@pytest.mark.parametrize(("cubes", "is_likely"), [(3, False), (4, True)])
def test_many_cubes_that_agree_lift_a_doubt(polar, cubes, is_likely):
    search = polar._search
    parsed, near = search.read(masked("He could paint the old fence."))
    candidates, signals, assembly = search.propose(parsed, near)
    sure = int(weighted(signals, weights.RANKING).argmax())
    own = {name: values[[sure]] for name, values in signals.items()}
    own["unchanged"][0] = own["cube share"][0] = 1
    candidates[sure].cube = CubeResult(Step(parsed.masked.form, candidates[sure].text, "cube"), cubes)
    assert search._ranked(parsed, Proposals([candidates[sure]], own, assembly), 1)[0].likely == is_likely
