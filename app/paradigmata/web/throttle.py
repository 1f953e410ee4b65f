"""Heavy requests take turns, so that light ones, such as verdicts, always find a thread and a core."""

import asyncio

from fastapi import Request
from fastapi.responses import Response
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paradigmata.parallel import CORES
from paradigmata.web.rendering import error_response

HEAVY = ("/table", "/translate", "/analogies", "/nearest", "/solve", "/substrings", "/meaning", "/start/", "/login")
AT_ONCE, WAITING, PATIENCE = CORES + 1, 32, 15  # the last in seconds
BUSY = "The server is busy with other people's tables. Try again in a few seconds."


class Throttle:
    def __init__(self, app: ASGIApp) -> None:
        self._app, self._turns, self._waiting = app, asyncio.Semaphore(AT_ONCE), 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].removeprefix("/api").startswith(HEAVY):
            return await self._app(scope, receive, send)
        # The body is read first, so that a slow sender holds no turn.
        messages = [await receive()]
        try:
            while messages[-1].get("more_body"):
                messages.append(await receive())
        except HTTPException as error:
            return await error_response(Request(scope), error.status_code, error.detail)(scope, receive, send)
        if not await self._take_turn():
            return await _busy(Request(scope))(scope, receive, send)

        async def replay() -> Message:
            return messages.pop(0) if messages else await receive()

        try:
            return await self._app(scope, replay, send)
        finally:
            self._turns.release()

    async def _take_turn(self) -> bool:
        if self._turns.locked() and self._waiting >= WAITING:
            return False
        self._waiting += 1
        try:
            async with asyncio.timeout(PATIENCE):
                return await self._turns.acquire()
        except TimeoutError:
            return False
        finally:
            self._waiting -= 1


def _busy(request: Request) -> Response:
    response = error_response(request, 503, BUSY)
    response.headers["Retry-After"] = "3"
    return response
