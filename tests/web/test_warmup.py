import subprocess
import sys

# In a process of its own, where no other test has run a kernel.
SCRIPT = """
import gc
from numba.core.dispatcher import Dispatcher
from fastapi.testclient import TestClient
from paradigmata.web.app import create_app
from paradigmata.workspace.corpora.starter import open_workspace
from paradigmata.workspace.admin.warmup import warm_up

def versions():
    kernels = (thing for thing in gc.get_objects() if issubclass(type(thing), Dispatcher))
    return {(kernel.__name__, str(signature)) for kernel in kernels for signature in kernel.signatures}

client = TestClient(create_app(open_workspace()), base_url="http://localhost")
warm_up()
before = versions()
client.post("/api/verdicts", json={"corpus": "travel", "language": "en", "text": "Hm.", "verdict": "accepted"})
for seed in ("I like Japanese food.", "Hello.", "zzz", "I like Burmese food."):
    for view in ("grown", "compact", "symmetric"):
        for more in ({}, {"unit": "word"}, {"filter": "qqq"}):
            for path in ("/table", "/table/cell", "/start/seeds"):
                client.get(path, params={"corpus": "travel", "seed": seed, "view": view} | more).raise_for_status()
for text in ("I prefer Mexican food.", "Where is Zanzibar?", "zzz", "We lost it. " * 30, "Where is my coffee, please?"):
    client.get("/api/translate", params={"corpus": "travel", "text": text}).raise_for_status()
    pair = {"corpus": "travel", "language": "fr", "text": "Hm.", "source_language": "en", "source_text": text}
    client.post("/api/verdicts", json=pair | {"verdict": "accepted"}).raise_for_status()
print(versions() - before)
"""


def test_no_request_compiles_a_kernel():
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], text=True) == "set()\n"


def test_a_second_start_compiles_nothing():
    command = [sys.executable, "-c", "from paradigmata.workspace.admin.warmup import warm_up; warm_up()"]
    subprocess.run(command, check=True)
    assert subprocess.run(command, check=True, capture_output=True).stderr == b""
