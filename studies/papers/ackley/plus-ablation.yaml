title: "alvis-plus: each mechanism's share"
about: Each variant switches one mechanism off.
seed: 1988
seeds: 48
episodes: 300
environments: [trunk]
learners:
  - alvis-plus
  - {type: alvis-plus, name: gradient-steps, least_squares: false}
  - {type: alvis-plus, name: aims-at-last, aim_at_mean: false}
  - {type: alvis-plus, name: forgets-failures, remember_failures: false}
  - {type: alvis-plus, name: never-unkinks, unkink: false}
  - {type: alvis-plus, name: no-hints, generalise: false}
expect:
  - {claim: Least-squares moves save steps, learner: gradient-steps, above: alvis-plus}
  - {claim: Aiming at the mean saves steps, learner: aims-at-last, above: alvis-plus}
  - {claim: Remembering failures shortens the search, learner: forgets-failures, metric: steps, above: alvis-plus}
  - {claim: Going by posture undoes kinks, learner: never-unkinks, metric: steps, above: alvis-plus}
  - {claim: Looking near known goals shortens the search, learner: no-hints, metric: steps, above: alvis-plus}
