import re

import pytest

from paradigmata.store.items import Item
from paradigmata.store.queues import Queued
from paradigmata.workspace.review import queue
from samples import HOLES
from servers import finished

TABLE = {"corpus": "phrases", "seed": "I like dogs."}


def queued(client):
    return [item["text"] for item in client.get("/api/queue?corpus=phrases&show=all").json()["sentences"]]


def test_generating_again_adds_the_next_best(client, run):
    best = run("generate", "--corpus", "phrases")[1].splitlines()
    for size in (1, 2):
        finished(client, client.post("/queue/generate?corpus=phrases", data={"limit": 1}))
        assert queued(client) == best[:size]
    run("generate", "--corpus", "phrases", "--queue")
    assert queued(client) == best
    job = finished(client, client.post("/queue/generate?corpus=phrases"))
    assert "gives no sentence" in client.get(job).text


def test_what_was_found_wrong_is_not_generated_or_queued_again(client, judge, run):
    judge("Ann", "I hate music.", "rejected")
    judge("Ann", "We want rain.", to="We want sun.")
    judge("Ann", "I like tea.", "rejected")
    generated = run("generate", "--corpus", "phrases")[1].splitlines()
    assert {*HOLES, "I like tea."}.intersection(generated) == {"Do you like snow?"}
    client.post("/table/queue", params=TABLE)
    assert queued(client) == ["Do you like snow?"]


def test_a_translation_in_the_queue_is_likely_as_it_is_elsewhere(workspace, client):
    entries = [Queued(Item("fr", "Salut.", "en", "Hi."), 0.8), Queued(Item("en", "Hi."), 0.79)]
    queue.enqueue(workspace, workspace.corpus("phrases"), entries)
    assert [item["likely"] for item in client.get("/api/queue?corpus=phrases").json()["sentences"]] == [True, False]
    assert re.findall(r'class="cell generated(.*?)"', client.get("/queue").text) == ["", " unlikely"]


def test_a_second_opinion_is_sent_no_verdict_of_others_until_it_is_given(client, judge):
    client.post("/table/queue", params=TABLE)
    judge("Bo", "I hate music.", to="I hate jazz.")
    assert "jazz" in client.get("/queue?show=all").text
    assert "jazz" not in client.get("/queue?show=all&blind=true").text
    judge("anonymous", "I hate music.", "rejected")
    assert "jazz" in client.get("/queue?show=all&blind=true").text


@pytest.mark.parametrize("path", ["/queue?show=all&", "/verdicts?", "/corpus?"])
def test_a_page_past_the_end_is_the_last(client, judge, path):
    client.post("/table/queue", params=TABLE)
    judge("Ann", "I hate music.")
    page = client.get(f"{path}corpus=phrases&page=99").text
    assert "I hate music." in page and 'rel="next"' not in page


def test_an_open_table_outlasts_the_rejection_of_its_sentences(client, judge):
    for text in ("I like jam.", "I hate jam.", "We want jam.", "Do you like jam?"):
        judge("Ann", text)
    page = client.get("/table", params=TABLE).text
    address = re.search(r'data-panel="/table/cell(.*?)"', page)[1].replace("&amp;", "&")
    before = client.get(f"/api/table{address}").json()["rows"]
    for text in ("I like jam.", "I like tea."):
        judge("Ann", text, "rejected")
    after = client.get(f"/api/table{address}").json()["rows"]
    assert [[cell["text"] for cell in row] for row in after] == [[cell["text"] for cell in row] for row in before]
    assert [cell["text"] for row in after for cell in row if cell.get("verdict") == "rejected"].count(
        "I like jam."
    ) == 1
    for key in re.findall(r'<tr data-key="(\w+)"', page):
        assert client.get(f"/table/cell{address}&row={key}").status_code == 200


def test_a_null_character_is_text_like_any_other(workspace, client, file, run):
    lines = [f"{who}\0{what}" for who in "xyz" for what in "123"]
    content = "en\tcredit\n" + "".join(f"{line}\tA\0nn\n" for line in lines[:-1])
    assert run("corpus", "add", "odd", file("odd.tsv", content).path, "--encoding", "utf-8")[0] == 0
    table = {"corpus": "odd", "seed": lines[0]}
    assert client.post("/table/save", params=table, data={"name": "Odd"}).status_code == 200
    client.post("/table/queue", params=table)
    [item] = client.get("/api/queue?corpus=odd").json()["sentences"]
    client.post("/api/verdicts", json=item | {"corpus": "odd", "verdict": "accepted"}).raise_for_status()
    exported = client.get("/corpus/export?corpus=odd").text
    assert exported.startswith(content + lines[-1])
