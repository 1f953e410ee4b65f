import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

from paradigmata.web import api_tables, throttle
from paradigmata.web.app import create_app
from paradigmata.workspace import access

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
    access.add_account(workspace, "Ann", PASSWORD, is_admin=False)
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
    assert {log_in(lab, "wrong").status_code for _ in range(access.ATTEMPTS)} == {log_in(lab).status_code} == {401}
    monkeypatch.setattr(access, "PAUSE", 0)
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
    opened = api_tables.open_table
    monkeypatch.setattr(api_tables, "open_table", lambda *given: (entered.set(), release.wait(), opened(*given))[2])
    with TestClient(create_app(workspace), base_url="http://localhost") as client, ThreadPoolExecutor(1) as pool:
        slow = pool.submit(client.get, "/api/table?corpus=phrases&seed=a")
        entered.wait()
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
    access.add_account(workspace, "Bo", PASSWORD, is_admin=True)
    log_in(lab, name="Bo")
    assert all("/imports" in (text := lab.get(page).text) or "/fetch" in text for page in pages)


def test_verdicts_that_waited_in_a_browser_go_to_no_other_account(lab):
    log_in(lab)
    batch = {"corpus": "phrases", "verdicts": [VERDICT]}
    assert lab.post("/lab/api/verdicts/batch", json=batch | {"account": "Bo"}).status_code == 401
    assert lab.get("/lab/api/verdicts?corpus=phrases").json()["total"] == 0
    assert lab.post("/lab/api/verdicts/batch", json=batch | {"account": "Ann"}).status_code == 200
