"""Requests that can take long wait for a turn here, holding no thread, so that the others are always answered."""

import asyncio
import threading
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from fastapi import Request, Response
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paradigmata.parallel import CORES, AbandonedError, abandoned, stop_if_abandoned
from paradigmata.runtime.requester import requester
from paradigmata.web.dependencies import user_of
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
CLIENT_HAS_GONE = 499  # as nginx logs it


class Lane:
    """One user may hold all of its turns but one."""

    def __init__(self, at_once: int, most_waiting: int, busy: str) -> None:
        self.busy = busy
        self._turns = asyncio.Semaphore(at_once)
        self._share = max(1, at_once - 1)
        self._own_turns: dict[str, asyncio.Semaphore] = {}
        self._most_of_one = self._share + most_waiting
        self._most = at_once + 3 * most_waiting
        self._present = Counter[str]()  # the requests of each user that wait or run

    @asynccontextmanager
    async def turn(self, user: str) -> AsyncIterator[bool]:
        """Says whether there was one to be had."""
        if self._present[user] >= self._most_of_one or self._present.total() >= self._most:
            yield False
            return
        self._present[user] += 1
        try:
            async with AsyncExitStack() as held:
                has_turn = False
                with suppress(TimeoutError):
                    async with asyncio.timeout(PATIENCE):
                        await held.enter_async_context(self._own_turns.setdefault(user, asyncio.Semaphore(self._share)))
                        await held.enter_async_context(self._turns)
                        has_turn = True
                yield has_turn
        finally:
            self._present[user] -= 1
            if not self._present[user]:
                del self._present[user], self._own_turns[user]


class Throttle:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._heavy = Lane(AT_ONCE, WAITING, "The server is busy with other people's tables.")
        self._writes = Lane(8, 1000, "The database is busy with a long write, such as an import.")
        self._logins = Lane(3, 32, "The server is busy with other logins.")

    def _lane_for(self, scope: Scope) -> Lane | None:
        path = scope["path"].removeprefix("/api")
        if scope["method"] == "POST" and path == "/login":
            return self._logins
        if scope["method"] == "POST" and path.startswith(WRITES):
            return self._writes
        return self._heavy if path.startswith(HEAVY) else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        with requester.set(_requester_of(Request(scope))):
            lane = self._lane_for(scope)
            await (self._in_turn(lane, scope, receive, send) if lane else self._app(scope, receive, send))

    async def _in_turn(self, lane: Lane, scope: Scope, receive: Receive, send: Send) -> None:
        # The body is read first, so that a slow sender holds no turn.
        try:
            messages = [await receive()]
            while messages[-1].get("more_body"):
                messages.append(await receive())
        except HTTPException as error:
            await error_response(Request(scope), error.status_code, error.detail)(scope, receive, send)
            return

        # All that can come after the body is the news that the client has gone. A write is still made then.
        gone, leaving = threading.Event(), asyncio.ensure_future(receive())
        if lane is self._heavy:
            leaving.add_done_callback(lambda _: gone.set())

        async def replay() -> Message:
            return messages.pop(0) if messages else await asyncio.shield(leaving)

        try:
            async with lane.turn(requester.get()) as has_turn:
                if not has_turn:
                    refusal = error_response(Request(scope), 503, f"{lane.busy} Try again in a few seconds.")
                    refusal.headers["Retry-After"] = "3"
                    await refusal(scope, replay, send)
                    return
                with abandoned.set(gone):
                    stop_if_abandoned()
                    await self._app(scope, replay, send)
        except* AbandonedError:
            await Response(status_code=CLIENT_HAS_GONE)(scope, replay, send)
        finally:
            leaving.cancel()


def _requester_of(request: Request) -> str:
    """An account or, with no login, an address and the name that was typed there."""
    user = user_of(request)
    return user.name if user.has_account or not request.client else f"{request.client.host} {user.name}"
