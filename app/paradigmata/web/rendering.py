"""Templates, links and downloads."""

import re
from collections.abc import Iterator
from contextvars import ContextVar
from functools import cache
from itertools import chain
from typing import Any
from urllib.parse import quote, urlencode

import jinja2
import orjson
from fastapi import Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse, StreamingResponse

from paradigmata.formats.languages import language_name
from paradigmata.formats.registry import FORMATS
from paradigmata.formats.writers.text import one_line
from paradigmata.paradigm.titles import is_right_to_left, with_arrow_onward
from paradigmata.resources import checksum, resource
from paradigmata.store.items import cell_name
from paradigmata.web.dependencies import typed_reviewer, user_of
from paradigmata.web.highlighting import highlighted, with_affixes_marked, with_unknown_marked

path_prefix = ContextVar("path_prefix", default="")  # under which a proxy serves this request


def address(path: str, **query: object) -> str:
    """Within the application, whatever prefix it is served under."""
    given = {name: value for name, value in query.items() if value not in (None, "", [])}
    return f"{path}?{urlencode(given, doseq=True)}" if given else path


def url(path: str, **query: object) -> str:
    return path_prefix.get() + address(path, **query)


def is_own_page(address: str) -> bool:
    """Whether an address that came in a request is safe to send the browser on to."""
    return address == "/" or (address[:1] == "/" and address[1:2].isalpha())


def static(name: str) -> str:
    """The address changes with the files, so browsers may keep them for good."""
    return url(f"/static/{_static_version()}/{name}")


@cache
def _static_version() -> str:
    return checksum(resource("static").rglob("*.*"))


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(resource("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals |= {
    "url": url,
    "static": static,
    "highlighted": highlighted,
    "with_unknown_marked": with_unknown_marked,
    "with_affixes_marked": with_affixes_marked,
    "cell_name": cell_name,
    "FORMATS": FORMATS,
}
templates.tests["right_to_left"] = is_right_to_left
templates.filters |= {
    "language_name": language_name,
    "with_arrow_onward": with_arrow_onward,
    "one_line": one_line,  # a text box would drop a line break, and run two words together
    "counted": counted,
    "number": "{:,}".format,
    "percent": "{:.0%}".format,
}


def render(request: Request, template: str, status: int = 200, /, **values: Any) -> Response:
    shared = {"request": request, "user": user_of(request), "typed_reviewer": typed_reviewer(request)}
    return HTMLResponse(templates.get_template(template).render(shared | values), status)


def is_fragment(request: Request) -> bool:
    return request.headers.get("HX-Request-Type") == "partial"


def error_response(request: Request, status: int, message: str) -> Response:
    message = message.encode(errors="replace").decode()
    if request.url.path.startswith("/libretranslate/"):
        return JSONResponse({"error": message}, status)
    if request.url.path.startswith("/api/"):
        return JSONResponse({"detail": message}, status)
    return render(request, "parts/error.html" if is_fragment(request) else "error.html", status, message=message)


def as_json(value: object) -> Response:
    return Response(orjson.dumps(value), media_type="application/json")


def see_other(path: str, **query: object) -> Response:
    return RedirectResponse(url(path, **query), 303)


def download(pieces: Iterator[bytes], name: str, format: str) -> Response:
    stem = re.sub(r"\W+", "-", name)[:60].strip("-") or "paradigmata"
    disposition = f"attachment; filename*=UTF-8''{quote(stem)}.{FORMATS[format].extension}"
    first = next(pieces, b"")  # so that an error is answered as one, and not as a cut file
    return StreamingResponse(
        chain([first], pieces), media_type=FORMATS[format].media_type, headers={"Content-Disposition": disposition}
    )


def attachment(name: str, content: bytes) -> Response:
    """A file that goes back under its user's own name."""
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='', errors='replace')}"
    return Response(content, media_type="application/octet-stream", headers={"Content-Disposition": disposition})
