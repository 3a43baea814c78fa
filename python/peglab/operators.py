"""The stock operators, to build your own on.

Selection is `top`, `tournament` or `roulette`, and crossover is `cross`. Mutation is `mutate` or
`regrow`, and fitness is `pegs` or `distance`. `repair` finishes a walk with a parent's jumps.
"""

from ._native import cross, distance, mutate, pegs, regrow, repair, roulette, top, tournament

__all__ = [
    "cross",
    "distance",
    "mutate",
    "pegs",
    "regrow",
    "repair",
    "roulette",
    "top",
    "tournament",
]
