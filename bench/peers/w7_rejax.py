"""W7 PPO in rejax on gymnax's cart-pole, with Stable-Baselines3's default settings."""

import argparse
from importlib.metadata import version

import jax
import rejax
from common import report, timed

ROLLOUT = 2048

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=4)
    parser.add_argument("--rollouts", type=int, default=25)
    parser.add_argument("--together", action="store_true", help="vmap over the runs, rather than one after another")
    args = parser.parse_args()
    steps = args.rollouts * ROLLOUT
    ppo = rejax.PPO.create(
        env="CartPole-v1",
        agent_kwargs={"activation": "tanh"},
        total_timesteps=steps,
        eval_freq=steps,
        skip_initial_evaluation=True,
        num_envs=1,
        num_steps=ROLLOUT,
        num_minibatches=ROLLOUT // 64,
        num_epochs=10,
        learning_rate=3e-4,
        max_grad_norm=0.5,
        ent_coef=0.0,
    ).replace(eval_callback=lambda *_: 0)
    keys = jax.random.split(jax.random.PRNGKey(1), args.runs)
    train = jax.vmap(ppo.train) if args.together else lambda keys: jax.lax.map(ppo.train, keys)
    job, compiling = timed(lambda: jax.jit(train).lower(keys).compile())
    (states, _), seconds = timed(lambda: jax.block_until_ready(job(keys)))

    def mean_return(state: object, key: jax.Array) -> jax.Array:
        return rejax.evaluate.evaluate(ppo.make_act(state), key, ppo.env, ppo.env_params, 16)[1].mean()

    peer = f"rejax {version('rejax')}, gymnax {version('gymnax')}"
    report(peer, "ppo", args.runs * steps, "steps", seconds, compiling, last=jax.vmap(mean_return)(states, keys).mean())
