"""Real processes for the tests."""

import os
import re
import shutil
import subprocess
import sys
import time

import httpx2
import pytest


class Server:
    """The real `paradigmata serve`, on a free port that it keeps across restarts."""

    port = 0

    def start(self, *options):
        command = [sys.executable, "-m", "paradigmata", "serve", "--port", str(self.port), *options]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        said = ""
        for line in self.process.stderr:
            said += line
            if found := re.search(r"http://[\d.]+:(\d+)", line):
                self.url, self.port = found[0], int(found[1])
                return
        pytest.fail(said)

    def client(self):
        return httpx2.Client(base_url=self.url, timeout=60)

    def stop(self):
        self.process.terminate()
        assert "Traceback" not in self.process.communicate()[1]


def missing(what):
    """In CI nothing may be skipped."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs {what}.")


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or missing(f"{names[0]} on the PATH")


def finished(client, response):
    """Wait for the job that a response leads to, and give its address."""
    job = response.history[0].headers["location"].partition("?")[0]
    while (state := client.get(f"/api{job}").json())["status"] == "running":
        time.sleep(0.05)
    assert state["status"] == "done", state
    return job
