title: Landmark learning climbs the metahill
about: Barto and Sutton's network, as told in Itti's lecture 9. The lecture gives no figures, so the bounds are ours.
seed: 9
seeds: 48
episodes: 200
environments:
  - {type: landmark, survey: true, evaluation: {every: 20, episodes: 0}}
learners:
  - &sixteen-weights {type: barto-sutton, features: senses, learning_rate: 0.25, weight_bound: 0}
  - {<<: *sixteen-weights, name: independent-motors, motors: independent}
  - oracle
expect:
  - {claim: The first trial is a long search, learner: barto-sutton, episodes: [1, 1], at_least: 30}
  - {claim: It ends on the shortest paths, learner: barto-sutton, relative_to: oracle, at_most: 1.03}
  - {claim: S(w) starts near 0, learner: barto-sutton, metric: metahill, after: 0, at_least: -1, at_most: 1}
  - {claim: S(w) ends near the top, learner: barto-sutton, metric: metahill, relative_to: oracle, at_least: 0.94}
  - {claim: The expected move points uphill everywhere, learner: barto-sutton, metric: uphill, of: median, at_least: 1}
  - {claim: "With independent motors, opposites cancel and most late trials time out",
     learner: independent-motors, metric: timeout, episodes: [161, 200], at_least: 0.8}
