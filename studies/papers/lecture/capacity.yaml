title: Cover's capacity is two patterns a weight
seed: 9
about: The perceptron gets 4,000 epochs, which is too few for a few of the sets that can be separated.
seeds: 1000
episodes: 4000
environments:
  - {type: points, labels: random, dimensions: 10, points: {sweep: [15, 20, 25]}}
learners: [perceptron]
expect:
  - {claim: Most sets of 1.5 N points are separated, source: 0.910, basis: independent,
     environment: "points[points=15]", metric: converged, at_least: 0.84}
  - {claim: Half of those of 2 N, source: 0.5, basis: independent,
     environment: "points[points=20]", metric: converged, at_least: 0.4, at_most: 0.6}
  - {claim: Few of those of 2.5 N, source: 0.154, basis: independent,
     environment: "points[points=25]", metric: converged, at_most: 0.22}
