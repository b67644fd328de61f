title: PPO solves cart-pole and acrobot with its defaults
about: >-
  The settings are Stable-Baselines3's, and the bounds are those at which Gymnasium counts each task as solved. An
  evaluated copy takes its likeliest action.
seed: 2017
seeds: 6
steps: 100000
evaluation: {every_steps: 20000, episodes: 20}
environments: [cart-pole, acrobot]
learners: [ppo]
expect:
  - {claim: It balances the pole, source: "475 counts as solved", basis: independent,
     environment: cart-pole, learner: ppo, metric: evaluated_return, at_least: 475}
  - {claim: It swings the acrobot up, source: "-100 counts as solved", basis: independent,
     environment: acrobot, learner: ppo, metric: evaluated_return, at_least: -100}
