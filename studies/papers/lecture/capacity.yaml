title: Cover's capacity is two patterns a weight
seed: 9
seeds: 200
episodes: 10000
environments:
  - {type: points, labels: random, dimensions: 20, points: {sweep: [30, 40, 50]}}
learners: [perceptron]
expect:
  - {claim: Nearly all sets of 1.5 N points are separated, source: 0.969, basis: independent,
     environment: "points[points=30]", metric: converged, at_least: 0.9}
  - {claim: Half of those of 2 N, source: 0.5, basis: independent,
     environment: "points[points=40]", metric: converged, at_least: 0.4, at_most: 0.58}
  - {claim: Few of those of 2.5 N, source: 0.076, basis: independent,
     environment: "points[points=50]", metric: converged, at_most: 0.14}
