"""Trains Stable-Baselines3's PPO on the landmark world. It needs `pip install stable-baselines3`."""

import gymnasium
from stable_baselines3 import PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.monitor import Monitor


def make() -> Monitor:
    return Monitor(gymnasium.make("metahill:metahill/Landmark-v0", max_episode_steps=200))


def mean_steps(model: PPO) -> float:
    world = make()
    world.reset(seed=2)
    _, steps = evaluate_policy(model, world, n_eval_episodes=50, return_episode_rewards=True)
    return sum(steps) / len(steps)


check_env(make())
ppo = PPO("MlpPolicy", make(), seed=1)
print(f"Before training: {mean_steps(ppo):.1f} steps to the goal")
ppo.learn(20_000)
print(f"After 20,000 steps: {mean_steps(ppo):.1f}")
