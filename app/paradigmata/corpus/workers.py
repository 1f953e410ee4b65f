"""Where units of work are run."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

lazy from distributed import Client

from paradigmata.errors import InputError
from paradigmata.parallel import CORES


@dataclass(frozen=True)
class Workers:
    """Threads or, given the address of its scheduler, a Dask cluster."""

    scheduler: str | None = None
    threads: int = CORES

    @contextmanager
    def pool(self) -> Iterator[tuple[Any, int]]:
        """Something with a `submit` that returns futures, and how many units to keep under way."""
        if not self.scheduler:
            with ThreadPoolExecutor(self.threads) as threads:
                yield threads, 4 * self.threads
            return
        if not find_spec("distributed"):
            raise InputError('A scheduler needs Dask. In a checkout, run: pip install ".[cluster]"')
        try:
            client = Client(self.scheduler, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"No Dask scheduler answers at {self.scheduler}: {error}") from None
        with client:
            yield client, 4 * max(2, sum(client.nthreads().values()))


THREADS = Workers()
