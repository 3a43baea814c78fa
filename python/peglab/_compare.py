"""`peglab.compare`"""

import functools
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from . import _native
from ._batches import distribute
from ._console import Console
from ._fingerprint import fingerprint
from ._flags import Algorithm, Board, Functions, Keywords, arguments, set_aside
from ._isolation import isolated
from ._results import Comparison


def compare(
    boards: Board | Iterable[Board] | None = None,
    strategies: Mapping[str, Keywords | Algorithm] | None = None,
    *,
    executor: Executor | None = None,
    **keywords: Any,
) -> Comparison:
    """Runs each strategy on each board for many seeds, as `peglab compare` does.

    `strategies` gives each name a whole algorithm, or the keywords of `evolve` that are its alone.
    The other keywords are the command's flags, such as `runs=200` or `population=[50, 100]`.
    With `out`, the report is written into that folder. An `executor` makes the runs in batches.

    After Ctrl-C, the same call carries on from the runs that had finished.
    """
    words = arguments("compare", keywords, *_listed(boards))
    named = None if strategies is None else _named(strategies)
    functions = {name: own for name, _, own in named or []}
    workers = None if executor is None else functools.partial(distribute, executor, functions)
    local = (
        None
        if named is None
        else [(name, flags, _for_this_process(own), fingerprint(own)) for name, flags, own in named]
    )
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor must be an Executor, not {type(executor).__name__}")

    def run(folder: Path, words: list[str]) -> Comparison:
        with Console() as console:
            return Comparison(*_native.compare(words, local, workers, console), folder, keywords)

    if keywords.get("out") is not None:
        return run(Path(keywords["out"]), words)
    key = [words, [(name, flags, [f is None for f in own]) for name, flags, own in named or []]]
    with _scratch_folder(repr(key)) as folder:
        return run(folder, [f"--out={folder}", *words])


def _for_this_process(functions: Functions) -> Functions:
    """Even with an executor, some runs are made here again: to check them, and to draw the best."""
    algorithm = functions.algorithm and isolated()(functions.algorithm)
    return functions._replace(algorithm=algorithm)


def _listed(boards: Board | Iterable[Board] | None) -> list[Board]:
    if boards is None:
        return []
    if isinstance(boards, Mapping):
        raise TypeError("name the boards first, and then the strategies")
    listed = [boards] if isinstance(boards, str) or not isinstance(boards, Iterable) else [*boards]
    if not listed:
        raise _native.Error("the list of boards is empty")
    return listed


def _named(
    strategies: Mapping[str, Keywords | Algorithm],
) -> list[tuple[str, list[str], Functions]]:
    if not isinstance(strategies, Mapping):
        raise TypeError('strategies must be a dictionary, such as {"classic": {}, "climb": {}}')
    named: list[tuple[str, list[str], Functions]] = []
    for name, strategy in strategies.items():
        if not isinstance(name, str):
            raise TypeError(f"a strategy's name must be text, not {type(name).__name__}")
        if any(name.strip() == taken for taken, _, _ in named):
            raise _native.Error(f"two strategies are named {name.strip()!r}")
        if isinstance(strategy, Mapping):
            flags, functions = set_aside(strategy)
        elif callable(strategy):
            flags, functions = {}, Functions(algorithm=strategy)
        else:
            raise TypeError(f"the strategy {name!r} must be a dictionary of keywords or a function")
        named.append((name.strip(), arguments("strategy", flags), functions))
    return named


# The folders of comparisons that had no `out` and were cut short. They last until Python ends.
_UNFINISHED: dict[str, TemporaryDirectory[str]] = {}


@contextmanager
def _scratch_folder(key: str) -> Iterator[Path]:
    folder = _UNFINISHED.pop(key, None) or TemporaryDirectory(ignore_cleanup_errors=True)
    try:
        yield Path(folder.name)
    except BaseException:
        _UNFINISHED[key] = folder
        raise
    folder.cleanup()
