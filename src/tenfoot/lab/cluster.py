"""A Dask cluster, as an executor."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from typing import Any, ParamSpec, TypeVar

from tenfoot.errors import TenfootError
from tenfoot.lab.runner import WorkerLost

_PATIENCE = 10
_NOISY = ("asyncio", "distributed", "distributed.client", "concurrent.futures", "tornado.application")
T = TypeVar("T")
P = ParamSpec("P")


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int, Callable[[], None]]]:
    """The executor of the scheduler at an address, how many batches it can work on at once, and a check to call often,
    which raises once it has been left with no workers.
    """
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise TenfootError("A cluster needs Dask. Install it with `pip install distributed`.") from None
    try:
        client = distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TenfootError(f"No Dask scheduler answers at “{address}” ({error}). Check its address.") from None
    with _hushed(), client:
        threads = sum(client.nthreads().values())
        if not threads:
            raise TenfootError(f"The cluster at “{address}” has no workers. Start some with `dask worker`.")
        try:
            yield _Remote(client), threads, _watch(client, address)
        except Exception as error:
            if client.status == "running" and not isinstance(error, distributed.KilledWorker):
                raise
            raise _lost(address) from None


class _Remote(Executor):
    """Dask's own executor raises a `TypeError` if a worker leaves while its result is on the way."""

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, task: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        sent = self._client.submit(partial(task, *args, **kwargs), pure=False)
        return asyncio.run_coroutine_threadsafe(asyncio.wait_for(sent, None), self._client.loop.asyncio_loop)


def _watch(client: Any, address: str) -> Callable[[], None]:
    """A scheduler waits for new workers for ever. This waits only as long as a restart takes."""
    staffed = time.monotonic()

    def check() -> None:
        nonlocal staffed
        if client.status != "running":
            raise _lost(address)
        if time.monotonic() - staffed > 1 and client.nthreads():
            staffed = time.monotonic()
        elif time.monotonic() - staffed > _PATIENCE:
            raise _lost(address)

    return check


def _lost(address: str) -> WorkerLost:
    return WorkerLost(f"The cluster at “{address}” closed or lost its workers before it was done. Start it again.")


@contextmanager
def _hushed() -> Iterator[None]:
    """Dask logs a traceback for each thing that a lost connection interrupts, where one sentence is wanted."""
    levels = {(log := logging.getLogger(name)): log.level for name in _NOISY}
    for log in levels:
        log.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for log, level in levels.items():
            log.setLevel(level)
