"""metahill's control worlds as Gymnasium's, single and vector: `gymnasium.make("metahill:metahill/Trunk-v0")`."""

import io
import json
import secrets
from dataclasses import dataclass
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from _metahill import _core

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

_NO_LIMIT = 16_000_000  # the most that `max_steps` takes


@dataclass(frozen=True)
class _Listed:
    world: str
    solved: float | None = None
    bounded: bool = False
    """Whether its observations never leave their usual ranges."""


_IDS = {
    "Trunk-v0": _Listed("trunk"),
    "Pincer-v0": _Listed("pincer"),
    "Landmark-v0": _Listed("landmark"),
    "CartPole-v1": _Listed("cart-pole", 475),
    "MountainCar-v0": _Listed("mountain-car", -110, bounded=True),
    "Acrobot-v1": _Listed("acrobot", -100, bounded=True),
    "Pendulum-v1": _Listed("pendulum", bounded=True),
}


def register() -> None:
    for name, listed in _IDS.items():
        if f"metahill/{name}" not in gymnasium.registry:
            gymnasium.register(
                f"metahill/{name}",
                entry_point=f"{__name__}:Env",
                vector_entry_point=f"{__name__}:VectorEnv",
                reward_threshold=listed.solved,
                max_episode_steps=_core.default_max_steps(listed.world),
                kwargs={"world": listed.world},
            )


class _Worlds:
    """What the single and the vector form share."""

    def __init__(
        self,
        world: str,
        count: int,
        restart: _core.Restart,
        render_mode: str | None,
        run: int,
        parameters: dict[str, Any],
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise _core.InputError(f"render_mode: {render_mode!r} will not do; give 'rgb_array' or None")
        words = [
            f"{key}={json.dumps(value, default=lambda array: array.tolist())}" for key, value in parameters.items()
        ]
        self.array = _core.WorldArray.make(world, words, count, restart, run)
        self.began = False
        self.renders = render_mode is not None

        offer, ranges = self.array.offer, self.array.ranges
        self.action_space: gymnasium.Space[Any] = (
            Discrete(len(offer.action_names))
            if offer.action_kind == _core.ActionKind.choice
            else Box(-offer.limit, offer.limit, (len(offer.action_names),), np.float32)
        )
        low, high = np.array([(r.low, r.high) for r in ranges], np.float32).T
        strays = parameters.get("sensor_noise") or "start" in parameters or parameters.get("start_spread", 1) > 1
        if strays or not any(one.bounded for one in _IDS.values() if one.world == world):
            low[:], high[:] = np.finfo(np.float32).min, np.finfo(np.float32).max
        self.observation_space = Box(low, high)

    def reset(self, seed: int | None, options: dict[str, Any] | None) -> None:
        if options:
            raise _core.InputError(f"`reset` takes no options; give {', '.join(options)} to `make` if the world has it")
        if seed is None and not self.began:
            seed = secrets.randbits(64)
        self.array.reset(None if seed is None else seed % 2**64)
        self.began = True

    def render(self) -> NDArray[np.uint8] | None:
        if not self.renders:
            return None
        import resvg_py
        from PIL import Image

        png = resvg_py.svg_to_bytes(svg_string=self.array.svg(), background="#fff", zoom=2, skip_system_fonts=True)
        return np.array(Image.open(io.BytesIO(bytes(png))).convert("RGB"))


class Env(gymnasium.Env[Floats, Any]):
    """One world. Its parameters are keywords, and it is laid out as in that `run` of a study."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 30}  # noqa: RUF012

    def __init__(self, world: str, render_mode: str | None = None, run: int = 1, **parameters: Any) -> None:
        # As with Gymnasium's own worlds, `make` adds the time limit.
        limit = parameters.setdefault("max_steps", _NO_LIMIT)
        self._worlds = _Worlds(world, 1, _core.Restart.never, render_mode, run, parameters)
        if _core.default_max_steps(world) < limit < _NO_LIMIT:
            raise _core.InputError(
                f"`make` adds its own time limit; write max_episode_steps={limit} in place of max_steps"
            )
        self.render_mode = render_mode
        self.observation_space, self.action_space = self._worlds.observation_space, self._worlds.action_space
        array = self._worlds.array
        self._step, self._observation = array.step_one, array.observations[0].copy
        self._action = array.actions[0].reshape(self.action_space.shape or ())

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Floats, dict[str, Any]]:
        super().reset(seed=seed)
        self._worlds.reset(seed, options)
        return self._observation(), {}

    def step(self, action: Any) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        self._action[()] = _fitted(action, self._action) if self._action.ndim else action
        reward, terminated, truncated = self._step()
        return self._observation(), reward, terminated, truncated, {}

    def render(self) -> Any:
        return self._worlds.render()


class VectorEnv(gymnasium.vector.VectorEnv[Floats, Any, Any]):
    """Many worlds in SIMD lanes. Each has its own streams, so it behaves alike however many there are."""

    def __init__(
        self,
        world: str,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        run: int = 1,
        **parameters: Any,
    ) -> None:
        mode = AutoresetMode(autoreset_mode)
        if mode == AutoresetMode.DISABLED:
            raise _core.InputError("autoreset_mode: these worlds restart by themselves; give NEXT_STEP or SAME_STEP")
        if max_episode_steps is not None:
            parameters.setdefault("max_steps", max_episode_steps if max_episode_steps > 0 else _NO_LIMIT)
        self._same_step = mode == AutoresetMode.SAME_STEP
        restart = _core.Restart.same_step if self._same_step else _core.Restart.next_step
        self._worlds = _Worlds(world, num_envs, restart, render_mode, run, parameters)
        self.metadata = Env.metadata | {"autoreset_mode": mode}
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space = self._worlds.observation_space
        self.single_action_space = self._worlds.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        array = self._worlds.array
        self._actions = array.actions.reshape(self.action_space.shape or ())
        self._observations, self._rewards = array.observations, array.rewards[:, 0]
        self._terminated, self._truncated = array.terminated, array.truncated

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Floats, dict[str, Any]]:
        super().reset(seed=seed)
        self._worlds.reset(seed, options)
        return self._observations.copy(), {}

    def step(self, actions: Any) -> tuple[Floats, Floats, Flags, Flags, dict[str, Any]]:
        if not self._worlds.began:
            raise gymnasium.error.ResetNeeded("call `reset` before the first `step`")
        self._actions[...] = _fitted(actions, self._actions)
        self._worlds.array.step()
        info = self._final_info() if self._same_step else {}
        return self._observations.copy(), self._rewards.copy(), self._terminated.copy(), self._truncated.copy(), info

    def _final_info(self) -> dict[str, Any]:
        ended = self._terminated | self._truncated
        if not ended.any():
            return {}
        final = np.full(self.num_envs, None, object)
        for row, observation in zip(np.flatnonzero(ended), self._worlds.array.last_observations[ended], strict=True):
            final[row] = observation
        return {"final_obs": final, "_final_obs": ended, "final_info": {}, "_final_info": ended.copy()}

    def render(self) -> Any:
        """A frame of the first world alone."""
        return (self._worlds.render(),) if self.render_mode else None


def _fitted(action: Any, room: Floats) -> NDArray[Any]:
    """NumPy would spread too few values over the rest."""
    values = np.asarray(action)
    if values.shape == room.shape:
        return values
    if values.squeeze().shape != room.squeeze().shape:
        raise _core.InputError(f"the action has the shape {values.shape}, and this world takes {room.shape}")
    return values.reshape(room.shape)
