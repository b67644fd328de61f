name: table
title: Three learners on a small table
about: The pebbles are synthetic, drawn from three overlapping Gaussian classes.
environments:
  - {type: table, file: data/pebbles.csv, label: rock, ignore: [id]}
learners:
  - perceptron
  - {type: perceptron, name: last-weights, averaged: false}
  - adaline
  - hebb
  - random
