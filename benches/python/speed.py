"""The Python figures in `docs/performance.md`: python benches/python/speed.py PATH-OF-PEGLAB

It needs the package, DEAP, and a release build of the command. Those that are compared take turns.
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import peglab

DEAP = Path(__file__).parents[1] / "baselines/deap_ga.py"
ROUNDS = 7


def median_ratio(ours: Callable[[], float], theirs: Callable[[], float]) -> str:
    pairs = [(ours(), theirs()) for _ in range(ROUNDS)]
    ratios = sorted(a / b for a, b in pairs)
    a, b = (statistics.median(column) for column in zip(*pairs, strict=True))
    spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f}"
    return f"{a:,.2f} against {b:,.2f}: {statistics.median(ratios):.2f} times ({spread})"


def seconds(work: Callable[[str], object]) -> float:
    with TemporaryDirectory() as folder:
        began = time.perf_counter()
        work(folder)
        return time.perf_counter() - began


def beside_the_command(name: str, board: str, **keywords: object) -> None:
    flags = [f"--{flag}={value}" for flag, value in keywords.items()]
    line = [sys.argv[1], name, board, *flags, "--out"]
    ratio = median_ratio(
        lambda: seconds(lambda out: getattr(peglab, name)(board, out=out, **keywords)),
        lambda: seconds(lambda out: subprocess.run([*line, out], capture_output=True, check=False)),
    )
    print(f"{name} {board} {' '.join(flags)}, seconds: {ratio}")


def mutate(parent: peglab.Walk, dice: peglab.Dice) -> peglab.Walk:
    """The stock mutation, which is also that of `deap_ga.py`."""
    cut = dice.below(len(parent.jumps))
    child = parent.cut(cut)
    child.play_random(dice)
    return peglab.operators.repair(child, parent.jumps_after(cut), dice)


def own_rate() -> float:
    began = time.process_time()
    runs = [peglab.evolve("english", seed=seed, mutation=mutate) for seed in range(1, 21)]
    return sum(run.evaluations for run in runs) / (time.process_time() - began)


def deap_rate() -> float:
    deap = subprocess.run([sys.executable, DEAP, "4"], capture_output=True, check=True)
    return float(deap.stderr.split()[0])


if __name__ == "__main__":
    beside_the_command("compare", "english", runs=3000)
    beside_the_command("compare", "english", strategy="anneal", runs=200)
    beside_the_command("evolve", "square81", seed=1, variation="regrow", generations=30_000)
    print(
        f"A Python mutation beside DEAP, evaluations a second: {median_ratio(own_rate, deap_rate)}"
    )
