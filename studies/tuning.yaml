name: tuning
title: Tuned on some seeds, reported on others
episodes: 200
environments:
  - {type: trunk, max_steps: 500}   # poor settings would spend most of the time on time-outs
  - {type: landmark, name: swapped, swap_at: 20, evaluation: {every: 20, episodes: 10}}
tuning: {budget: 20, tune: all}   # the same number of settings for each learner
learners:
  - perceptron
  - {type: hebb, noise: {tune: {from: 0.1, to: 10, scale: log}}}   # a range of our own
  - run-and-twiddle
reference: run-and-twiddle
expect:
  - {environment: trunk, learner: perceptron, below: run-and-twiddle}
