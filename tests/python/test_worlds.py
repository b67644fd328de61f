"""Our worlds as Gymnasium's."""

from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode

import metahill as mh

STANDARD = ["CartPole-v1", "MountainCar-v0", "Acrobot-v1", "Pendulum-v1"]
ALL = ["Trunk-v0", "Pincer-v0", "Landmark-v0", *STANDARD]


def make(name: str, **keywords: Any) -> Any:
    return gymnasium.make(f"metahill:metahill/{name}", **keywords)


def make_vec(name: str, count: int, **keywords: Any) -> Any:
    return gymnasium.make_vec(f"metahill:metahill/{name}", num_envs=count, **keywords)


@pytest.mark.filterwarnings("ignore:.*symmetric and normalized")  # the pendulum's torque reaches 2, as Gymnasium's does
@pytest.mark.parametrize("name", ALL)
def test_it_passes_the_checker_and_draws_what_moves(name: str) -> None:
    env = make(name, render_mode="rgb_array")
    check_env(env.unwrapped, skip_render_check=name != "CartPole-v1")
    env.reset(seed=1)
    before = env.render()
    env.action_space.seed(1)
    for _ in range(8):
        assert env.step(env.action_space.sample())[0] in env.observation_space
    after = env.render()
    assert (before.shape, before.dtype, before.shape[2]) == (after.shape, np.uint8, 3)
    assert (before != after).any()


def state_of(name: str, x: Any) -> Any:
    if name == "Pendulum-v1":
        return np.array([np.arctan2(x[1], x[0]), x[2]], float)
    if name == "Acrobot-v1":
        return np.array([np.arctan2(x[1], x[0]), np.arctan2(x[3], x[2]), x[4], x[5]], float)
    return x.astype(float)


@pytest.mark.parametrize("name", STANDARD)
def test_each_step_agrees_with_the_live_package(name: str) -> None:
    ours, theirs = make(name), gymnasium.make(name)
    assert ours.action_space == theirs.action_space
    assert ours.spec.max_episode_steps == theirs.spec.max_episode_steps
    assert ours.spec.reward_threshold == theirs.spec.reward_threshold
    assert name == "CartPole-v1" or ours.observation_space == theirs.observation_space
    ours.action_space.seed(0)
    endings = 0
    for episode in range(8):
        x, _ = ours.reset(seed=episode)
        theirs.reset()
        terminated = truncated = False
        while not (terminated or truncated):
            action = ours.action_space.sample()
            if episode % 2 and name in ("MountainCar-v0", "Acrobot-v1"):
                action = 2 * int(x[-1] > 0)  # pushing with the swing reaches the goal
            theirs.unwrapped.state = state_of(name, x)
            expected = theirs.step(action)
            x, reward, terminated, truncated, _ = ours.step(action)
            np.testing.assert_allclose(x, expected[0], atol=2e-4, rtol=1e-5)
            assert (reward, terminated, truncated) == (pytest.approx(expected[1], abs=1e-4), *expected[2:4])
        endings += terminated
    assert (endings > 0) == (name != "Pendulum-v1")


@pytest.mark.parametrize("name", ["CartPole-v1", "Trunk-v0", "Landmark-v0"])
def test_a_world_behaves_alike_however_many_there_are(name: str) -> None:
    def history(count: int) -> Any:
        worlds = make_vec(name, count, max_steps=15)
        worlds.single_action_space.seed(0)
        seen = [worlds.reset(seed=3)[0]]
        seen += [worlds.step([worlds.single_action_space.sample()] * count)[0] for _ in range(50)]
        return np.stack(seen, axis=1)

    many = history(70)
    np.testing.assert_array_equal(history(5), many[:5])
    np.testing.assert_array_equal(make(name).reset(seed=3)[0], many[0, 0])
    assert len(np.unique(many, axis=0)) > 35
    assert not np.array_equal(make_vec(name, 70).reset(seed=4)[0][:-1], many[1:, 0])


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_a_vector_restarts_as_gymnasiums_own_wrapper_does(mode: AutoresetMode) -> None:
    ours = make_vec("CartPole-v1", 40, autoreset_mode=mode, max_episode_steps=14)
    theirs = gymnasium.vector.SyncVectorEnv([lambda: make("CartPole-v1", max_episode_steps=14)], autoreset_mode=mode)
    assert ours.metadata["autoreset_mode"] is mode
    np.testing.assert_array_equal(ours.reset(seed=1)[0][:1], theirs.reset(seed=1)[0])
    ours.action_space.seed(0)
    endings = set()
    for _ in range(400):
        actions = ours.action_space.sample()
        *got, info = ours.step(actions)
        *expected, their_info = theirs.step(actions[:1])
        for mine, other in zip(got, expected, strict=True):
            np.testing.assert_array_equal(mine[:1], other)
        if "final_obs" in their_info:
            np.testing.assert_array_equal(info["final_obs"][0], their_info["final_obs"][0])
        endings.add((got[2][0], got[3][0]))
    assert len(endings) == 4


def test_parameters_are_keywords_and_mistakes_are_named() -> None:
    env = make("Pendulum-v1", gravity=0, start=np.array([1, 0]), start_spread=0, max_steps=2)
    first, _ = env.reset()
    np.testing.assert_allclose(first, [np.cos(1), np.sin(1), 0], atol=1e-5)
    assert [env.step([0])[3] for _ in range(2)] == [False, True]
    np.testing.assert_array_equal(env.step([0])[0], first)

    with pytest.raises(mh.InputError, match="did you mean 'gravity'"):
        make("Pendulum-v1", gravty=0)
    with pytest.raises(mh.InputError, match="max_episode_steps=900"):
        make("Pendulum-v1", max_steps=900)
    with pytest.raises(mh.InputError, match="not finite"):
        env.step([np.nan])
    worlds = make_vec("CartPole-v1", 3)
    with pytest.raises(gymnasium.error.ResetNeeded):
        worlds.step([0, 0, 0])
    worlds.reset()
    with pytest.raises(mh.InputError, match="chose 2"):
        worlds.step([0, 2, 0])
    with pytest.raises(mh.InputError, match="shape"):
        worlds.step([0])


def test_an_episode_that_gymnasiums_limit_ends_counts_as_played() -> None:
    def starts(**limit: int) -> Any:
        env = make("Landmark-v0", swap_at=2, **limit)
        seen = [env.reset(seed=1)[0]]
        for _ in range(5):
            env.step(np.zeros(2, np.float32))
            seen.append(env.reset()[0])
        return seen

    np.testing.assert_array_equal(starts(max_episode_steps=1), starts(max_steps=1))


def test_a_wide_start_stays_within_the_observation_space() -> None:
    env = make("MountainCar-v0", start_spread=10)
    assert all(env.observation_space.contains(env.reset(seed=seed)[0]) for seed in range(50))
