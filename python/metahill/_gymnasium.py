"""Gymnasium's worlds as environments of a study. bindings/gymnasium.cpp steps them."""

import functools
import importlib
import inspect
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete

from _metahill._core import InputError

from . import parameters
from ._chance import seed_global_generators
from ._declared import name_of, summary_of
from ._identity import Digest

Env = gymnasium.Env[Any, Any]

MAX_STEPS = 10_000  # for a world that states no limit
MOST_SENSES = 1_000_000
UNBOUNDED_SENSE = 3.0  # where a sense with no bounds is taken to lie, for learners that lay tiles over it

defined_in: dict[str, str] = {}
"""For each id that a plug-in registered, that plug-in's digest."""


@dataclass
class Shape:
    """A world's spaces in the library's terms."""

    ranges: list[tuple[float, float]] = field(default_factory=list)
    states: int = 0
    choices: int = 0
    axes: int = 0
    limit: float = 1
    centre: Any = 0
    scale: Any = 1
    """The world gets `centre + scale * action`."""
    caveat: str = ""


def _ends(space: Box, reach: float) -> tuple[Any, Any]:
    """The box's ends, with a width of twice `reach` wherever it has none."""
    low, high = space.low.astype(float), space.high.astype(float)
    has_low, has_high = low > -1e30, high < 1e30
    low = np.where(has_low, low, np.where(has_high, high - 2 * reach, -reach))
    return low, np.where(has_high, high, low + 2 * reach)


def _refuse(name: str, role: str, space: object, takes: str) -> InputError:
    return InputError(f"{name}: its {role} space is {space}, and metahill takes only Discrete and {takes}")


def _shape_of(name: str, env: Env) -> Shape:
    shape, senses, action = Shape(), getattr(env, "observation_space", None), getattr(env, "action_space", None)
    if not isinstance(senses, Box | Discrete):
        raise _refuse(name, "observation", senses, "Box; wrap it in gymnasium.wrappers.FlattenObservation")
    if (size := gymnasium.spaces.flatdim(senses)) > MOST_SENSES:
        raise InputError(f"{name}: its observation has {size:,} values, past the limit of {MOST_SENSES:,}")
    if isinstance(senses, Discrete):
        shape.states, shape.ranges = size, [(0, 1)] * size
    else:
        shape.ranges = list(zip(*(end.ravel().tolist() for end in _ends(senses, UNBOUNDED_SENSE)), strict=True))

    if isinstance(action, Discrete):
        shape.choices = int(action.n)
        return shape
    if not isinstance(action, Box) or action.low.dtype.kind != "f":
        raise _refuse(name, "action", action, "a Box of floats")
    low, high = _ends(action, 1)
    shape.axes = low.size
    if np.all(high == high.max()) and np.all(low == -high):
        shape.limit = float(high.max())
    else:
        shape.centre, shape.scale = (low + high) / 2, (high - low) / 2
    if np.any(low != action.low) or np.any(high != action.high):
        shape.caveat = "Its actions have no bounds, so they were held to a range of width 2."
    return shape


class Instance:
    """One run's world."""

    def __init__(self, env: Any, shape: Shape) -> None:
        self.env, self.close, self._shape, self._space = env, env.close, shape, env.action_space
        self.observation = np.zeros(env.observation_space.shape, np.float32)
        self.first_state = int(getattr(env.observation_space, "start", 0))
        self.first_choice = int(getattr(env.action_space, "start", 0))
        # Gymnasium's own worlds keep nothing through a seeded reset, so a long run on one can resume.
        self.forgets = env is env.unwrapped and type(env).__module__.startswith("gymnasium.envs.")
        self._began = False

    def reset(self, seed: int) -> Any:
        if not self._began:
            seed_global_generators(seed)
        self._began = True
        return self.env.reset(seed=seed)

    def as_action(self, floats: bytes) -> Any:
        shape, space = self._shape, self._space
        action = np.frombuffer(floats, np.float32).reshape(space.shape)
        if isinstance(shape.scale, int) and space.dtype == np.float32:  # others' bounds were rounded to this type
            return action.copy()
        return np.clip((shape.centre + shape.scale * action).astype(space.dtype), space.low, space.high)


class Source:
    """Makes one kind of world, with its options settled."""

    def __init__(self, name: str, make: Callable[[], Env], digest: str = "", max_steps: int | None = None) -> None:
        from ._plugins import explain

        try:
            env = make()
        except InputError:
            raise
        except Exception as error:
            known = isinstance(error, gymnasium.error.Error)
            raise InputError(f"{name} cannot be made: {error if known else explain(error)}") from None
        with env:
            self.shape = _shape_of(name, env)
        self._make, self.digest, self.max_steps = make, digest, max_steps or MAX_STEPS

    def instance(self) -> Instance:
        return Instance(self._make(), self.shape)


@functools.cache
def by_id(name: str, options: str) -> Source:
    """The runner keeps the time limit itself, so that `max_steps` can lift it."""
    module, _, short = name.rpartition(":")
    keywords = json.loads(
        options or "{}", object_hook=lambda keys: float(keys["(float)"]) if "(float)" in keys else keys
    )
    try:
        if module:
            importlib.import_module(module)
        spec = gymnasium.spec(short)
    except (ImportError, gymnasium.error.Error) as error:
        raise InputError(f"{name} cannot be made: {error}") from None
    max_steps = keywords.pop("max_episode_steps", spec.max_episode_steps)

    digest = Digest()
    digest.add_modules(["gymnasium", module])
    digest.add_object(defined_in.get(spec.id))
    if isinstance(spec.entry_point, str):
        digest.add_modules([spec.entry_point.partition(":")[0]])
    elif spec.id not in defined_in:
        digest.add_object(spec.entry_point)
    bare = replace(spec, order_enforce=False)
    make = functools.partial(gymnasium.make, bare, max_episode_steps=-1, disable_env_checker=True, **keywords)
    return Source(name, make, str(digest), max_steps)


class WorldType:
    """A user's class. Its parameters are those arguments of its constructor whose defaults say their type."""

    def __init__(self, cls: type, digest: str) -> None:
        self.cls, self.digest, self.name, self.summary = cls, digest, name_of(cls), summary_of(cls)
        declare: dict[type, Callable[[Any], object]] = {
            bool: parameters.flag,
            int: parameters.integer,
            float: parameters.real,
            str: parameters.text,
        }
        arguments = inspect.signature(cls).parameters
        defaults = {name: argument.default for name, argument in arguments.items() if name != "render_mode"}
        for name, default in defaults.items():
            kind = float if type(default) is int and arguments[name].annotation in (float, "float") else type(default)
            defaults[name] = declare[kind](default) if kind in declare else default
        declared = parameters.named(defaults)
        # `max_steps` is the runner's parameter too. Both then follow the study, and the class gives the default.
        self._limit = [p for p in declared if p.name == "max_steps"]
        self.parameters = [p for p in declared if p.name != "max_steps"]
        self._sources: dict[str, Source] = {}

    def source(self, values: Mapping[str, Any]) -> Source:
        limit = int(self._limit[0].default) if self._limit else None
        keywords = parameters.typed(self.parameters, values)
        if self._limit:
            keywords["max_steps"] = int(values["max_steps"]) or limit
        if (key := repr(keywords)) not in self._sources:
            self._sources[key] = Source(self.name, functools.partial(self.cls, **keywords), max_steps=limit)
        return self._sources[key]
