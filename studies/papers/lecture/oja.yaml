title: Oja's rule finds the longest axis
seed: 9
seeds: 100
environments:
  - {type: cloud, evaluation: {every: 5, episodes: 0}}
  - {type: cloud, name: off-centre, offset: 2}
learners: [{type: hebb, name: oja}]
expect:
  - {claim: Every run aligns with it, environment: cloud, of: min, at_least: 0.97}
  - {claim: The weights settle at length 1, environment: cloud, metric: length, at_least: 0.98, at_most: 1.02}
  - {claim: It needs centred data, environment: off-centre, at_most: 0.6}
