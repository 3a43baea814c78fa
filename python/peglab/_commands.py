"""The functions that run peglab's commands."""

import functools
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from . import _native
from ._batches import distribute
from ._console import Console
from ._fingerprint import fingerprint
from ._flags import Board, Functions, Keywords, arguments, operand, set_aside
from ._isolation import isolated
from ._results import Answer, Comparison, Result, Run

Algorithm = Callable[[_native.Task], object]


def problem(board: Board, **keywords: Any) -> _native.Problem:
    """Reads a board, with any of `empty`, `pegs`, `goal`, `lattice`, `symbols` and `name`.

    A board is a built-in name, a file, or the text of a board.
    """
    with Console() as console:
        return _native.problem(operand(board), arguments("problem", keywords), console)


def evolve(board: Board = "english", **keywords: Any) -> Run:
    """Evolves a game, as `peglab evolve` does. It writes no files unless `out` is given.

    The keywords are the command's flags, such as `seed=7` or `population=60`. These four may be
    functions, which take the place of the stock operators:

        selection(population, dice) -> Individual
        crossover(parent, mate, dice) -> Walk
        mutation(parent, dice) -> Walk
        fitness(walk) -> float

    A crossover makes half of the children. `crossover=(function, 0.8)` sets another share.
    """
    return _run(board, *set_aside(keywords))


def search(board: Board, algorithm: Algorithm, **keywords: Any) -> Run:
    """Runs a whole algorithm of your own, which is a function of a `Task`.

    It ends when `task.evaluate` raises `Finished`, or when the algorithm returns. The keywords
    are those of `evolve`, such as `seed` and `evaluations`.
    """
    if not callable(algorithm):
        raise TypeError(f"the algorithm must be a function, not {type(algorithm).__name__}")
    flags, functions = set_aside(keywords)
    return _run(board, flags, functions._replace(algorithm=algorithm))


def _run(board: Board, flags: Keywords, functions: Functions) -> Run:
    words = arguments("evolve", flags, board)
    with Console() as console:
        return Run(_native.evolve(words, _name_of(functions), functions, console), flags)


def _name_of(functions: Functions) -> str:
    """What the record and the pictures call a strategy. It must not pass for a built-in one."""
    names = [getattr(function, "__name__", "") for function in functions if function is not None]
    name = "+".join(name for name in names if name.isidentifier())[:50] or "own"
    return f"own {name}" if name.lower() in _native.strategies() else name


def solve(board: Board, **keywords: Any) -> Answer:
    """Finds a solution or proves that there is none, as `peglab solve` does.

    The keywords are the command's flags, such as `goal="c1"` or `fewest_moves=True`.
    """
    with Console() as console:
        return Answer(_native.solve(arguments("solve", keywords, board), console), keywords)


def replay(
    board: Board,
    game: str | os.PathLike[str] | _native.Game | Iterable[_native.Jump] | None = None,
    **keywords: Any,
) -> Answer:
    """Checks a game, as `peglab replay` does. An illegal jump is an `Error`.

    Give a board and its jumps, or a board and a file, or only the path of a saved game.
    """
    if not isinstance(game, str | os.PathLike | None):
        game = str(game) if isinstance(game, _native.Game) else " ".join(map(str, game))
    words = arguments("replay", keywords, *([board] if game is None else [board, game]))
    with Console() as console:
        return Answer(_native.replay(words, console), keywords)


def count(board: Board, **keywords: Any) -> Result:
    """Counts the solutions, as `peglab count` does."""
    with Console() as console:
        return Result(*_native.count(arguments("count", keywords, board), console))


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
