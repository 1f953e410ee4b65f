import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import sync_playwright


class Server:
    """The real `paradigmata serve`, on a free port that it keeps across restarts."""

    port = 0

    def start(self):
        command = [sys.executable, "-m", "paradigmata", "serve", "--port", str(self.port)]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        said = ""
        for line in self.process.stderr:
            said += line
            if found := re.search(r"http://[\d.]+:(\d+)", line):
                self.url, self.port = found[0], int(found[1])
                return
        pytest.fail(said)

    def stop(self):
        self.process.terminate()
        assert "Traceback" not in self.process.communicate()[1]


@pytest.fixture
def server():
    running = Server()
    running.start()
    yield running
    running.stop()


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need Chromium on the PATH.")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture
def page(browser, server):
    with browser.new_context(base_url=server.url, viewport={"width": 1400, "height": 900}) as context:
        opened, errors = context.new_page(), []
        opened.on("pageerror", lambda error: errors.append(error))
        opened.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        yield opened
        assert not errors
