"""What every request passes first: the Host check, the refusal of cross-site writes, and a limit on size."""

import ipaddress
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paradigmata.runtime.settings import Settings
from paradigmata.web.rendering import path_prefix

MAX_BODY = 16 << 20
MAX_UPLOAD = 512 << 20

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guards:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        prefix = self._settings.path_prefix
        path_prefix.set(prefix)
        if f"{scope['path']}/".startswith(f"{prefix}/"):  # a proxy may pass the prefix on, or strip it
            scope = {**scope, "path": scope["path"].removeprefix(prefix) or "/"}
        if scope["path"].startswith("/api/"):  # a parameter that is left blank takes its default
            given = (part for part in scope["query_string"].split(b"&") if part.partition(b"=")[2])
            scope = {**scope, "query_string": b"&".join(given)}
        limit = MAX_UPLOAD if scope["path"] == "/imports" else MAX_BODY
        too_large = HTTPException(
            413, f"The request is over the limit of {limit >> 20} MB. Use the command line, or send it in parts."
        )
        refusal = _refusal(scope["method"], headers, self._settings.login)
        if not refusal and int(headers.get("content-length", 0)) > limit:
            refusal = too_large
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise too_large
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                outgoing = MutableHeaders(scope=message)
                outgoing.update(_HEADERS)
                # Only static files have a tag. Back must show today's verdicts, not a stored page.
                outgoing["Cache-Control"] = "max-age=31536000, immutable" if "etag" in outgoing else "no-store"
            await send(message)

        app = JSONResponse({"detail": refusal.detail}, refusal.status_code) if refusal else self._app
        return await app(scope, receive_within_limit, send_with_headers)


def _refusal(method: str, headers: Headers, has_login: bool) -> HTTPException | None:
    host = headers.get("host", "")
    if not has_login and (not _is_loopback(host) or "x-forwarded-for" in headers or "forwarded" in headers):
        return HTTPException(
            400, "With no login, the Host must be localhost or 127.0.0.1, and no proxy may stand between."
        )
    # Browsers send at least one of these with every write; scripts send neither.
    site = headers.get("sec-fetch-site")
    _, _, origin = headers.get("origin", f"://{host}").partition("://")
    is_own = site in ("same-origin", "none") if site else origin in (host, headers.get("x-forwarded-host"))
    if method not in ("GET", "HEAD", "OPTIONS") and not is_own:
        return HTTPException(403, "Another site may not make changes here.")
    return None


def _is_loopback(host: str) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname
        return name == "localhost" or ipaddress.ip_address(name or "").is_loopback
    except ValueError:
        return False
