"""Runs a comparison's batches of seeds on an executor."""

import functools
import queue
import threading
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import Executor, Future
from contextlib import nullcontext

from . import _native
from ._console import Silent
from ._flags import Functions

# A worker may have several threads, but libraries such as DEAP share one `random` among them.
_ONE_AT_A_TIME = threading.RLock()


def distribute(
    executor: Executor, functions: Mapping[str, Functions], batches: Sequence[tuple[str, str]]
) -> Generator[tuple[int, str] | None, None, None]:
    """Yields each batch's index and runs as it finishes, and None while there is nothing new.

    A batch is the name of its strategy, and its plan.
    """
    indices: dict[Future[str], int] = {}
    finished: queue.SimpleQueue[Future[str]] = queue.SimpleQueue()
    try:
        for index, (name, plan) in enumerate(batches):
            # Dask would look for tasks of its own in any arguments, so there are none.
            job = functools.partial(run_batch, plan, name, functions.get(name, Functions()))
            future = executor.submit(job)
            indices[future] = index
            future.add_done_callback(finished.put)
        while indices:
            try:
                future = finished.get(timeout=0.05)
            except queue.Empty:
                yield None
            else:
                yield indices.pop(future), future.result()
    finally:
        for future in indices:
            future.cancel()


def run_batch(plan: str, name: str, functions: Functions) -> str:
    """What a worker does."""
    with _ONE_AT_A_TIME if any(functions) else nullcontext():
        return _native.run_batch(plan, name, functions, Silent())
