import random

import pytest
from playwright.sync_api import expect

from paradigmata.workspace.corpora.importing import add_files

ENDINGS = {"I": "", "you": "s", "we": "mos", "they": "n"}
SYLLABLES = [first + second for first in "ptkmnsl" for second in "aeiou"]
LEMMAS = [first + "b" + second + "t" for first, second in zip(SYLLABLES, SYLLABLES[3:], strict=False)]
# Nothing in a lemma shows which vowel it takes, so a row with no form needs one answer.
VOWELS = dict(zip(LEMMAS, random.Random(1).choices("au", k=len(LEMMAS)), strict=True))
WHOLE, BARE = LEMMAS[:20], LEMMAS[20:]
SHEET = "\n".join(
    [
        ",".join(["lemma", *ENDINGS]),
        *(",".join([lemma, *(lemma + VOWELS[lemma] + ending for ending in ENDINGS.values())]) for lemma in WHOLE),
        *(lemma + ",,,," for lemma in BARE),
    ]
)


@pytest.fixture
def verbs(workspace, client, file):
    add_files(workspace, "field", [file("field.x-field.csv", SHEET)])

    class Verbs:
        def forms(self, lemma, features):
            asked = {"corpus": "field", "lemma": lemma, "features": features}
            return client.get("/api/inflect", params=asked).json()["forms"]

        def judge(self, lemma, text, features, verdict="accepted", reviewer="ann", **more):
            given = {"lemma": lemma, "text": text, "features": features, "verdict": verdict, "reviewer": reviewer}
            language = workspace.scope("field").language
            return client.post("/api/verdicts", json={"corpus": "field", "language": language, **given, **more}).json()

    return Verbs()


def test_an_accepted_form_settles_its_lemma_until_it_is_disputed(verbs):
    lemma = BARE[0]
    assert not verbs.forms(lemma, "we")[0]["likely"]
    assert verbs.judge(lemma, lemma + "us", "you")["verdict"] == "accepted"
    best = verbs.forms(lemma, "we")[0]
    assert (best["text"], best["likely"], bool(best["analogies"])) == (lemma + "umos", True, True)
    assert verbs.judge(lemma, lemma + "us", "you", "rejected", "bob")["verdict"] == "disputed"
    assert not verbs.forms(lemma, "we")[0]["likely"]


def test_a_verdict_is_about_one_cell(verbs):
    lemma, form = WHOLE[0], WHOLE[0] + VOWELS[WHOLE[0]]
    verbs.judge(lemma, form, "you", "rejected")
    assert [(each["text"], each["kind"]) for each in verbs.forms(lemma, "I")] == [(form, "attested")]


def test_a_correction_replaces_an_imported_form_in_the_export_too(verbs, client):
    lemma, form = WHOLE[0], WHOLE[0] + VOWELS[WHOLE[0]] + "mos"
    verbs.judge(lemma, form, "we", correction="zomos")
    assert [each["text"] for each in verbs.forms(lemma, "we")] == ["zomos"]
    for path in ("/lexicon/export?format=unimorph&corpus=field", "/corpus/export?format=tsv&corpus=field"):
        exported = client.get(path).text
        assert ("zomos" in exported, form in exported) == (True, False)


def test_a_dash_ends_the_questions_about_a_cell(verbs, client):
    [asked] = client.get("/api/questions?corpus=field&limit=1").json()["questions"]
    verbs.judge(asked["lemma"], asked["text"], asked["features"], correction="-")
    assert verbs.forms(asked["lemma"], asked["features"])[0]["kind"] == "impossible"
    assert len(client.get("/api/questions?corpus=field&limit=99").json()["questions"]) == 4 * len(BARE) - 1


def test_two_forms_can_be_given_and_a_dispute_is_not_asked_again(verbs, client):
    def asked():
        return client.get("/api/questions?corpus=field&limit=99").json()["questions"]

    first, second, *_ = asked()
    verbs.judge(first["lemma"], first["text"], first["features"], correction="aba / abu")
    assert [each["text"] for each in verbs.forms(first["lemma"], first["features"])] == ["aba", "abu"]
    for reviewer in ("ann", "bob"):
        verbs.judge(second["lemma"], second["text"], second["features"], reviewer=reviewer, correction=reviewer)
    assert (second["lemma"], second["features"]) not in [(each["lemma"], each["features"]) for each in asked()]


def test_holes_go_to_the_queue(verbs, client):
    client.post("/lexicon/queue", params={"corpus": "field", "lemma": BARE[0]})
    assert client.get("/api/queue?corpus=field").json()["total"] == 4


def test_the_words_of_a_corpus_lead_back_to_their_sentences(client):
    client.post("/corpus/words", params={"corpus": "phrases", "language": "en"})
    sizes = {each["name"]: each["languages"] for each in client.get("/api/corpora").json()["corpora"]}
    assert sizes["phrases (en words)"] == {"en": 12}


def test_a_sheet_with_gaps_is_imported_filled_by_ten_answers_and_exported(page, file):
    page.goto("/corpora")
    page.locator("[type=file]").set_input_files(file("field.csv", SHEET + "\n,lost,,,\n").path)
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Import").click()
    skipped = page.locator("tr", has_text="it has no lemma").locator("td")
    expect(skipped).to_have_text(["field.csv", str(len(LEMMAS) + 2), "it has no lemma"])
    page.get_by_role("link", name="Open its lexicon").click()
    page.get_by_role("link", name="Ask a speaker").click()
    asked = []
    for _ in range(10):
        lemma, label = (page.locator(f"#question [name={name}]").input_value() for name in ("lemma", "features"))
        page.get_by_label("The form").fill(lemma + VOWELS[lemma] + ENDINGS[label])
        page.keyboard.press("Enter")
        expect(page.locator("#effects")).to_contain_text(lemma)
        assert page.locator(".effects tr", has_text=lemma).count() == 3
        asked.append(lemma)
    assert len(set(asked)) == 10

    page.get_by_role("link", name="All lemmas").click()
    page.get_by_text("Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="UniMorph").click()
    rows = [line.split("\t") for line in download.value.path().read_text().splitlines() if line.split()[0] in asked]
    assert [row[1] for row in rows] == [row[0] + VOWELS[row[0]] + ENDINGS[row[2]] for row in rows]
    assert (len(rows), sum(row[-1].endswith("likely") for row in rows)) == (40, 30)


def test_a_form_that_is_corrected_in_its_paradigm_changes_the_others(page):
    page.goto("/lexicon/paradigm?corpus=verbs&lemma=sentar")
    cell = page.locator("#grid [data-slot$='present 2sg']")
    cell.click()
    expect(page.locator("#panel")).to_contain_text("The analogies behind it")
    page.keyboard.press("c")
    page.locator(".editor").fill("sientas")
    page.keyboard.press("Enter")
    expect(page.locator("#grid .changed .text", has_text="sientan")).to_be_visible()


@pytest.mark.parametrize("typed", ["hablooo", "-"])
def test_a_correction_can_be_taken_back_after_a_reload(page, typed):
    page.goto("/lexicon/paradigm?corpus=verbs&lemma=hablar")
    cell = page.locator("#grid [data-slot$='present 1sg']")
    cell.click()
    page.keyboard.press("c")
    page.locator(".editor").fill(typed)
    page.keyboard.press("Enter")
    expect(page.locator("#save-state")).to_have_text("Saved")
    page.reload()
    expect(cell.locator(".text")).not_to_have_text("hablo")
    cell.click()
    page.keyboard.press("u")
    expect(cell.locator(".text")).to_have_text("hablo")


def test_back_shows_the_question_that_was_answered(page):
    page.goto("/lexicon/questions?corpus=verbs")
    page.get_by_label("The form").fill("zzz")
    page.keyboard.press("Enter")
    expect(page.locator("#effects")).to_be_visible()
    page.go_back()
    expect(page.locator("main")).to_contain_text("has its answer: zzz")
