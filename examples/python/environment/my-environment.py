from typing import Any

import gymnasium
from gymnasium.spaces import Discrete


class MyEnvironment(gymnasium.Env[int, int]):
    """Walk to the end of a slippery corridor, at a cost of 1 a step."""

    name = "my-environment"

    # Arguments with a default are parameters, which a study can set and sweep.
    def __init__(self, length: int = 8, slip: float = 0.1, max_steps: int = 200) -> None:
        self.length, self.slip = max(2, length), slip
        self.observation_space: Any = Discrete(self.length)
        self.action_space: Any = Discrete(2)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[int, dict[str, Any]]:
        super().reset(seed=seed)
        self.place = 0
        return self.place, {}

    def step(self, action: int) -> tuple[int, float, bool, bool, dict[str, Any]]:
        forward = (action == 1) != (self.np_random.random() < self.slip)
        self.place = max(0, self.place + (1 if forward else -1))
        return self.place, -1.0, self.place == self.length - 1, False, {}
