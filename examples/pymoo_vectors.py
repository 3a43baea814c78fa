"""pymoo's genetic algorithm on vectors of numbers, against `classic`.

pip install pymoo
python examples/pymoo_vectors.py
"""

from pymoo.algorithms.soo.nonconvex.ga import GA
from pymoo.core.termination import NoTermination
from pymoo.optimize import minimize
from pymoo.problems.functional import FunctionalProblem

import peglab


def pymoo_ga(task: peglab.Task) -> None:
    """Runs until `task.evaluate` raises `peglab.Finished`."""
    vectors = FunctionalProblem(
        task.length, lambda numbers: task.evaluate(task.decode(numbers)), xl=0.0, xu=1.0
    )
    minimize(vectors, GA(pop_size=100), NoTermination(), seed=task.dice.below(2**32))


if __name__ == "__main__":
    comparison = peglab.compare(
        ["triangle", "pyramid"],
        {"classic": {}, "pymoo": pymoo_ga},
        runs=30,
        evaluations=5_000,
        out="output/pymoo",
    )
    print(comparison)
