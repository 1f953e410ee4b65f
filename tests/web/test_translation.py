import pytest

from paradigmata.workspace.corpora.importing import add_files
from samples import HOLES
from servers import finished

WAY = {"corpus": "phrases", "source": "en", "target": "fr"}
PAIR = {"corpus": "phrases", "language": "fr", "source_language": "en"}


def best(client, text, **changes):
    return client.get("/api/translate", params=WAY | {"text": text} | changes).json()["suggestions"][0]


def test_an_accepted_pair_serves_both_directions_until_it_is_undone(client):
    verdict = PAIR | {"source_text": "I like jam.", "text": "J'aime jam.", "correction": "J'aime la confiture."}
    client.post("/api/verdicts", json=verdict | {"verdict": "accepted"})
    assert best(client, "I hate jam.")["text"] == "Je déteste la confiture."
    assert best(client, "J'aime la confiture.", source="fr", target="en")["method"] == "stored"
    client.post("/api/verdicts", json=verdict | {"verdict": "undecided", "correction": ""})
    assert "jam" in best(client, "I hate jam.")["text"]


def test_a_rejected_translation_gives_way(client):
    first = best(client, "I hate music.")["text"]
    client.post("/api/verdicts", json=PAIR | {"source_text": "I hate music.", "text": first, "verdict": "rejected"})
    assert best(client, "I hate music.")["text"] != first == "Je déteste la musique."


def test_accepted_sentences_are_offered_translations_in_the_queue(client):
    client.post(
        "/api/verdicts", json={"corpus": "phrases", "language": "en", "text": "We want rain.", "verdict": "accepted"}
    )
    assert "lack 1 translation" in client.get("/queue").text
    finished(client, client.post("/queue/translate", data={"corpus": "phrases"}))
    [offer] = client.get("/api/queue?corpus=phrases").json()["sentences"]
    assert (offer["source_text"], offer["text"]) == ("We want rain.", "Nous voulons la pluie.")
    assert "Offer translations" not in client.get("/queue").text


def test_a_bad_line_costs_only_itself(client, run):
    lines = f"I hate music.\n{'a' * 2001}\n\nWe want rain.\n"
    status, out, err = run("translate", "--corpus", "phrases", "--from", "en", "--to", "fr", stdin=lines)
    assert (status, out, err[:7]) == (1, "Je déteste la musique.\n\n\nNous voulons la pluie.\n", "Line 2:")
    job = finished(client, client.post("/translate/file", data=WAY, files={"file": ("a.txt", lines)}))
    assert [row.split("\t")[1] for row in client.get(f"{job}/download").text.splitlines()[1:]] == out.splitlines()
    results = client.post("/api/translate", json=WAY | {"texts": lines.splitlines()}).json()["results"]
    assert [bool(result["error"]) for result in results] == [False, True, False, False]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"text": " "}, "text is empty"),
        ({"target": "de"}, "It has en, fr"),
        ({"target": "en"}, "both en"),
        ({"corpus": "one"}, "only one language"),
    ],
)
def test_bad_requests_name_their_cause(client, workspace, file, changes, message):
    add_files(workspace, "one", [file("a.en.txt", "Go.")])
    assert message in client.get("/api/translate", params=WAY | {"text": "Go."} | changes).json()["detail"]


def test_generating_pairs(run, client):
    out = run("generate", "--corpus", "phrases", "--to", "fr")[1]
    assert "I hate music.\tJe déteste la musique." in out.splitlines()
    finished(client, client.post("/queue/generate?corpus=phrases"))
    assert {item["text"] for item in client.get("/api/queue?corpus=phrases").json()["sentences"]} >= HOLES


def test_an_export_follows_the_verdicts_on_stored_pairs(client, run):
    def exported(*options):
        return run("corpus", "export", "phrases", *options)[1].splitlines()

    imported, better = exported(), "I like tea.\tJ'adore le thé."
    tea, dogs = (
        {"source_text": "I like tea.", "text": "J'aime le thé."},
        {"source_text": "I like dogs.", "text": "J'aime les chiens."},
    )
    client.post("/api/verdicts", json=PAIR | tea | {"verdict": "accepted", "correction": "J'adore le thé."})
    client.post("/api/verdicts", json=PAIR | dogs | {"verdict": "rejected"})
    assert set(exported()) - set(imported) == {better, "I like dogs.\t"}
    assert set(imported) - set(exported()) == {"\t".join(each.values()) for each in (tea, dogs)}
    assert exported("--no-accepted") == imported
    assert exported("--only-accepted") == ["en\tfr", better]
    assert "adore" in client.get("/corpus?corpus=phrases&filter=like+tea").text


def test_a_verdict_is_taken_back_from_the_list_only_by_its_reviewer(client, workspace):
    for reviewer in ("Bo", "anonymous"):
        verdict = {"source_text": "I like tea.", "text": "J'aime le thé.", "verdict": "rejected", "reviewer": reviewer}
        client.post("/api/verdicts", json=PAIR | verdict)
    assert client.get("/verdicts?corpus=phrases").text.count("Take back</button>") == 1
    for number in (1, 2):
        client.post(f"/verdicts/withdraw?identity={workspace.corpus('phrases').identity}", data={"verdict": number})
    assert [each["reviewer"] for each in client.get("/api/verdicts?corpus=phrases").json()["verdicts"]] == ["Bo"]


def test_a_first_letter_in_the_other_case_still_finds_the_stored_pair(client):
    verdict = {"source_text": "and then?", "text": "et ensuite ?", "verdict": "accepted"}
    client.post("/api/verdicts", json=PAIR | verdict)
    assert best(client, "And then?")["text"] == "Et ensuite ?"


def test_a_translated_file_can_go_to_the_queue_and_xml_is_refused(client):
    upload = {"file": ("a.txt", "I hate music.\nI like tea.\n")}
    finished(client, client.post("/translate/file", data=WAY | {"queue": "true"}, files=upload))
    assert [each["text"] for each in client.get("/api/queue?corpus=phrases").json()["sentences"]] == [
        "Je déteste la musique."
    ]
    refused = client.post("/translate/file", data=WAY, files={"file": ("a.xml", '<?xml version="1.0"?>\n<notes/>')})
    assert refused.status_code == 400 and "cannot be translated as a file" in refused.text


def test_an_export_holds_each_addition_once_and_none_that_is_rejected(client, run):
    def judge(text, verdict="accepted", source=""):
        pair = PAIR | {"source_text": source} if source else {"corpus": "phrases", "language": "en"}
        client.post("/api/verdicts", json=pair | {"text": text, "verdict": verdict}).raise_for_status()

    for text in ("One.", "Two.", "Three.", "I like tea."):
        judge(text)
    for source, text in (("One.", "Un."), ("Two.", "Deux."), ("I like tea.", "J'aime le thé.")):
        judge(text, source=source)
    judge("Two.", "rejected")
    assert run("corpus", "export", "phrases", "--only-accepted")[1].splitlines() == ["en\tfr", "Three.\t", "One.\tUn."]


def test_a_correction_with_the_wrong_placeholders_is_not_used_and_its_reviewer_is_told(client):
    verdict = {
        "source_text": "I like %(name)s.",
        "text": "J'aime.",
        "correction": "J'aime %(nom)s.",
        "verdict": "accepted",
    }
    assert "which has %(name)s" in client.post("/api/verdicts", json=PAIR | verdict).text
    assert "%(name)s" in best(client, "I like %(name)s.")["text"]
