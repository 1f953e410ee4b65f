"""Results, messages, progress and questions."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from paradigmata.errors import InputError
from paradigmata.progress import Progress, silent

if TYPE_CHECKING:
    from rich.live import Live


_spinners: "list[Live]" = []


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
    from rich.console import Console
    from rich.live import Live
    from rich.spinner import Spinner
    from rich.text import Text

    spinner = Spinner("dots", Text(first))
    # Results go past the spinner to stdout, so it stops when they would land on the same screen.
    with Live(spinner, console=Console(stderr=True), transient=True, redirect_stdout=False) as live:
        _spinners.append(live)
        yield lambda message: spinner.update(text=Text(message))


def confirm(warning: str) -> None:
    if not sys.stdin.isatty():
        raise InputError(f"{warning} Add --yes to go ahead.")
    typer.confirm(f"{warning} Go ahead?", abort=True, err=True)
