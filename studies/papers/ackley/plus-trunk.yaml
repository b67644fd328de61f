title: "alvis-plus: fast, and it keeps what it has found"
about: Each ablation switches one mechanism off. 256 runs of 500 goals hold over 100,000 episodes on known goals.
seed: 1988
seeds: 256
environments: [{type: trunk, long_search: 50, max_steps: 5000}]
learners:
  - alvis-plus
  - {type: alvis-plus, name: gradient-steps, least_squares: false}
  - {type: alvis-plus, name: aims-at-last, aim_at_mean: false}
  - {type: alvis-plus, name: forgets-failures, remember_failures: false}
  - {type: alvis-plus, name: never-unkinks, unkink: false}
  - {type: alvis-plus, name: no-hints, generalise: false}
expect:
  - {claim: At most 4.5 steps a goal on the last 100 of 500, learner: alvis-plus, at_most: 4.5}
  - {claim: At most 8 steps a goal overall, learner: alvis-plus, metric: steps, at_most: 8}
  - {claim: "At most 1 in 1,000 episodes on a known goal takes over 50 steps",
     learner: alvis-plus, metric: long_search_rate, at_most: 0.001}
  - {claim: Least-squares moves save steps, learner: gradient-steps, above: alvis-plus}
  - {claim: Aiming at the mean saves steps, learner: aims-at-last, above: alvis-plus}
  - {claim: Remembering failures shortens the search, learner: forgets-failures, metric: steps, above: alvis-plus}
  - {claim: Going by posture undoes kinks, learner: never-unkinks, metric: steps, above: alvis-plus}
  - {claim: Looking near known goals shortens the search, learner: no-hints, metric: steps, above: alvis-plus}
pictures:
  - {title: Its first search, learner: alvis-plus, episode: 1}
