"""Results, messages, progress and questions."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import typer
lazy from rich.console import Console
lazy from rich.live import Live
lazy from rich.spinner import Spinner
lazy from rich.text import Text

from paradigmata.errors import InputError
from paradigmata.progress import Progress, silent

_spinners: list[Live] = []


def say(message: str) -> None:
    print(message, file=sys.stderr)


def write(pieces: Iterable[bytes]) -> None:
    while _spinners and sys.stdout.isatty():
        _spinners.pop().stop()
    sys.stdout.flush()
    sys.stdout.buffer.writelines(pieces)
    sys.stdout.flush()


@contextmanager
def progress(first: str) -> Iterator[Progress]:
    """A line on a terminal that says how the work is going."""
    if not sys.stderr.isatty():
        yield silent
        return
    spinner = Spinner("dots", Text(first))
    # Results go past the spinner to stdout, so it stops when they would land on the same screen.
    with Live(spinner, console=Console(stderr=True), transient=True, redirect_stdout=False) as live:
        _spinners.append(live)
        yield lambda message: spinner.update(text=Text(message))


def confirm(warning: str) -> None:
    if not sys.stdin.isatty():
        raise InputError(f"{warning} Add --yes to go ahead.")
    typer.confirm(f"{warning} Go ahead?", abort=True, err=True)
