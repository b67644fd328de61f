# What scripts/cross-check runs on each build. It has enough seeds for sampled p-values and for the widest lanes.
name: cross-check
seeds: 50
episodes: 20
evaluation: {every: 10, episodes: 2}
tuning: {seeds: 4}
environments:
  - {type: landmark, survey: true, max_steps: 100}
  - {type: trunk, sensor_noise: 0.02, max_steps: 100}
learners:
  - {type: alvis, practice: 6400}
  - {type: alvis-plus, practice: 6400}
  - {type: perceptron, learning_rate: {tune: auto}}
  - {type: barto-sutton, noise: {sweep: [0.05, 0.2]}}
  - {type: ppo, rollout: 128, epochs: 1, hidden_units: 20, hidden_layers: 1, standardise: true}
  - hebb
  - random
