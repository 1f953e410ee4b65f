"""Running long work in a process of its own, at a low priority, so that the server stays quick."""

import multiprocessing
import os
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, cast

from paradigmata.errors import ParadigmataError
from paradigmata.progress import Progress


def in_process[Result](work: Callable[[Progress], Result], progress: Progress) -> Result:
    """`work(progress)`, which must pickle. If `progress` raises, as on cancelling, the process is ended."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(sender, work), daemon=True)
    process.start()
    sender.close()
    message = "Starting"
    try:
        while True:
            if receiver.poll(0.25):
                kind, value = receiver.recv()
                if kind == "error":
                    raise ParadigmataError(value)
                if kind == "result":
                    return cast(Result, value)
                message = value
            progress(message)
    except EOFError:
        raise ParadigmataError("The work stopped before it was done. The machine may have run out of memory.") from None
    finally:
        process.kill()
        process.join()


def _serve(sender: Connection, work: Callable[[Progress], Any]) -> None:
    def progress(message: str) -> None:
        sender.send(("progress", message))

    if hasattr(os, "nice"):
        os.nice(19)
    # A broken pipe means that the server has gone, and no one is left to tell.
    with suppress(BrokenPipeError, KeyboardInterrupt):
        try:
            sender.send(("result", work(progress)))
        except ParadigmataError as error:
            sender.send(("error", str(error)))
