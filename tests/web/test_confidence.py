"""Confidence in the workspace: the queue's order, the track record, references and new pairs."""

import json

import pytest
from playwright.sync_api import expect

from paradigmata import generate_pairs
from paradigmata.resources import resource
from paradigmata.store.items import Item
from paradigmata.store.queues import Queued
from paradigmata.workspace.corpora.importing import add_files
from paradigmata.workspace.review import queue
from samples import PAIRS
from servers import finished

TRAVEL = (resource("corpora") / "travel.tsv").read_text("utf-8")
ALIKE = ["How much is a fever?", "How much is a headache?", "How much is a cough?"]


@pytest.fixture
def travel(workspace, file):
    add_files(workspace, "trip", [file("trip.tsv", TRAVEL)])
    return workspace.corpus("trip")


def confidence(client, corpus, text):
    [scored] = client.post("/api/confidence", json={"corpus": corpus, "texts": [text]}).json()["sentences"]
    return scored["confidence"]


def test_the_queue_follows_undisputed_verdicts_but_a_second_opinion_does_not(workspace, travel, client, judge):
    queue.enqueue(workspace, travel, [Queued(Item("en", text), 0.5) for text in [*ALIKE, "I prefer music."]])

    def listed(**options):
        return {
            each.item.text: each.confidence
            for each in queue.queued(workspace, workspace.corpus("trip"), "en", "Cy", "all", **options)
        }

    before = listed()
    assert before[ALIKE[2]] == confidence(client, "trip", ALIKE[2])
    judge("Ann", ALIKE[0], "rejected", corpus="trip")
    judge("Ann", ALIKE[1], to="How much is a helmet?", corpus="trip")
    after = listed()
    assert after[ALIKE[2]] < before[ALIKE[2]] - 0.05
    assert list(after.values()) == sorted(after.values(), reverse=True)
    assert listed(blind=True) == before
    judge("Ann", ALIKE[1], "undecided", corpus="trip")
    judge("Bo", ALIKE[0], corpus="trip")
    assert listed() == before


def test_a_table_follows_a_rejection_unless_it_is_pinned(travel, client, judge):
    def scores(**options):
        rows = client.get("/api/table", params={"corpus": "trip", "seed": "I like Japanese food."} | options).json()[
            "rows"
        ]
        return {cell["text"]: cell["confidence"] for row in rows for cell in row if cell["confidence"]}

    before = scores()
    judge("Ann", "I love Italian food.", "rejected", corpus="trip")
    assert scores(at=0) == before
    assert any(score < before[text] for text, score in scores().items() if text != "I love Italian food.")


def test_the_track_record_counts_generated_sentences_as_they_were_scored(travel, client, judge):
    judge("Ann", "I love Italian food.", to="I love Italian wine.", corpus="trip")
    judge("Ann", "A ticket to London, please.", corpus="trip")
    judge("Ann", "I is station the.", "rejected", corpus="trip")
    judge("Ann", "Hello.", "rejected", corpus="trip")
    record = client.get("/api/confidence?corpus=trip").json()
    assert (record["likely"], record["unlikely"]) == ({"judged": 2, "accepted": 1}, {"judged": 1, "accepted": 0})
    assert "were accepted: 1 of 2" in client.get("/corpus/confidence?corpus=trip").text


def test_a_reference_serves_until_it_is_deleted(travel, client, run, file):
    table = {"corpus": "phrases", "seed": "I like dogs."}
    alone, rows = client.get("/table", params=table).text, client.get("/api/table", params=table).json()["rows"]
    assert "Nothing is marked as likely" in alone
    assert confidence(client, "phrases", "Hello.") < 0.5
    assert client.post("/corpus/reference?corpus=phrases", data={"reference": "trip"}).status_code == 200
    assert run("corpus", "reference", "trip", "phrases")[0] == 0  # each may serve the other
    assert confidence(client, "phrases", "Hello.") > 0.95
    assert "Nothing is marked as likely" not in client.get("/table", params=table).text
    helped = client.get("/api/table", params=table).json()["rows"]
    assert {cell["text"] for row in helped for cell in row} == {cell["text"] for row in rows for cell in row}
    assert "will lose it as their reference" in client.get("/corpus/delete?corpus=trip").text
    assert "no longer have a reference: phrases" in run("corpus", "remove", "trip")[2]
    assert client.get("/api/confidence?corpus=phrases").json()["reference"] is None
    assert confidence(client, "phrases", "Hello.") < 0.5


def test_a_reference_that_cannot_serve_is_refused(workspace, run, file):
    add_files(workspace, "german", [file("words.de.txt", "gehen\nsehen\n")])
    assert "its own reference" in run("corpus", "reference", "phrases", "phrases")[2]
    assert "share a language" in run("corpus", "reference", "phrases", "german")[2]


def test_a_file_is_a_reference_for_one_run(workspace, run, file):
    reference = file(
        "more.txt", "".join(line.split("\t")[0] + "\n" for line in TRAVEL.splitlines()) + "We want rain.\n"
    )
    out = run("generate", "--corpus", "phrases", "--reference", reference.path, "--format", "jsonl")[1]
    first = json.loads(out.splitlines()[0])
    assert (first["text"], first["likely"]) == ("We want rain.", True)
    assert "Nothing is marked as likely" in run("generate", "--corpus", "phrases")[2]


def test_a_reference_of_several_languages_is_asked_about(workspace, run, file):
    options = "generate", "--corpus", file("some.txt", "Nous voulons le thé.\n").path, "--reference", "phrases"
    assert "several languages" in run(*options)[2]
    assert run(*options, "--language", "fr")[0] == 0


def test_new_pairs_are_queued_once_and_never_after_a_rejection(workspace, client, judge, run):
    judge("Ann", "We want rain.", "rejected")
    for _ in range(2):
        finished(client, client.post("/queue/pairs?corpus=phrases", data={"source": "en", "target": "fr"}))
    queued = [
        (each["source_text"], each["text"]) for each in client.get("/api/queue?corpus=phrases").json()["sentences"]
    ]
    assert len(set(queued)) == len(queued)
    assert "We want rain." not in dict(queued)
    assert sorted(queued[:2]) == [
        ("Do you like snow?", "Aimes-tu la neige ?"),
        ("I hate music.", "Je déteste la musique."),
    ]
    for line in run("generate", "--corpus", "phrases", "--to", "fr", "--format", "tsv")[1].splitlines():
        *_, changed, its_translation, donor, donors_translation = line.split("\t")
        assert {(changed, its_translation), (donor, donors_translation)} <= set(PAIRS)


def test_no_change_gives_over_a_twentieth_of_the_likely_pairs():
    pairs = [line.split("\t")[:2] for line in TRAVEL.splitlines()[1:]]
    likely = [pair for pair in generate_pairs(pairs, 400) if pair.source.likely]
    changes = [frozenset(set(x.support[2].split()) ^ set(x.text.split())) for x, _ in likely]
    assert len(likely) > 60
    assert max(map(changes.count, changes)) <= len(likely) / 20
    assert {x.text for x, _ in likely}.isdisjoint(source for source, _ in pairs)


def test_the_queue_reorders_below_the_cursor(page):
    page.goto("/queue?corpus=conjugation")
    page.get_by_role("button", name="Generate", exact=True).click()
    texts = page.locator("#grid .text")
    expect(texts).to_have_count(100, timeout=60_000)
    before = texts.all_inner_texts()
    page.locator("#grid .cell").nth(5).focus()
    page.keyboard.press("r")
    expect(texts).not_to_have_text(before)
    after = texts.all_inner_texts()
    assert (after[:7], sorted(after)) == (before[:7], sorted(before))
    scores = [int(text.rstrip("%")) for text in page.locator("#grid .score").all_inner_texts()[7:]]
    assert scores == sorted(scores, reverse=True)
    page.keyboard.press("a")
    expect(page.locator("[aria-selected] .text")).to_have_text(after[7])

    page.goto("/corpus?corpus=conjugation#confidence")
    expect(page.get_by_text("of the likely were accepted: 1 of 2")).to_be_visible()


def test_a_panel_says_why(page):
    page.goto("/table?corpus=conjugation&seed=je+chante")
    page.locator("#grid .generated").first.focus()
    expect(page.locator(".reasons li").first).to_contain_text("a change that is attested in")
