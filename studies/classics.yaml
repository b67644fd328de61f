# Five classic learners and three baselines, each by its bare name, on both control worlds.
name: classics
seeds: 50
episodes: 500
evaluation: {every: 100, episodes: 40}   # a copy that no longer learns; only ALVIS's may, as it searches by learning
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
