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
# The thread that is isolated, once for each time that it has entered.
_OWNER: list[int] = []


@contextmanager
def isolated() -> Iterator[None]:
    """Waits for any other isolated thread. Meanwhile all others draw from a spare generator."""
    with _ONE_AT_A_TIME:
        names = random.__all__ if threading.active_count() > 1 else []
        usual = {name: getattr(random, name) for name in names if hasattr(_SPARE, name)}
        _OWNER.append(threading.get_ident())
        try:
            for name, function in usual.items():
                setattr(random, name, _shared(function, getattr(_SPARE, name)))
            yield
        finally:
            for name, function in usual.items():
                setattr(random, name, function)
            _OWNER.pop()


def _shared(usual: Callable[..., Any], spare: Callable[..., Any]) -> Callable[..., Any]:
    # An import during the run may keep this function, so it asks for the owner each time.
    def draw(*arguments: Any, **keywords: Any) -> Any:
        is_outsider = _OWNER and threading.get_ident() not in _OWNER
        return (spare if is_outsider else usual)(*arguments, **keywords)

    return draw
