"""How soon the order of the queue follows a verdict, beside the time that the same request takes with no verdict.

python benchmarks/queue_order.py DATA [SIZE OF THE QUEUE]
"""

import os
import random
import sys
import tempfile
from pathlib import Path

from fastapi.testclient import TestClient

from common import seconds, spread
from paradigmata.formats.sheets import Source
from paradigmata.progress import silent
from paradigmata.web.app import create_app
from paradigmata.workspace.corpora.importing import add_files
from paradigmata.workspace.tables import generating
from paradigmata.workspace.workspace import Workspace

with tempfile.TemporaryDirectory() as home:
    os.environ |= {"PARADIGMATA_HOME": home, "PARADIGMATA_LOGIN": "false"}
    workspace, path = Workspace(), Path(sys.argv[1]) / "corpora" / "tatoeba.en-fr.tsv.gz"
    add_files(workspace, "tatoeba", [Source(path.name, path)])
    scope, client = workspace.scope("tatoeba", "en"), TestClient(create_app(workspace), base_url="http://localhost")
    cells = generating.generate(workspace, scope, int([*sys.argv, 10_000][2]), silent, for_queue=True)
    generating.enqueue_generated(workspace, scope, cells)
    print(f"{len(cells):,} queued; the first page takes {seconds(client.get, '/queue?corpus=tatoeba'):.1f} s")
    print("with no verdict:", spread([seconds(client.get, "/queue?corpus=tatoeba") for _ in range(10)]))

    def judge(some):
        verdicts = [
            {"language": "en", "text": cell.text, "verdict": random.choice(["accepted", "rejected"])} for cell in some
        ]
        client.post("/api/verdicts/batch", json={"corpus": "tatoeba", "verdicts": verdicts}).raise_for_status()
        client.get("/queue?corpus=tatoeba").raise_for_status()

    judge(random.sample(cells, 2000))
    print("one more verdict after 2,000:", spread([seconds(judge, [cell]) for cell in random.sample(cells, 10)]))
