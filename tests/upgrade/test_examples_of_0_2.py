"""The commands and requests that the manual and the help of release 0.2.0 gave as examples still run.

Its Python examples are still those of the manual, where `test_docs` runs them. `serve`, `fetch` and `meaning`
have tests of their own.
"""

import shlex

from fastapi.testclient import TestClient

from paradigmata.web.app import create_app
from paradigmata.workspace.corpora.starter import open_workspace
from samples import ENGLISH, PHRASES

PASSWORD = "correct horse"
# Each with its stdin, and a part of what it prints.
COMMANDS = [
    ('table "I like Japanese food." --corpus travel', "", "I like Italian food."),
    ('table "I like dogs."', "\n".join(ENGLISH), "*I hate music."),
    ('translate "I prefer Mexican food." --corpus travel --from en --to ja', "", "メキシコ料理"),
    ("generate --corpus travel --limit 20", "", "."),
    ("analogies --corpus conjugation --count", "", "\n"),
    ("clusters --corpus travel --min-size 10", "", " :: "),
    ('solve "I like dogs." "Do you like dogs?" "I like music."', "", "Do you like music?"),
    ("substrings phrases.txt --unit word --min-length 2", "", "\t"),
    ("corpus add phrases phrases.tsv --languages en,fr", "", "17 added"),
    ("corpus export travel --format tmx", "", "<tmx"),
    ("corpus add mine memory.tmx", "", "1 added"),
    ("corpus list", "", "mine"),
    ("corpus verdicts travel --format jsonl", "", ""),
    ("corpus rename travel phrasebook", "", "Renamed"),
    ("corpus remove conjugation", "", "Removed"),
    ("account add Ann --admin", PASSWORD, "Added"),
    ("account list", "", "Ann\tadministrator"),
    ("account password Ann", PASSWORD, ""),
    ("account token Ann", "", "\n"),
    ("account remove Ann", "", ""),
    ("backup monday.backup", "", "Backed up"),
    ("restore monday.backup --yes", "", "Restored"),
]


def test_the_commands(run, file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file("phrases.tsv", PHRASES)
    file("phrases.txt", "\n".join(ENGLISH[:7]))
    file("memory.tmx", '<tmx><tu><tuv lang="en"><seg>Go.</seg></tuv><tuv lang="fr"><seg>Va.</seg></tuv></tu></tmx>')
    for line, stdin, printed in COMMANDS:
        status, out, err = run(*shlex.split(line), stdin=stdin)
        assert status == 0 and printed in out + err, line


def test_the_requests():
    client = TestClient(create_app(open_workspace()), base_url="http://localhost:8000")
    table = client.get("/api/table", params={"corpus": "travel", "seed": "I like Japanese food."}).json()
    assert table["rows"][0][0]["kind"] == "seed"
    verdict = {"corpus": "travel", "language": "en", "text": "I prefer Mexican food.", "verdict": "accepted"}
    assert client.post("/api/verdicts", json=verdict).json()["verdict"] == "accepted"
