import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from paradigmata.web.app import create_app
from paradigmata.web.middleware import throttle
from paradigmata.workspace.admin import accounts
from paradigmata.workspace.tables import exporting
from paradigmata.workspace.tables.saving import save_table
from paradigmata.workspace.workspace import ANONYMOUS

PASSWORD = "correct horse"
VERDICT = {
    "corpus": "phrases",
    "language": "en",
    "text": "I hate music.",
    "verdict": "accepted",
    "reviewer": "Someone else",
}


@pytest.fixture
def lab(workspace):
    """A server that asks for a login, behind a proxy that puts it under /lab."""
    workspace.settings.login, workspace.settings.path_prefix = True, "/lab"
    accounts.add_account(workspace, "Ann", PASSWORD, is_admin=False)
    return TestClient(create_app(workspace), base_url="https://lab.example")


def log_in(client, password=PASSWORD, **more):
    return client.post("/lab/login", data={"name": "Ann", "password": password} | more)


def test_every_path_needs_a_login(lab):
    paths = [
        *lab.app.openapi()["paths"],
        "/",
        "/table",
        "/corpus/export",
        "/openapi.json",
        "/api/docs",
        "/static",
        "/imports",
    ]
    for path in paths:
        for method in ("GET", "POST"):
            answer = lab.request(method, f"/lab{path}", follow_redirects=False)
            assert answer.status_code == 401 or answer.headers["location"].startswith("/lab/login"), path
    assert lab.get("/health").status_code == lab.get("/lab/static/1/base.css").status_code == 200


def test_the_account_is_the_reviewer_until_it_logs_out(lab):
    page = log_in(lab, then="/table?corpus=phrases&seed=I+like+dogs.")
    assert {"HttpOnly", "Secure", "Path=/lab/"} <= set(page.history[0].headers["set-cookie"].split("; "))
    assert page.text.count('href="/') == page.text.count('href="/lab/') > 20
    lab.post("/lab/api/verdicts", json=VERDICT)
    assert lab.get("/lab/api/verdicts?corpus=phrases").json()["verdicts"][0]["reviewer"] == "Ann"
    session = dict(lab.cookies)
    lab.post("/lab/logout")
    lab.cookies = session
    assert lab.get("/lab/api/corpora").status_code == 401


@pytest.mark.parametrize("then", ["//elsewhere.example", "/\\elsewhere.example", "https://elsewhere.example"])
def test_a_login_leads_only_to_this_site(lab, then):
    assert log_in(lab, then=then).history[0].headers["location"] == "/lab/"


def test_attempts_are_limited(lab, monkeypatch):
    assert {log_in(lab, "wrong").status_code for _ in range(accounts.ATTEMPTS)} == {log_in(lab).status_code} == {401}
    monkeypatch.setattr(accounts, "PAUSE", 0)
    assert log_in(lab).status_code == 200


def test_tokens_and_administrators(lab, run):
    run("account", "add", "Bo", "--admin", stdin=PASSWORD)
    ann, bo = ({"Authorization": f"Bearer {run('account', 'token', name)[1].strip()}"} for name in ("Ann", "Bo"))
    for path in ("/corpus/delete", "/corpus/rename", "/corpora/fetch", "/imports"):
        assert lab.post(f"/lab{path}?corpus=phrases", headers=ann).status_code == 403
    assert lab.post("/lab/corpus/delete?corpus=phrases", headers=bo).status_code == 200
    run("account", "password", "Bo", stdin="another long one")
    assert lab.get("/lab/api/corpora", headers=bo).status_code == 401


def test_no_server_opens_to_others_without_a_login(run, client):
    assert "account add" in run("serve", "--host", "0.0.0.0", "--port", "0")[2]
    assert client.get("/", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 400


def test_past_the_bound_heavy_requests_are_busy_and_light_ones_answer(workspace, monkeypatch):
    entered, release = threading.Event(), threading.Event()
    monkeypatch.setattr(throttle, "AT_ONCE", 1)
    monkeypatch.setattr(throttle, "WAITING", 0)
    opened = exporting.open_table
    monkeypatch.setattr(exporting, "open_table", lambda *given: (entered.set(), release.wait(), opened(*given))[2])
    with TestClient(create_app(workspace), base_url="http://localhost") as client, ThreadPoolExecutor(1) as pool:
        slow = pool.submit(client.get, "/api/table?corpus=phrases&seed=a")
        assert entered.wait(60)
        statuses = (
            client.get("/api/table?corpus=phrases&seed=b").status_code,
            client.post("/api/verdicts", json=VERDICT).status_code,
        )
        release.set()
        assert (*statuses, slow.result().status_code) == (503, 200, 200)


def test_a_reviewer_is_not_offered_what_only_an_administrator_may_do(lab, workspace):
    pages = ("/lab/", "/lab/corpora", "/lab/corpus?corpus=phrases")
    log_in(lab)
    assert not any(action in lab.get(page).text for page in pages for action in ("/imports", "/fetch", "/delete"))
    accounts.add_account(workspace, "Bo", PASSWORD, is_admin=True)
    log_in(lab, name="Bo")
    assert all("/imports" in (text := lab.get(page).text) or "/fetch" in text for page in pages)


def test_verdicts_that_waited_in_a_browser_go_to_no_other_account(lab):
    log_in(lab)
    batch = {"corpus": "phrases", "verdicts": [VERDICT]}
    assert lab.post("/lab/api/verdicts/batch", json=batch | {"account": "Bo"}).status_code == 401
    assert lab.get("/lab/api/verdicts?corpus=phrases").json()["total"] == 0
    assert lab.post("/lab/api/verdicts/batch", json=batch | {"account": "Ann"}).status_code == 200


def test_a_session_ends_after_thirty_days_and_can_still_log_out(lab, monkeypatch):
    log_in(lab)
    start = time.time()
    for days, status in ((29, 200), (31, 401)):
        clock = SimpleNamespace(time=lambda days=days: start + days * 24 * 3600)
        monkeypatch.setattr("paradigmata.store.accounts.time", clock)
        assert lab.get("/lab/api/corpora").status_code == status
    page = lab.post("/lab/logout")
    assert (page.status_code, page.url.path, dict(lab.cookies)) == (200, "/lab/login", {})


@pytest.fixture
def team(lab, workspace):
    """Requests by Ann and Cy, who are reviewers, and by Bo, an administrator."""
    accounts.add_account(workspace, "Bo", PASSWORD, is_admin=True)
    accounts.add_account(workspace, "Cy", PASSWORD, is_admin=False)
    tokens = {name: accounts.new_token(workspace, name) for name in ("Ann", "Bo", "Cy")}

    def request(name, method, path, **options):
        return lab.request(method, f"/lab{path}", headers={"Authorization": f"Bearer {tokens[name]}"}, **options)

    return request


def test_only_its_owner_or_an_administrator_replaces_or_deletes_a_table(team, workspace):
    request = exporting.TableRequest(corpus="phrases", seed="I like dogs.")
    save_table(workspace, exporting.open_table(workspace, request), "From before the login", ANONYMOUS)
    team("Ann", "POST", "/table/save?corpus=phrases&seed=I+like+dogs.", data={"name": "Drill"})
    assert team("Ann", "GET", "/saved").text.count("Delete</button>") == 1

    def delete(user, number, name):
        return team(user, "POST", f"/saved/{number}/delete", data={"name": name}).status_code

    assert delete("Ann", 1, "From before the login") == delete("Cy", 2, "Drill") == 403
    assert delete("Ann", 2, "What had this number before a restore") == 404
    replacing = {
        name: team(name, "POST", "/table/save?saved=2&transposed=1", data={"name": "Drill", "replacing": 2})
        for name in ("Ann", "Bo", "Cy")
    }
    assert [answer.status_code for answer in replacing.values()] == [200, 200, 403]
    team("Cy", "POST", "/table/save?saved=2", data={"name": "My copy"})
    assert [table["owner"] for table in team("Cy", "GET", "/api/saved").json()["tables"]] == ["Cy", "Ann", None]
    assert delete("Bo", 1, "From before the login") == delete("Ann", 2, "Drill") == delete("Bo", 3, "My copy") == 200
    assert team("Cy", "GET", "/api/saved").json()["tables"] == []


def test_only_an_administrator_empties_the_queue(team):
    team("Ann", "POST", "/table/queue?corpus=phrases&seed=I+like+dogs.")
    assert "Empty the queue" not in team("Ann", "GET", "/queue").text
    for name, status, left in (("Ann", 403, 3), ("Bo", 200, 0)):
        assert team(name, "POST", "/queue/clear", data={"corpus": "phrases"}).status_code == status
        assert team(name, "GET", "/api/queue?corpus=phrases").json()["total"] == left


def test_an_administrator_settles_a_dispute_with_an_account_that_is_gone(team, workspace):
    team("Ann", "POST", "/api/verdicts", json=VERDICT)
    team("Cy", "POST", "/api/verdicts", json=VERDICT | {"verdict": "rejected"})
    accounts.remove_account(workspace, "Cy")
    assert "Settle as" not in team("Ann", "GET", "/verdicts").text
    assert team("Ann", "POST", "/api/verdicts", json=VERDICT | {"settles": True}).status_code == 403
    shown = f"identity={workspace.corpus('phrases').identity}"
    assert team("Bo", "POST", "/verdicts/settle?identity=before-a-restore", data={"on": 2}).status_code == 404
    assert team("Ann", "POST", f"/verdicts/settle?{shown}", data={"on": 1}).status_code == 403
    assert "settled: accepted" in team("Bo", "POST", f"/verdicts/settle?{shown}", data={"on": 2}).text
    assert team("Ann", "POST", f"/verdicts/withdraw?{shown}", data={"verdict": 3}).status_code == 403
    assert team("Ann", "GET", "/verdicts/export?corpus=phrases&format=text").text == "I hate music.\n"


def test_no_one_undoes_anothers_batch(team):
    team("Ann", "POST", "/api/verdicts/batch", json={"corpus": "phrases", "verdicts": [VERDICT], "id": "one"})
    for name, left in (("Cy", 1), ("Ann", 0)):
        team(name, "POST", "/api/verdicts/batch", json={"corpus": "phrases", "verdicts": [], "undo": "one"})
        assert team(name, "GET", "/api/verdicts?corpus=phrases").json()["total"] == left
