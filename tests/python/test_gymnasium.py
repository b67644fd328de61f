"""Gymnasium's worlds as environments of a study."""

import random
from dataclasses import replace
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from conftest import metahill, write
from gymnasium.envs.registration import EnvSpec
from gymnasium.spaces import Box, Discrete

import metahill as mh


def study(world: object, *learners: object, **keys: object) -> dict[str, Any]:
    return {"seeds": 2, "episodes": 3, "environments": [world], "learners": list(learners or ["random"])} | keys


def test_a_built_in_learns_a_world_by_its_id() -> None:
    lake = {
        "type": "gymnasium",
        "id": "FrozenLake-v1",
        "options": {"is_slippery": False, "desc": ["SFF", "FHF", "FFG"]},
    }
    results = mh.run(study(lake, "q-learning", "random", episodes=150, seeds=3))
    assert results.curves("q-learning")[:, -30:].mean() > 0.7 > results.curves("random").mean()


def test_max_steps_and_options_reach_the_world() -> None:
    car = {"type": "gymnasium", "id": "MountainCar-v0", "max_steps": {"sweep": [0, 50, 230]}}
    episodes = mh.run(study(car, episodes=1), "car").table("episodes")
    assert list(episodes["steps"]) == list(-episodes["return"]) == [200, 200, 50, 50, 230, 230]
    assert set(episodes["outcome"]) == {"timeout"}

    pendulum = {"type": "gymnasium", "id": "Pendulum-v1", "options": {"sweep": [{"g": 0}, {"g": 10.0}]}}
    returns = mh.run(study(pendulum, episodes=1, seeds=1), "pendulum").table("episodes")["return"]
    assert returns[0] != returns[1]


def test_a_class_is_a_world_with_paired_starts_and_its_true_last_observation() -> None:
    class Count(gymnasium.Env[Any, Any]):
        def __init__(self, end: int = 3) -> None:
            self.end = end
            self.observation_space, self.action_space = Box(0, 9, (1, 2), np.float64), Discrete(2, start=5)

        def reset(self, *, seed: int | None = None, options: Any = None) -> Any:
            super().reset(seed=seed)
            self.now = np.array([[0, self.np_random.random()]])
            return self.now, {}

        def step(self, action: int) -> Any:
            assert action in self.action_space
            self.now[0, 0] += 1
            self.np_random.random(action)
            return self.now, np.float32(action), self.now[0, 0] == self.end, False, {}

    class Watcher(mh.BatchLearner):
        needs, actions, logs = ("senses", "reward"), ("choice",), ("start", "last", "terminated")
        choice = mh.integer(0, within=(0, 1))

        def act(self, percept: mh.Percept, random: Any) -> Any:
            return np.full(len(percept.first), self.choice)

        def learn(self, percept: mh.Percept, feedback: mh.Feedback, random: Any) -> None:
            ended = feedback.terminated | feedback.truncated
            feedback.log("start", percept.senses[:, 1], percept.first)
            feedback.log("last", feedback.next.senses[:, 0], ended)
            feedback.log("terminated", feedback.terminated, ended)

    world = {"type": Count, "end": {"sweep": [4, 9]}, "max_steps": 4}
    table = mh.run(study(world, {"type": Watcher, "choice": {"sweep": [0, 1]}})).table("episodes")
    assert list(table["last"]) == [4] * 24
    assert list(table["terminated"]) == [1] * 12 + [0] * 12
    assert list(table["return"]) == ([20] * 6 + [24] * 6) * 2
    assert list(table["start"]) == list(table["start"].unique()) * 4


def test_actions_are_scaled_to_an_uneven_box_of_a_world_registered_here() -> None:
    class Lever(gymnasium.Env[Any, Any]):
        observation_space, action_space = Discrete(3, start=-1), Box(np.float32([0, -5]), np.float32([10, -1]))

        def reset(self, *, seed: int | None = None, options: Any = None) -> Any:
            return -1, {}

        def step(self, action: Any) -> Any:
            assert action in self.action_space
            return 1, action @ [1, 100], False, True, {}

    class Fixed(mh.Learner):
        needs = ("senses",)

        def act(self, percept: mh.Percept, random: Any) -> Any:
            assert (percept.state, list(percept.senses)) == (0, [1, 0, 0])
            return [7, 0]

    gymnasium.register("Lever-v0", entry_point=Lever)
    try:
        assert mh.run(study({"type": "gymnasium", "id": "Lever-v0"}, Fixed)).curves()[0, 0] == 10 - 300
    finally:
        del gymnasium.registry["Lever-v0"]


class Careless(gymnasium.Env[Any, Any]):
    observation_space = action_space = Discrete(1)

    def reset(self, *, seed: int | None = None, options: Any = None) -> Any:
        return 0, {}

    def step(self, action: Any) -> Any:
        return 0, np.random.rand() + random.random(), True, False, {}  # noqa: NPY002


def test_a_world_that_draws_from_numpys_global_generator_still_has_runs_of_its_own() -> None:
    returns = mh.run(study(Careless, seeds=4), "two", threads=2).curves()
    assert len(np.unique(returns)) == 12
    np.testing.assert_array_equal(returns, mh.run(study(Careless, seeds=4), "one", threads=1).curves())


def test_what_will_not_do_is_named() -> None:
    worlds = [
        {"name": "a", "id": "Blackjack-v1"},
        {"name": "b", "id": "CartPol-v1"},
        {"name": "c", "id": "Pendulum-v1", "options": {"gee": 1}},
        {"name": "d", "id": "Pendulum-v1", "options": {"g": {"sweep": [1, 2]}}},
    ]
    with pytest.raises(mh.InputError) as raised:
        mh.run({"environments": [{"type": "gymnasium"} | world for world in worlds], "learners": ["random"]})
    for cause in ("observation space is Tuple(", "CartPole", "'gee'", "{sweep: [{"):
        assert cause in str(raised.value)


def test_a_packages_version_is_part_of_a_runs_identity(monkeypatch: pytest.MonkeyPatch) -> None:
    Path("site-packages/toy-1.dist-info").mkdir(parents=True)
    write("site-packages/toy.py", "import gymnasium as g; g.register('Toy-v0', g.spec('CartPole-v1').entry_point)")
    monkeypatch.setenv("METAHILL_PYTHON_PATH", str(Path("site-packages").absolute()))
    write("s.yaml", "{seeds: 2, episodes: 1, environments: [{type: gymnasium, id: 'toy:Toy-v0'}], learners: random}")
    for version, computed in [(1, 2), (1, 0), (2, 2)]:
        write("site-packages/toy-1.dist-info/METADATA", f"Name: toy\nVersion: {version}\n")
        assert f"{computed} runs computed" in metahill("run", "s.yaml", "--no-report").stderr


def test_a_world_by_its_id_passes_the_check() -> None:
    assert "fail" not in metahill("check", "gymnasium", "--set", "id=Pendulum-v1").stdout


def test_a_new_world_passes_its_check_and_runs() -> None:
    metahill("new", "environment", "corridor", "--python")
    assert "fail" not in metahill("check", "corridor", "--plugin", "corridor/corridor.py").stdout
    metahill("run", "corridor/study.yaml", "--set", "seeds=3", "--set", "episodes=40")
    results = mh.load("results/corridor")
    late = {name: results.curves(name, "corridor[slip=0]")[:, -10:].mean() for name in ("sarsa", "random")}
    assert late["sarsa"] > -12 > late["random"]
    assert "sense x1" in metahill("replay", "results/corridor", "--env=corridor[slip=0]", "--learner=sarsa").stdout


def test_an_id_registered_here_for_one_of_gymnasiums_own_classes(monkeypatch: pytest.MonkeyPatch) -> None:
    for name in ("ShortCar-v0", "MountainCar-v0"):
        spec = replace(gymnasium.spec("MountainCar-v0"), id=name, max_episode_steps=30)
        monkeypatch.setitem(gymnasium.registry, name, spec)
        assert set(mh.run(study({"type": "gymnasium", "id": name}), name).table("episodes")["steps"]) == {30}


def test_options_keep_their_types(monkeypatch: pytest.MonkeyPatch) -> None:
    options = {"maze": ["0011", "0100"], "level": "1", "word": "true", "top": float("inf"), "big": 2**60 + 1, "x": 1.0}

    def make(**given: object) -> gymnasium.Env[Any, Any]:
        assert repr(given) == repr(options)
        return gymnasium.make("CartPole-v1").unwrapped

    monkeypatch.setitem(gymnasium.registry, "Typed-v0", EnvSpec("Typed-v0", make))
    assert len(mh.run(study({"type": "gymnasium", "id": "Typed-v0", "options": options})).table("runs")) == 2


def test_actions_stay_within_a_box_of_doubles() -> None:
    class Strict(gymnasium.Env[Any, Any]):
        observation_space, action_space = Box(-1, 1, (1,)), Box(-0.4, 0.4, (1,), np.float64)

        def reset(self, *, seed: int | None = None, options: object = None) -> tuple[Any, dict[str, Any]]:
            return np.zeros(1, np.float32), {}

        def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
            return np.zeros(1, np.float32), float(self.action_space.contains(action)), True, False, {}

    assert (mh.run(study(Strict, "sarsa", episodes=20)).curves() == 1).all()


def test_copies_that_are_tested_in_mid_run_leave_the_global_generators_alone() -> None:
    large = {"type": "ppo", "hidden_units": 512}  # three of its copies pile up
    plain = {"environments": [Careless], "learners": [large], "seeds": 1, "episodes": 8}
    evaluated = plain | {"evaluation": {"every": 1, "episodes": 1}}
    np.testing.assert_array_equal(mh.run(plain, "plain").curves(), mh.run(evaluated, "evaluated").curves())
