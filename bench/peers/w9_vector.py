"""W9: many cart-poles stepped from Python, with NumPy actions in and NumPy observations out."""

import argparse
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

import numpy as np
from common import report, timed

Step = Callable[[Any], Any]
"""Takes an action for each world, and returns the observations, the rewards and which worlds fell."""


def through_gymnasium(name: str, count: int) -> Step:
    import gymnasium

    worlds = gymnasium.make_vec(name, num_envs=count, vectorization_mode="vector_entry_point")
    worlds.reset(seed=1)
    return worlds.step


def through_envpool(count: int) -> Step:
    import envpool

    worlds = envpool.make_gymnasium("CartPole-v1", num_envs=count, num_threads=1, seed=1)
    worlds.reset()
    return worlds.step


def through_gymnax(count: int) -> Step:
    import gymnax
    import jax

    world, parameters = gymnax.make("CartPole-v1")
    key = jax.random.key(1)
    carried = key, jax.vmap(world.reset, (0, None))(jax.random.split(key, count), parameters)[1]

    @jax.jit
    def step_all(carried: Any, actions: Any) -> Any:
        keys = jax.random.split(carried[0], count + 1)
        seen, states, *results = jax.vmap(world.step, (0, 0, 0, None))(keys[1:], carried[1], actions, parameters)
        return (keys[0], states), (seen, *results[:2])

    def step(actions: Any) -> Any:
        nonlocal carried
        carried, results = step_all(carried, actions)
        return [np.asarray(result) for result in results]

    return step


LIBRARIES: dict[str, Callable[[int], Step]] = {
    "metahill": lambda count: through_gymnasium("metahill:metahill/CartPole-v1", count),
    "gymnasium": lambda count: through_gymnasium("CartPole-v1", count),
    "envpool": through_envpool,
    "gymnax": through_gymnax,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", choices=LIBRARIES, required=True)
    parser.add_argument("--worlds", type=int, default=1024)
    parser.add_argument("--steps", type=int, default=2000)
    args = parser.parse_args()
    step = LIBRARIES[args.library](args.worlds)
    actions = np.random.default_rng(1).integers(2, size=(args.steps, args.worlds), dtype=np.int32)
    _, compiling = timed(step, actions[0])
    falls, seconds = timed(lambda: sum(np.count_nonzero(step(action)[2]) for action in actions))
    peer = f"{args.library} {version(args.library)}"
    report(peer, "cart-poles", actions.size, "steps", seconds, compiling, steps_a_fall=actions.size / falls)
