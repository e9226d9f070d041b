"""A Dask cluster, as an executor."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib import import_module

from tenfoot.errors import TenfootError

_PATIENCE = 10


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor of the scheduler at an address, and how many batches it can work on at once."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise TenfootError("A cluster needs Dask. Install it with `pip install distributed`.") from None
    try:
        client = distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TenfootError(f"No Dask scheduler answers at “{address}” ({error}). Check its address.") from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            raise TenfootError(f"The cluster at “{address}” has no workers. Start some with `dask worker`.")
        yield client.get_executor(pure=False), threads
