"""No one can keep the server from the others."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from paradigmata.errors import BusyError
from paradigmata.parallel import parallel_map
from paradigmata.runtime.jobs import AT_ONCE, WAITING
from paradigmata.runtime.requester import requester
from paradigmata.web.middleware.throttle import Lane, Throttle


def finish(coroutine):
    """In a thread of its own, since Playwright keeps a loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


def test_work_stops_when_its_client_has_gone():
    done, started = [], threading.Event()

    def step(number):
        started.set()
        time.sleep(0.01)
        done.append(number)

    async def app(scope, receive, send):
        await asyncio.to_thread(parallel_map, step, range(500))

    async def ask():
        messages, sent = [{"type": "http.request"}], []

        async def receive():
            if not messages:
                await asyncio.to_thread(started.wait)
            return messages.pop() if messages else {"type": "http.disconnect"}

        async def send(message):
            sent.append(message)

        await Throttle(app)({"type": "http", "method": "POST", "path": "/api/translate", "headers": []}, receive, send)
        return sent[0]["status"]

    assert finish(ask()) == 499
    assert 0 < len(done) < 400


def test_one_user_leaves_a_turn_for_the_others():
    async def order_of_turns():
        lane, order, release = Lane(3, 10, ""), [], asyncio.Event()

        async def ask(user):
            async with lane.turn(user):
                order.append(user)
                if user == "bo":
                    release.set()
                await release.wait()

        await asyncio.gather(*map(ask, ["ann"] * 5 + ["bo"]))
        return order

    assert finish(order_of_turns())[:3] == ["ann", "ann", "bo"]


def test_one_user_leaves_room_for_jobs_and_those_are_cancelled_through_the_api(workspace, client):
    def endless(progress):
        while True:
            progress("Working")
            time.sleep(0.01)

    def start(key, work=endless):
        return workspace.jobs.start("Work", work, key=key, about="", wait=0 if work is endless else 5)

    with requester.set("ann"):
        jobs = [start(number) for number in range(AT_ONCE + WAITING // 2)]
        with pytest.raises(BusyError, match="You have"):
            start("one more")
    with requester.set("bo"):
        assert start("quick", lambda progress: {}).status == "done"
    assert {client.post(f"/api/jobs/{job.id}/cancel").json()["status"] for job in jobs} == {"cancelled"}
