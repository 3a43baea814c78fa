"""The installed command, and strategies that a worker can import."""

import json
import os
import random
import shlex
import subprocess
import sysconfig
from pathlib import Path

from peglab import operators

PROJECT = Path(__file__).parents[2]
COMMAND = Path(sysconfig.get_path("scripts"), "peglab")


def command(line):
    return subprocess.run(
        [COMMAND, *shlex.split(line)], capture_output=True, encoding="utf-8", check=False
    )


def printed(line):
    return json.loads(command(f"{line} --json").stdout)


def files(folder):
    paths = [path for path in Path(folder).rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def saved_runs(folder):
    path = Path(folder, "runs.csv")
    return path.read_text().splitlines()[1:] if path.exists() else []


def late(parent, dice):
    half = len(parent.jumps) // 2
    cut = half + dice.below(half)
    child = parent.cut(cut)
    child.play_random(dice)
    return operators.repair(child, parent.jumps_after(cut), dice)


def blind(task):
    while True:
        task.evaluate(task.decode([task.dice.fraction() for _ in range(task.length)]))


def seeds_random(task):
    """Two of its runs would spoil each other if they overlapped in one process."""
    random.seed(task.dice.below(2**32))
    while True:
        task.evaluate(task.decode([random.random() for _ in range(task.length)]))


def broken(parent, dice):
    raise LookupError("my own mistake")


def killed_once(marker, client, task):
    """Kills the first worker that comes to one of about every fourth seed."""
    if task.dice.chance(0.25) and os.getpid() != client:
        try:
            marker.touch(exist_ok=False)
        except FileExistsError:
            pass
        else:
            os.kill(os.getpid(), 9)
    blind(task)
