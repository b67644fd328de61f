title: "alvis-plus: each mechanism's share"
about: Each variant switches one mechanism off.
seed: 1988
seeds: 240
episodes: 300
environments: [trunk]
learners:
  - &whole {type: alvis-plus, networks: 16}
  - {<<: *whole, name: gradient-steps, least_squares: false}
  - {<<: *whole, name: aims-at-last, aim_at_mean: false}
  - {<<: *whole, name: forgets-failures, remember_failures: false}
  - {<<: *whole, name: never-unkinks, unkink: false}
  - {<<: *whole, name: no-hints, generalise: false}
reference: alvis-plus
expect:
  - {claim: Least-squares moves save steps, learner: gradient-steps, above: alvis-plus}
  - {claim: Aiming at the mean saves steps, learner: aims-at-last, above: alvis-plus}
  - {claim: Remembering failures shortens the search, learner: forgets-failures, metric: steps, above: alvis-plus}
  - {claim: Going by posture undoes kinks, learner: never-unkinks, metric: steps, above: alvis-plus}
  - {claim: Looking near known goals shortens the search, learner: no-hints, metric: steps, above: alvis-plus}
