"""W7 PPO on cart-pole in Stable-Baselines3, with its default settings."""

import argparse

import numpy as np
import stable_baselines3
import torch
from common import report, timed

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rollouts", type=int, default=25)
    args = parser.parse_args()
    torch.set_num_threads(1)
    model = stable_baselines3.PPO("MlpPolicy", "CartPole-v1", seed=1, device="cpu", stats_window_size=5)
    _, seconds = timed(model.learn, args.rollouts * model.n_steps)
    last = float(np.mean([episode["l"] for episode in model.ep_info_buffer or []]))
    peer = f"stable-baselines3 {stable_baselines3.__version__}"
    report(peer, "ppo", model.num_timesteps, "steps", seconds, 0, last=last)
