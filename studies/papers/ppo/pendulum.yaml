title: PPO swings the pendulum up
about: >-
  The settings are those of RLtools' own PPO benchmark, but with one world to a run where it has four. An evaluated copy
  takes its mean action.
seed: 2017
seeds: 16
steps: 307200
evaluation: {every_steps: 61440, episodes: 50}
environments: [pendulum]
learners:
  - {type: ppo, activation: relu, rollout: 4096, batch: 256, epochs: 2, discount: 0.9, learning_rate: 0.001,
     deviation: 2, standardise: true}
expect:
  - {claim: It reaches a return of -200, source: about -171, basis: independent,
     learner: ppo, metric: evaluated_return, at_least: -200}
