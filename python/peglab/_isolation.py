"""Keeps other threads away from Python's `random` while a run uses it.

Libraries such as DEAP draw from that one generator, so their runs repeat only if nobody else does.
But a worker may make several runs at once, and Dask's own threads draw from it too.
"""

import random
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

_ONE_AT_A_TIME = threading.RLock()
_SPARE = random.Random()


@contextmanager
def isolated() -> Iterator[None]:
    """Waits for any other isolated thread. Meanwhile all others draw from a spare generator."""
    owner = threading.get_ident()

    def shared(usual: Callable[..., Any], spare: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *a, **k: (usual if threading.get_ident() == owner else spare)(*a, **k)

    with _ONE_AT_A_TIME:
        names = random.__all__ if threading.active_count() > 1 else []
        usual = {name: getattr(random, name) for name in names if hasattr(_SPARE, name)}
        try:
            for name, function in usual.items():
                setattr(random, name, shared(function, getattr(_SPARE, name)))
            yield
        finally:
            for name, function in usual.items():
                setattr(random, name, function)
