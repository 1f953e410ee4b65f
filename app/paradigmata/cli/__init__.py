"""The command line. What commands need is imported lazily, so that --help is instant."""

import atexit
import gc
import io
import logging
import os
import sys
from pathlib import Path

import typer

from paradigmata.cli import (
    accounts,
    analogies,
    backups,
    corpora,
    generating,
    inflecting,
    meaning,
    server,
    solving,
    substrings,
    tables,
    translating,
)
from paradigmata.errors import ParadigmataError
lazy from paradigmata.runtime.settings import read_settings

app = typer.Typer(
    help="Paradigm tables, new sentences and translations from a corpus, by formal analogy.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in (server, tables, translating, generating, inflecting, analogies, solving, substrings, meaning, backups):
    app.add_typer(commands.app)
app.add_typer(corpora.app, name="corpus")
app.add_typer(accounts.app, name="account")


def main() -> None:
    logging.basicConfig(format="%(message)s")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # NumPy starts a thread for each core for linear algebra, which nothing here gains from.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Commands make millions of small objects and next to no cycles, so the collector seldom needs to look.
    gc.set_threshold(100_000, 20, 50)
    atexit.register(gc.freeze)
    try:
        _find_room_for_kernels()
        for argument in sys.argv:
            if any("\udc80" <= character <= "\udcff" for character in argument) and not Path(argument).exists():
                raise ParadigmataError(f"The argument {argument!a} is not valid in this terminal's encoding.")
        try:
            app(prog_name="paradigmata")
        finally:
            sys.stdout.flush()  # here, where a failure can still be reported
    except ParadigmataError as error:
        sys.exit(f"Error: {error}")
    except MemoryError:
        sys.exit("Error: The memory has run out. Narrow the corpus with --filter, or ask for less.")
    except OSError as error:
        # What is still buffered would fail again when Python ends.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # the reader has had enough, as `head` does
            sys.exit(1)
        sys.exit(f"Error: {error.filename or 'The output'} cannot be used: {error.strerror or error}.")


def _find_room_for_kernels() -> None:
    """numba keeps kernels beside their source, or else in the user's cache. With neither, the data folder serves."""
    if not os.access(Path(__file__).parent, os.W_OK) and not os.access(Path("~").expanduser(), os.W_OK):
        os.environ.setdefault("NUMBA_CACHE_DIR", str(read_settings().home.expanduser() / "kernels"))
