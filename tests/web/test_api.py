import io
import json
import zipfile
from html import escape

import pytest
from python_calamine import CalamineWorkbook

from paradigmata.web.routes.tables import TableOut
from paradigmata.workspace.corpora.importing import add_files
from paradigmata.workspace.tables import exporting
from paradigmata.workspace.tables import page as table_page
from samples import HOLES

TABLE = {"corpus": "phrases", "seed": "I like dogs."}
VERDICT = {"corpus": "phrases", "language": "English", "text": "I hate music.", "verdict": "accepted"}


def cells(client, **changes):
    return {
        cell["text"]: cell for row in client.get("/api/table", params=TABLE | changes).json()["rows"] for cell in row
    }


def test_the_api_answers_as_the_command_prints(client, run):
    answer = client.get("/api/table", params=TABLE).json()
    assert client.get("/api/table", params=TABLE | {"view": "", "language": "", "filter": ""}).json() == answer
    printed = json.loads(run("table", TABLE["seed"], "--corpus", "phrases", "--format", "json")[1])
    assert printed.items() <= answer.items()
    assert TableOut(**answer).measures == {"attested": 9, "possible": 12, "accepted": 0, "judged": 0}
    assert {text for text, cell in cells(client).items() if cell["kind"] == "generated"} == HOLES


def test_a_verdict_belongs_to_the_sentence(client):
    for _ in range(2):
        assert client.post("/api/verdicts", json=VERDICT | {"verdict": "rejected"}).json()["verdict"] == "rejected"
    [listed] = client.get("/api/verdicts", params={"corpus": "phrases", "language": "eng"}).json()["verdicts"]
    assert (listed["text"], listed["verdict"], listed["reviewer"]) == ("I hate music.", "rejected", "anonymous")
    assert cells(client, seed="I like tea.", view="symmetric")["I hate music."]["verdict"] == "rejected"


def test_a_batch_is_stored_whole_or_not_at_all(client):
    answer = client.post(
        "/api/verdicts/batch", json={"corpus": "phrases", "verdicts": [VERDICT, VERDICT | {"text": " "}]}
    )
    assert answer.status_code == 400
    assert client.get("/api/verdicts?corpus=phrases").json()["total"] == 0


def test_the_queue_is_most_confident_first_and_shrinks(client):
    client.post("/table/queue", params=TABLE)
    queued = client.get("/api/queue?corpus=phrases").json()["sentences"]
    assert {item["text"] for item in queued} == HOLES
    assert queued == sorted(queued, key=lambda item: -item["confidence"])
    client.post("/api/verdicts", json=VERDICT)
    totals = [
        client.get(f"/api/queue?corpus=phrases&show={show}").json()["total"]
        for show in ("undecided", "accepted", "all")
    ]
    assert totals == [2, 1, 3]


@pytest.mark.parametrize("path", ["/api/table", "/table"])
@pytest.mark.parametrize(
    ("changes", "status", "message"),
    [
        ({"seed": " "}, 400, "seed is empty"),
        ({"seed": "a" * 2001}, 400, "limit is 2,000"),
        ({"filter": "(dogs"}, 400, "missing )"),
        ({"corpus": "nope"}, 404, "The corpora are: phrases"),
        ({"language": "de"}, 404, "It has en, fr"),
        ({"view": "round"}, 422, "view"),
        ({"saved": 7}, 404, "no saved table"),
    ],
)
def test_bad_input_names_its_cause(client, path, changes, status, message):
    answer = client.get(path, params=TABLE | changes)
    assert (answer.status_code, message in answer.text) == (status, True)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "attacker.example"}, 400),
        ({"Origin": "https://attacker.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Content-Length": str(1 << 30)}, 413),
        ({"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}, 200),
    ],
)
def test_guards(client, headers, status):
    assert client.post("/api/verdicts", json=VERDICT, headers=headers).status_code == status
    assert client.get("/api/verdicts?corpus=phrases").json()["total"] == (status == 200)


def test_large_tables_are_paged_and_say_so(client, monkeypatch):
    monkeypatch.setattr(table_page, "PAGE", (3, 16))
    assert "Rows 4–6 of 7" in client.get("/table", params=TABLE | {"view": "sorted", "row_page": 2}).text
    whole = client.get("/api/table", params=TABLE).json()["rows"]
    monkeypatch.setattr(exporting, "MAX_CELLS", 8)
    pages = [client.get("/api/table", params=TABLE | {"page": page}).json() for page in (1, 2)]
    assert (pages[0]["pages"], pages[0]["rows"] + pages[1]["rows"][1:]) == (2, whole)


def test_an_empty_table_says_what_to_try(client):
    assert "The filter is the cause" in client.get("/table", params=TABLE | {"filter": "tea", "view": "compact"}).text
    assert "I like dogs." in client.get("/table", params=TABLE | {"seed": "I like frogs!", "view": "compact"}).text


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/queue",
        "/verdicts",
        "/saved",
        "/atlas",
        "/translate",
        "/corpora",
        "/corpus",
        "/api/docs",
        "/start/seeds",
        "/start/count",
    ],
)
def test_pages_load_nothing_from_elsewhere(client, path):
    answer = client.get(path, params={"corpus": "phrases"})
    assert (answer.status_code, "https://" in answer.text) == (200, False)


def test_markup_and_formulas_stay_text(client, workspace, file):
    lines = [f"=<b>{who}</b> & {what}%" for who in "xyz" for what in "123"][:-1]
    add_files(workspace, "odd", [file("odd.en.txt", "\n".join(lines))])
    table = {"corpus": "odd", "seed": lines[0]}
    client.post("/table/queue", params=table)
    client.post("/api/verdicts", json=VERDICT | {"corpus": "odd", "text": lines[1], "reviewer": "<b>x</b>"})
    for path in ("/table", "/table/cell", "/queue", "/verdicts", "/start/seeds"):
        page = client.get(path, params=table).text
        assert "&lt;" in page
        assert not any(f"<b>{who}" in page for who in "xyz")
    exports = {
        name: client.get("/table/export", params=table | {"format": name}) for name in ("tsv", "xlsx", "html", "latex")
    }
    assert exports["tsv"].text.startswith("'=<b>x</b> & 1%\t'=")
    assert "=&lt;b&gt;x&lt;/b&gt; &amp; 1%" in exports["html"].text
    assert r"=\textless{}b\textgreater{}x\textless{}/b\textgreater{} \& 1\%" in exports["latex"].text
    for workbook in (exports["xlsx"], client.get("/verdicts/export?corpus=odd&format=xlsx")):
        assert b"<f>" not in zipfile.ZipFile(io.BytesIO(workbook.content)).read("xl/worksheets/sheet1.xml")
        rows = (
            CalamineWorkbook.from_filelike(io.BytesIO(workbook.content))
            .get_sheet_by_index(0, load_merged_cells=False)
            .to_python()
        )
        assert any(lines[1] in row for row in rows)


def test_reviewed_sentences_are_exported_with_their_origin(client):
    origin = ["I like dogs.", "I hate dogs.", "I like music."]
    client.post("/api/verdicts", json=VERDICT | {"reviewer": "Ann", "origin": origin})
    client.post("/api/verdicts", json=VERDICT | {"text": "Wrong.", "verdict": "rejected"})
    exports = {
        name: client.get(f"/verdicts/export?corpus=phrases&format={name}").text for name in ("text", "tsv", "jsonl")
    }
    assert exports["text"] == "I hate music.\n"
    assert "I hate music.\ten\taccepted\t\tAnn\tI like dogs. : I hate dogs. :: I like music. : x" in exports["tsv"]
    assert json.loads(exports["jsonl"].splitlines()[0])["origin"] == origin


def test_the_solver_page_and_its_twin(client):
    assert "ijl" in client.get("/solve?a=abc&b=abd&c=ijk&method=edit&alphabet=latin").text
    assert "J would occur −1 times" in client.get("/solve?a=Japan&b=Spain&c=Iran").text
    checked = client.get("/api/solve?a=a&b=ab&c=c&d=cb").json()
    assert (checked["holds"], len({tuple(form) for form in checked["forms"]})) == (True, 8)
    assert "not in the alphabet" in client.get("/solve?a=A&method=edit&alphabet=latin").text


def test_the_substrings_page_and_its_twin(client):
    assert "<mark>&lt;b</mark>" in client.get("/substrings", params={"text": "<b\r\nc"}).text
    pages = [client.post("/api/substrings", json={"text": "abcd", "offset": n, "limit": 2}).json() for n in (0, 1)]
    assert pages[0]["analogies"][0] == {
        "terms": ["", "a", "b", "ab"],
        "places": [[0, 0, 0], [0, 0, 1], [0, 1, 2], [0, 0, 2]],
    }
    assert (pages[0]["analogies"][1], pages[0]["more"]) == (pages[1]["analogies"][0], True)


def test_a_seeds_analogies_and_nearest_sentences(client):
    found = client.get("/api/analogies", params=TABLE | {"filter": "^I .*(dogs|tea)"}).json()["analogies"]
    assert found == [["I like tea.", "I hate dogs.", "I hate tea."]]
    assert client.get("/api/nearest", params=TABLE | {"seed": "I like frogs."}).json()["sentences"][0] == "I like dogs."


def test_an_upload_joins_an_existing_corpus_only_when_that_is_named(client):
    files = {"files": ("phrases.de.txt", "Hallo.")}
    assert client.post("/imports", files=files).url.params["name"] == "phrases 2"
    assert client.post("/imports", files=files, data={"name": "phrases"}).url.params["name"] == "phrases"


def test_a_handout_has_blanks_and_a_key_with_nothing_that_was_rejected(client):
    client.post(
        "/api/verdicts", json={"corpus": "phrases", "language": "en", "text": "I hate music.", "verdict": "rejected"}
    )
    table = {"corpus": "phrases", "seed": "I like dogs."}
    rows = client.get("/api/table", params=table).json()["rows"]
    drill, key = client.get("/table/export", params=table | {"format": "handout"}).text.split("Key: ", 1)
    inner = {escape(cell["text"]) for row in rows[1:] for cell in row[1:] if cell["text"]}
    assert {text for text in inner if text not in key} == {"I hate music."}
    assert not any(text in drill for text in inner) and all(escape(row[0]["text"]) in drill for row in rows)
