"""Starting the explorer."""

import gc
import ipaddress
import os
import socket
import sys
import threading
from contextlib import suppress

import uvicorn

from paradigmata.errors import InputError, ParadigmataError
from paradigmata.jit import has_compiled
from paradigmata.web.app import create_app
from paradigmata.workspace.starter import open_workspace
from paradigmata.workspace.subcorpora import subcorpus
from paradigmata.workspace.warmup import warm_up
from paradigmata.workspace.workspace import Workspace


def run(host: str, port: int) -> None:
    listener = _bind(host, port)
    workspace = open_workspace()
    app = create_app(workspace)
    warm_up()
    if has_compiled() and os.name == "posix" and "_PARADIGMATA_COMPILED" not in os.environ:
        # The compiler never gives its memory back, so start again and load what it made.
        os.execve(sys.executable, sys.orig_argv, os.environ | {"_PARADIGMATA_COMPILED": "1"})
    gc.freeze()  # numba leaves many objects that the collector would otherwise walk during requests
    threading.Thread(target=_load_largest_corpus, args=[workspace], daemon=True).start()
    listener.listen()
    address = f"[{host}]" if ":" in host else host
    print(
        f"Paradigmata is at http://{address}:{listener.getsockname()[1]}/ (Ctrl+C stops it).",
        file=sys.stderr,
        flush=True,
    )
    # A seed of 2,000 characters can take 24 kB in a URL, and the Referer holds another.
    config = uvicorn.Config(
        app, log_level="warning", h11_max_incomplete_event_size=1 << 18, timeout_graceful_shutdown=5
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _bind(host: str, port: int) -> socket.socket:
    """Bound before the slow start, so that a port in use is reported at once."""
    try:
        family, kind, protocol, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        if not ipaddress.ip_address(address[0]).is_loopback:
            raise InputError(
                f"The explorer has no login, so it listens only on this machine, not on {host}. "
                "To use it from another, forward the port over SSH."
            )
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
