"""The functions that run a command on one problem."""

import os
from collections.abc import Iterable
from typing import Any

from . import _native
from ._console import Console
from ._flags import Algorithm, Board, Functions, Keywords, arguments, operand, set_aside
from ._results import Answer, Puzzles, Result, Run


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


def puzzles(board: Board = "english", **keywords: Any) -> Puzzles:
    """Makes graded puzzles, as `peglab puzzles` does. It writes no files unless `out` is given.

    The keywords are the command's flags, such as `level="hard"`, `count=6` or `seed=7`.
    """
    with Console() as console:
        reply = _native.puzzles(arguments("puzzles", keywords, board), console)
    return Puzzles(*reply, site=keywords.get("site"))
