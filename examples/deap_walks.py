"""DEAP's own genetic algorithm on peglab's walks, against `classic`.

pip install deap
python examples/deap_walks.py
"""

import random

from deap import algorithms, base, tools

import peglab
from peglab import operators


class Score(base.Fitness):  # type: ignore[misc]
    weights = (-1.0,)


class Individual:
    def __init__(self, walk: peglab.Walk) -> None:
        self.walk, self.fitness = walk, Score()


def deap_ga(task: peglab.Task) -> None:
    """Runs until `task.evaluate` raises `peglab.Finished`."""
    dice = task.dice
    # DEAP draws from `random`. Seeding that from the dice makes each run repeat.
    random.seed(dice.below(2**32))

    def mate(a: Individual, b: Individual) -> tuple[Individual, Individual]:
        return (
            Individual(operators.cross(a.walk, b.walk, dice)),
            Individual(operators.cross(b.walk, a.walk, dice)),
        )

    toolbox = base.Toolbox()
    toolbox.register("evaluate", lambda one: (task.evaluate(one.walk),))
    toolbox.register("select", tools.selTournament, tournsize=3)
    toolbox.register("mate", mate)
    toolbox.register("mutate", lambda one: (Individual(operators.mutate(one.walk, dice)),))
    # The operators above make new individuals, so DEAP need not copy the old ones.
    toolbox.register("clone", lambda one: one)

    population = [Individual(task.start.played_out(dice)) for _ in range(100)]
    algorithms.eaSimple(population, toolbox, cxpb=0.2, mutpb=0.8, ngen=10**9, verbose=False)


if __name__ == "__main__":
    comparison = peglab.compare(
        ["triangle", "french"],
        {"classic": {}, "deap": deap_ga},
        runs=30,
        evaluations=20_000,
        out="output/deap",
    )
    print(comparison)
