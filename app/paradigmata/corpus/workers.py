"""Where units of work are run."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

lazy from distributed import Client

from paradigmata.errors import InputError
from paradigmata.parallel import CORES, stop_if_abandoned
from paradigmata.progress import Progress


@dataclass(frozen=True)
class Workers:
    """Threads or, given the address of its scheduler, a Dask cluster."""

    scheduler: str | None = None
    threads: int = CORES

    def results[Work, Result](
        self, function: Callable[[Work, slice], Result], work: Work, units: list[slice], progress: Progress, task: str
    ) -> Iterator[Result]:
        """Each unit's result, in order, with only a few under way at a time. Each worker is sent the work once."""
        with self.pool() as (pool, window):
            # As a task's result, Dask can make it again for a worker that takes a lost one's place.
            shared = pool.submit(copy, work) if self.scheduler else work
            under_way = deque(pool.submit(function, shared, unit) for unit in units[:window])
            for done in range(len(units)):
                progress(f"{task}: {done / len(units):.0%}")
                stop_if_abandoned()
                yield under_way.popleft().result()
                if done + window < len(units):
                    under_way.append(pool.submit(function, shared, units[done + window]))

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
