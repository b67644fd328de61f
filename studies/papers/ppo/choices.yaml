title: PPO solves cart-pole, and mostly acrobot, with its defaults
about: >-
  The settings are Stable-Baselines3's, and the bounds are those at which Gymnasium counts each task as solved. An
  evaluated copy takes its likeliest action.
seed: 2017
seeds: 16
steps: 100000
evaluation: {every_steps: 20000, episodes: 100}
environments: [cart-pole, acrobot]
learners: [ppo]
expect:
  - {claim: It balances the pole, source: "475 counts as solved", basis: independent,
     environment: cart-pole, learner: ppo, metric: evaluated_return, at_least: 475}
  - {claim: Its median run swings the acrobot up, source: "-100 counts as solved", basis: independent,
     environment: acrobot, learner: ppo, metric: evaluated_return, of: median, at_least: -100}
  - {claim: So does the mean of its runs, source: "-100 counts as solved", basis: independent,
     environment: acrobot, learner: ppo, metric: evaluated_return, at_least: -100, known_miss: true,
     reason: "About one run in 50 has not learned it after 100,000 steps, and scores near -500."}
