title: Perceptrons with several layers, and loops back
about: Two layers of fixed random associators, with no connections within a layer. Only the output learns.
seed: 9
seeds: 20
environments:
  - {type: points, name: xor, labels: xor}
  - {type: echo, delay: 1, episodes: 10}
learners:
  - &layered {type: perceptron, name: two-layers, associators: 100, layers: 2, coupling: 0}
  - {<<: *layered, name: back-loop, back_coupling: 1, only: echo}
expect:
  - {claim: Two layers solve XOR in every run, source: multiple layers, basis: independent,
     environment: xor, learner: two-layers, metric: converged, of: min, at_least: 1}
  - {claim: Layers alone give no memory of the last input, source: no short-term memory, basis: independent,
     environment: echo, learner: two-layers, at_least: 0.47, at_most: 0.53}
  - {claim: A loop from the second layer back to the first does, source: loops back, basis: independent,
     environment: echo, learner: back-loop, at_least: 0.9}
