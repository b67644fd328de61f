name: tuning
title: Tuned on some seeds, reported on others
episodes: 200
environments: [trunk, {type: landmark, name: swapped, swap_at: 20}]
learners:
  - {type: perceptron, learning_rate: {tune: auto}}
  - {type: hebb, learning_rate: {tune: [0.01, 0.05, 0.2]}, noise: {tune: [0.1, 0.5, 1]}}
  - run-and-twiddle
tuning: {metric: steps, seeds: 16}
evaluation: {every: 20, episodes: 10}
reference: run-and-twiddle
expect:
  - {environment: trunk, learner: perceptron, below: run-and-twiddle}
