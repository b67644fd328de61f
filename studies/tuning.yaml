name: tuning
title: Tuned on some seeds, reported on others
episodes: 200
environments:
  - trunk
  - {type: landmark, name: swapped, swap_at: 20, evaluation: {every: 20, episodes: 10}}
tuning: {budget: 20, tune: all}   # the same number of settings for each learner
learners:
  - perceptron
  - {type: hebb, learning_rate: {tune: {from: 0.001, to: 1, scale: log}}}   # a range of our own
  - run-and-twiddle
reference: run-and-twiddle
expect:
  - {environment: trunk, learner: perceptron, below: run-and-twiddle}
