# Five classic learners and three baselines, each by its bare name, on both control worlds.
name: classics
seeds: 50
episodes: 500
environments: [trunk, landmark]
learners:
  - alvis
  - samuel
  - perceptron
  - hebb
  - barto-sutton
  - random
  - run-and-twiddle
  - oracle
