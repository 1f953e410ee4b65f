"""Requests that can take long wait for a turn here, holding no thread, so that the others are always answered."""

import asyncio

from fastapi import Request
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paradigmata.parallel import CORES
from paradigmata.web.rendering import error_response

# What needs a core, and what needs the database's lock, which an import can hold for minutes. Each is a path's start.
HEAVY = (
    "/table",
    "/translate",
    "/analogies",
    "/nearest",
    "/solve",
    "/substrings",
    "/meaning",
    "/lexicon",
    "/inflect",
    "/paradigm",
    "/questions",
    "/start/",
    "/libretranslate/",
)
WRITES = ("/verdicts", "/table/save", "/table/queue", "/queue/clear", "/lexicon/", "/saved/", "/corpus/", "/logout")
AT_ONCE, WAITING, PATIENCE = CORES + 1, 32, 15  # of the heavy ones; the last is in seconds


class Lane:
    def __init__(self, at_once: int, most_waiting: int, busy: str) -> None:
        self.turns = asyncio.Semaphore(at_once)
        self.busy = busy
        self._most_waiting = most_waiting
        self._waiting = 0

    async def take_turn(self) -> bool:
        if self.turns.locked() and self._waiting >= self._most_waiting:
            return False
        self._waiting += 1
        try:
            async with asyncio.timeout(PATIENCE):
                return await self.turns.acquire()
        except TimeoutError:
            return False
        finally:
            self._waiting -= 1


class Throttle:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._heavy = Lane(AT_ONCE, WAITING, "The server is busy with other people's tables.")
        self._writes = Lane(8, 1000, "The database is busy with a long write, such as an import.")
        self._logins = Lane(2, 32, "The server is busy with other logins.")

    def _lane_for(self, scope: Scope) -> Lane | None:
        if scope["type"] != "http":
            return None
        path = scope["path"].removeprefix("/api")
        if scope["method"] == "POST" and path == "/login":
            return self._logins
        if scope["method"] == "POST" and path.startswith(WRITES):
            return self._writes
        return self._heavy if path.startswith(HEAVY) else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        lane = self._lane_for(scope)
        if not lane:
            return await self._app(scope, receive, send)
        # The body is read first, so that a slow sender holds no turn.
        try:
            messages = [await receive()]
            while messages[-1].get("more_body"):
                messages.append(await receive())
        except HTTPException as error:
            return await error_response(Request(scope), error.status_code, error.detail)(scope, receive, send)
        if not await lane.take_turn():
            refusal = error_response(Request(scope), 503, f"{lane.busy} Try again in a few seconds.")
            refusal.headers["Retry-After"] = "3"
            return await refusal(scope, receive, send)

        async def replay() -> Message:
            return messages.pop(0) if messages else await receive()

        try:
            return await self._app(scope, replay, send)
        finally:
            lane.turns.release()
