"""Times the Python package on one core, each job beside what a user would otherwise run. Install it first."""

import itertools
import os
import resource
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

import metahill as mh

ROUNDS = 5
BATCH_DELTA = Path(__file__).parents[1] / "examples/python/batch_delta.py"

Job = Callable[[], float]
"""Returns its steps in a second of the CPU's time."""


def seconds() -> float:
    """Of this process and of those that it waited for."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def single_rate(name: str, steps: int = 100_000) -> float:
    world = gymnasium.make(name)
    world.reset(seed=1)
    actions = np.random.default_rng(1).integers(2, size=steps).tolist()
    start = seconds()
    for action in actions:
        _, _, terminated, truncated, _ = world.step(action)
        if terminated or truncated:
            world.reset()
    return steps / (seconds() - start)


def study_rate(steps: int, **study: Any) -> float:
    """Through `mh.run` into a results file, less the time of a study that is 1% as long, which is the start-up."""

    def spent(budget: int) -> float:
        with tempfile.TemporaryDirectory() as folder:
            start = seconds()
            mh.run(study | {"steps": budget}, folder, threads=1, progress=False)
            return seconds() - start

    return 0.99 * steps * int(study["seeds"]) / (spent(steps) - spent(steps // 100))


def plain_delta_rate(steps: int = 50_000) -> float:
    """The rule of batch_delta.py for one run, on recorded inputs: it is not even charged for a world."""
    random = np.random.default_rng(1)
    inputs = list(zip(random.random((100, 4), np.float32), random.normal(size=(100, 2)), strict=True))
    w = np.zeros((2, 4), np.float32)
    start = seconds()
    for x, teacher in itertools.islice(itertools.cycle(inputs), steps):
        y = w @ x
        np.clip(y + 0.3 * random.normal(size=2), -1, 1)
        w += np.outer(0.3 / (1 + x @ x) * (teacher - y), x)
    return steps / (seconds() - start)


def compare(name: str, ours: Job, theirs: Job) -> None:
    own, other = map(statistics.median, zip(*((ours(), theirs()) for _ in range(ROUNDS)), strict=True))
    print(f"| {name} | {own / 1e6:.3g} M/s | {other / 1e6:.3g} M/s | {own / other:.2f}x |", flush=True)


def main() -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print("| Work | metahill | Peer | Ratio |\n| --- | --- | --- | --- |")
    ours, theirs = "metahill/CartPole-v1", "CartPole-v1"
    compare("One cart-pole", lambda: single_rate(ours), lambda: single_rate(theirs))
    compare(
        "A NumPy delta rule at 256 runs, against a plain loop",
        lambda: study_rate(20_000, seeds=256, plugins=[BATCH_DELTA], environments="landmark", learners="batch-delta"),
        plain_delta_rate,
    )
    compare(
        "`random` on Gymnasium's cart-pole, against that world alone",
        lambda: study_rate(
            100_000, seeds=2, environments={"type": "gymnasium", "id": "CartPole-v1"}, learners="random"
        ),
        lambda: single_rate("CartPole-v1"),
    )


if __name__ == "__main__":
    main()
