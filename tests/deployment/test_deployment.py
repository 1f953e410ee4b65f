"""Real servers, as they are deployed."""

import re
import socket
import subprocess
import time

import httpx2
import psutil
import pytest

from servers import Server, program

VERDICT = {"corpus": "travel", "language": "en", "text": "I like Burmese food.", "verdict": "accepted"}
PASSWORD = "correct horse"
NGINX = """
daemon off; pid {folder}/pid; error_log {folder}/log; events {{}}
http {{
    access_log off;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    server {{
        listen 127.0.0.1:{port};
        location /lab/ {{
            proxy_pass {upstream};
            proxy_set_header Host $http_host;
            proxy_set_header X-Forwarded-Proto $scheme;
            proxy_set_header X-Forwarded-For $remote_addr;
        }}
    }}
}}
"""


def wait_for(url):
    for _ in range(600):
        try:
            return httpx2.get(url, timeout=60).raise_for_status()
        except httpx2.TransportError:
            time.sleep(0.1)
    pytest.fail(f"{url} never answered.")


def one_client_for_each_worker(server):
    """A connection stays with the worker that took it, and the system says which that is."""
    clients = {}
    deadline = time.monotonic() + 60
    while len(clients) < 2 and time.monotonic() < deadline:
        client = server.client()
        _, port = client.get("/health").extensions["network_stream"].get_extra_info("client_addr")
        for worker in psutil.Process(server.process.pid).children():
            if any(each.raddr and each.raddr.port == port for each in worker.net_connections()):
                clients[worker.pid] = client
        for other in clients.values():  # so that the connection is not closed as idle
            other.get("/health")
    return list(clients.values())


def test_a_verdict_through_one_worker_shows_through_the_other():
    """On PostgreSQL too, when TEST_POSTGRES_URL is set."""

    def is_used(client):
        nearest = client.get("/start/seeds", params={"corpus": "travel", "seed": "I like Burm"})
        return "I like Burmese food." in nearest.text

    server = Server()
    server.start("--workers", "2")
    try:
        wait_for(f"{server.url}/health")
        one, other = one_client_for_each_worker(server)
        assert not is_used(one) and not is_used(other)
        one.post("/api/verdicts", json=VERDICT | {"reviewer": "Ann"})
        assert is_used(other)
        answer = other.post("/api/verdicts", json=VERDICT | {"reviewer": "Bo", "verdict": "rejected"}).json()
        assert answer["verdict"] == "disputed" and not is_used(one)
        started = [client.post("/api/atlas?corpus=conjugation").json()["id"] for client in (one, other)]
        assert started[0] == started[1]
    finally:
        server.stop()


@pytest.fixture
def lab(run, monkeypatch):
    run("account", "add", "Ann", "--admin", stdin=PASSWORD)
    monkeypatch.setenv("PARADIGMATA_LOGIN", "true")
    monkeypatch.setenv("PARADIGMATA_PATH_PREFIX", "/lab")
    server = Server()
    server.start()
    yield server
    server.stop()


@pytest.fixture(params=["", "/"], ids=["passing the prefix on", "stripping it"])
def nginx(request, lab, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (tmp_path / "nginx").mkdir()
    settings = tmp_path / "nginx.conf"
    settings.write_text(NGINX.format(folder=tmp_path / "nginx", port=port, upstream=lab.url + request.param))
    with subprocess.Popen(
        [program("nginx", "/usr/sbin/nginx"), "-c", settings, "-g", "master_process off;"]
    ) as process:
        wait_for(f"http://127.0.0.1:{port}/lab/health")
        yield f"http://127.0.0.1:{port}"
        process.terminate()


def test_a_reviewer_works_through_nginx_under_a_prefix(nginx, browser):
    with browser.new_context(base_url=nginx) as context:
        page, failed = context.new_page(), []
        page.on("response", lambda answer: answer.status >= 400 and failed.append(answer.url))
        page.goto("/lab/table?corpus=travel&seed=I+like+Japanese+food.")
        page.get_by_label("Name").fill("Ann")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Log in").click()
        page.locator("td.generated .score").first.click()
        page.locator("#panel").get_by_text("Its equation").wait_for()
        page.keyboard.press("a")
        page.locator("#save-state").get_by_text("Saved").wait_for()
        page.get_by_role("link", name="Queue").click()
        page.get_by_role("button", name="Generate").click()
        page.locator("#grid").wait_for(timeout=60_000)
        page.get_by_role("link", name="Verdicts").click()
        assert re.search(r"accepted\s+Ann", page.locator("main").inner_text())
        page.get_by_role("button", name="Log out").click()
        page.get_by_label("Password").wait_for()
        assert (page.url, failed) == (f"{nginx}/lab/login", [])
