title: The perceptron converges within Novikoff's bound
seed: 9
seeds: 200
environments:
  - {type: points, name: plane, dimensions: 2, points: 80}
  - {type: points, margin: {sweep: [0.05, 0.1, 0.2]}}
learners: [perceptron]
expect:
  - {claim: Every run converges, source: the convergence theorem, basis: independent,
     environment: "points[margin=0.05]", metric: converged, of: min, at_least: 1}
  - &bound {claim: "At margin 0.05, with at most 400 mistakes", source: (R / gamma)^2, basis: independent,
            environment: "points[margin=0.05]", metric: share_of_bound, of: max, at_most: 1}
  - {<<: *bound, claim: "At 0.1, at most 100", environment: "points[margin=0.1]"}
  - {<<: *bound, claim: "At 0.2, at most 25", environment: "points[margin=0.2]"}
