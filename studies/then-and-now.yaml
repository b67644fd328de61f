name: then-and-now
title: The classics against today's baselines
about: >-
  Every learner gets the same number of steps and of settings to try. Tuning picks the setting whose copy does best once
  training has ended. The learners' inputs differ, so each is compared together with its help.
seeds: 24
steps: 50000
tuning: {budget: 16, seeds: 4, tune: all, metric: evaluated_steps}
evaluation: {every_steps: 25000, episodes: 24}
environments:
  - {type: trunk, max_steps: 1000}
  - {type: landmark, max_steps: 1000}
learners:
  - alvis
  - samuel
  - perceptron
  - hebb
  - barto-sutton
  - alvis-plus
  - q-learning
  - sarsa
  - actor-critic
  - ppo
  - random
