"""Writes gymnasium.json beside this file: single steps of Gymnasium's worlds, which gymnasium_test.cpp replays.

pip install gymnasium && python record_gymnasium.py
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

# For each world: how far its states range, and states at the edges of its rules.
MECHANISMS: dict[str, tuple[list[float], list[float], list[list[float]]]] = {
    "CartPole-v1": ([-2.4, -3, -0.21, -3], [2.4, 3, 0.21, 3], [[2.39, 1, 0, 0], [-2.39, -1, 0, 0], [0, 0, 0.2, 1]]),
    "MountainCar-v0": ([-1.2, -0.07], [0.6, 0.07], [[-1.19, -0.05], [0.49, 0.03], [0.58, -0.02], [-0.6, 0.07]]),
    "Acrobot-v1": ([-3.14, -3.14, -6, -12], [3.14, 3.14, 6, 12], [[3.1, 3.1, 2, 2], [0, 0, 12.5, 0], [0, 0, 0, 28]]),
    "Pendulum-v1": ([-3.14, -8], [3.14, 8], [[3.1, 4], [-3.1, -4], [1.5, 7.9], [9, 0]]),
}
GRIDS = ["CliffWalking-v1", "FrozenLake-v1", "FrozenLake8x8-v1"]
DRAWN, PLAYED, STARTS = 30, 30, 2000


def short(values: Any) -> list[float]:
    """As few digits as a float needs."""
    return [float(str(value)) for value in np.ravel(values).astype(np.float32)]


def steps(name: str) -> Iterator[list[Any]]:
    """[state, action, observation, reward, terminated]: from drawn states, from the edges, and along an episode."""
    low, high, edges = MECHANISMS[name]
    world: Any = gymnasium.make(name).unwrapped
    world.action_space.seed(1)
    world.reset(seed=1)
    states = [*np.random.default_rng(1).uniform(low, high, (DRAWN, len(low))), *edges, *edges, world.state]
    terminated = False
    for i in range(len(states) + PLAYED):
        if terminated:
            world.reset()
        state = short(states[i] if i < len(states) else world.state)
        world.state = np.array(state)
        action = world.action_space.sample()
        observation, reward, terminated, _, _ = world.step(action)
        yield [state, short(action)[0], short(observation), short(reward)[0], bool(terminated)]


def facts(name: str) -> dict[str, Any]:
    """The time limit, and a mechanism's steps and range of first observations, or each of a grid's moves."""
    world: Any = gymnasium.make(name).unwrapped
    limit = gymnasium.spec(name).max_episode_steps
    if name in GRIDS:
        moves = [
            [state, action, [[round(p, 6), int(to), reward, bool(ends)] for p, to, reward, ends in results]]
            for state, actions in world.P.items()
            for action, results in actions.items()
        ]
        return {"limit": limit, "start": int(world.reset(seed=1)[0]), "moves": moves}
    first = np.array([world.reset(seed=seed)[0] for seed in range(STARTS)])
    return {"limit": limit, "least": short(first.min(0)), "most": short(first.max(0)), "steps": list(steps(name))}


def main() -> None:
    record = {"version": gymnasium.__version__, **{name: facts(name) for name in [*MECHANISMS, *GRIDS]}}
    lines = [f"{json.dumps(name)}:{json.dumps(value, separators=(',', ':'))}" for name, value in record.items()]
    Path(__file__).with_name("gymnasium.json").write_text("{" + ",\n".join(lines) + "}\n")


if __name__ == "__main__":
    main()
