"""Twenty reviewers on two workers, who sometimes hang up; then kill -9. Is every acknowledged verdict there, once?

python benchmarks/load.py DATA [SECONDS] [COMMAND THAT RESTARTS THE DATABASE]

It uses a new data folder, and PARADIGMATA_DATABASE_URL if that names an empty database. It runs on Linux.
"""

import os
import random
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
import psutil

from common import process, sentences_of, spread

REVIEWERS, THINKING = 20, 1.0  # seconds between one reviewer's requests, on average
KINDS = ["table", "translate", "verdicts", "verdicts"] * 10 + ["hanging up"]


@contextmanager
def server():
    command = [sys.executable, "-m", "paradigmata", "serve", "--port", str(port), "--workers", "2"]
    with subprocess.Popen(command, start_new_session=True) as running:
        try:
            while get("/health") != 200:
                time.sleep(0.2)
            yield running.pid
        finally:
            os.killpg(running.pid, signal.SIGKILL)


def get(path):
    with suppress(httpx2.TransportError):
        return httpx2.get(address + path, timeout=60).status_code


def memory(group):
    """In MB. Pages that several processes map count once."""
    leader = psutil.Process(group)
    return sum(each.memory_full_info().pss for each in (leader, *leader.children())) >> 20


def unseen(count):
    return [f"Now {sentence}" for sentence in random.sample(sentences, count)]


def review(name, until, kinds, thinking):
    with httpx2.Client(base_url=f"{address}/api", params={"corpus": "tatoeba"}, timeout=60) as client:
        while time.monotonic() < until:
            kind, sentence, start = random.choice(kinds), random.choice(sentences), time.perf_counter()
            text = f"{sentence} {time.time_ns()}" if kind == "verdicts" else f"Now {sentence}"
            verdict = {
                "corpus": "tatoeba",
                "language": "en",
                "text": text,
                "verdict": random.choice(["accepted", "rejected"]),
            }
            try:
                if kind == "verdicts":
                    status = client.post("/verdicts", json=verdict | {"reviewer": name}).status_code
                elif kind == "hanging up":
                    batch = {"corpus": "tatoeba", "source": "en", "target": "fr", "texts": unseen(1000)}
                    with suppress(httpx2.TimeoutException):
                        statuses.update([client.post("/translate", json=batch, timeout=0.3).status_code])
                    statuses.update(["hung up"])
                    continue
                else:
                    status = client.get(f"/{kind}", params={"seed": sentence, "text": text}).status_code
            except httpx2.TransportError:
                return statuses.update(["cut off"])
            statuses.update([status])
            times[kind].append(time.perf_counter() - start)
            if kind == "verdicts" and status == 200:
                acknowledged.append((name, text))
            time.sleep(random.uniform(0, 2 * thinking))
    return None


def crowd(pool, seconds, kinds, thinking):
    statuses.clear()
    return [pool.submit(review, f"reviewer {n}", time.monotonic() + seconds, kinds, thinking) for n in range(REVIEWERS)]


def audit(label):
    listed = httpx2.get(f"{address}/api/verdicts?corpus=tatoeba&limit=1000000", timeout=60).json()["verdicts"]
    stored = Counter((verdict["reviewer"], verdict["text"]) for verdict in listed)
    wrong = sum(stored[each] != 1 for each in acknowledged)
    print(f"{label}: answers {dict(statuses)}; {wrong} of {len(acknowledged):,} verdicts lost or doubled", flush=True)


data, duration = Path(sys.argv[1]), float(sys.argv[2]) if sys.argv[2:] else 120
sentences, statuses, times, acknowledged = sentences_of(data, "en"), Counter(), defaultdict(list), []
with socket.create_server(("127.0.0.1", 0)) as probe:
    port = probe.getsockname()[1]
address = f"http://127.0.0.1:{port}"
with tempfile.TemporaryDirectory() as home, ThreadPoolExecutor(REVIEWERS) as pool:
    os.environ["PARADIGMATA_HOME"] = home
    process(["-m", "paradigmata", "corpus", "add", "tatoeba", data / "corpora" / "tatoeba.en-fr.tsv.gz"])
    process(["-m", "paradigmata", "translate", "Go.", "--corpus", "tatoeba", "--from", "en", "--to", "fr"])
    with server() as group:
        working, sizes = crowd(pool, duration, KINDS, THINKING), []
        for _ in range(4):
            time.sleep(duration / 4)
            sizes.append(memory(group))
        [each.result() for each in working]
        audit("under load")
        print(*(f"  {kind}: {spread(each)}\n" for kind, each in times.items()), f" memory by quarters: {sizes} MB")
        working = crowd(pool, 30, ["verdicts"], 0)
        time.sleep(2)
    [each.result() for each in working]
    with server():
        audit("after kill -9")
        if sys.argv[3:]:
            working = crowd(pool, 8, ["verdicts"], 0.05)
            time.sleep(2)
            subprocess.run(sys.argv[3], shell=True, check=True, stdout=subprocess.DEVNULL)
            [each.result() for each in working]
            audit("across a restart of the database")
