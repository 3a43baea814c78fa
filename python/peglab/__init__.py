"""A peg solitaire laboratory: evolve games, solve problems exactly, and compare algorithms.

>>> import peglab
>>> run = peglab.evolve("triangle", seed=7)
>>> run.game.is_won
True

Each function runs the command of its name, and its keywords are that command's flags.
"""

from . import operators
from ._commands import count, evolve, problem, puzzles, replay, search, solve
from ._compare import compare
from ._native import (
    VERSION,
    Dice,
    Error,
    Finished,
    Game,
    Hole,
    Individual,
    Jump,
    Population,
    Position,
    Problem,
    Task,
    Walk,
    boards,
)
from ._results import Answer, Comparison, Puzzles, Result, Run

__version__ = VERSION
__all__ = [
    "Answer",
    "Comparison",
    "Dice",
    "Error",
    "Finished",
    "Game",
    "Hole",
    "Individual",
    "Jump",
    "Population",
    "Position",
    "Problem",
    "Puzzles",
    "Result",
    "Run",
    "Task",
    "Walk",
    "boards",
    "compare",
    "count",
    "evolve",
    "operators",
    "problem",
    "puzzles",
    "replay",
    "search",
    "solve",
]
