"""Starting the explorer."""

import ctypes
import gc
import ipaddress
import os
import platform
import socket
import sys
import threading
from contextlib import suppress
from typing import Any

import uvicorn
from fastapi import FastAPI

from paradigmata.errors import InputError, ParadigmataError
from paradigmata.web.app import create_app
from paradigmata.workspace.admin.accounts import every_account
from paradigmata.workspace.admin.warmup import warm_up
from paradigmata.workspace.corpora.starter import open_workspace
from paradigmata.workspace.review.subcorpora import subcorpus
from paradigmata.workspace.workspace import Workspace

M_ARENA_MAX = -8  # from malloc.h


def run(host: str, port: int, workers: int) -> None:
    _share_heaps()
    listener = _bind(host, port)
    address, port = listener.getsockname()[:2]
    if not ipaddress.ip_address(address).is_loopback:
        os.environ["PARADIGMATA_LOGIN"] = "true"  # for this process and its workers
    workspace = open_workspace()
    if workspace.settings.login and not every_account(workspace):
        listener.close()
        raise InputError(
            "A server that others can reach needs an account first. Run: paradigmata account add NAME --admin"
        )
    warm_up()
    if workers > 1:
        workspace.database.close()  # each worker opens its own
    # A seed of 2,000 characters can take 24 kB in a URL, and the Referer holds another.
    options: dict[str, Any] = {
        "log_level": "warning",
        "h11_max_incomplete_event_size": 1 << 18,
        "timeout_graceful_shutdown": 5,
    }
    host_in_url = f"[{host}]" if ":" in host else host
    shown = f"http://{host_in_url}:{port}{workspace.settings.path_prefix}/"
    if workers == 1:
        listener.listen()
    print(f"Paradigmata is at {shown} (Ctrl+C stops it).", file=sys.stderr, flush=True)
    with suppress(KeyboardInterrupt):
        if workers == 1:
            uvicorn.Server(uvicorn.Config(_serving(workspace), **options)).run([listener])
        else:
            listener.close()
            uvicorn.run(
                f"{__name__}:worker",
                factory=True,
                host=address,
                port=port,
                workers=workers,
                timeout_worker_healthcheck=60,
                **options,
            )


def worker() -> FastAPI:
    _share_heaps()
    warm_up()
    return _serving(Workspace())


def _share_heaps() -> None:
    """glibc gives threads heaps of their own, and each would grow to fit the largest request that it ever served."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 2)


def _serving(workspace: Workspace) -> FastAPI:
    app = create_app(workspace)
    gc.freeze()  # numba leaves many objects that the collector would otherwise walk during requests
    threading.Thread(target=_load_largest_corpus, args=[workspace], daemon=True).start()
    return app


def _bind(host: str, port: int) -> socket.socket:
    """Bound before the slow start, so that a port in use is reported at once."""
    try:
        family, kind, protocol, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        listener = socket.socket(family, kind, protocol)
        if sys.platform != "win32":  # there, this would let two servers share a port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another with --port or --host."
        ) from None
    return listener


def _load_largest_corpus(workspace: Workspace) -> None:
    with suppress(ParadigmataError):  # a request will meet the same error, and report it
        if corpus := workspace.chosen_corpus(""):
            subcorpus(workspace, workspace.scope(corpus.name))
