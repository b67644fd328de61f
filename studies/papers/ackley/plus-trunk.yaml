title: "alvis-plus: fast, and it keeps what it has found"
about: 256 runs of 500 goals hold over 100,000 episodes on known goals.
seed: 1988
seeds: 256
environments: [{type: trunk, long_search: 50}]
learners: [alvis-plus, alvis]
expect:
  - {claim: At most 4.5 steps a goal on the last 100 of 500, learner: alvis-plus, at_most: 4.5}
  - {claim: At most 8 steps a goal overall, learner: alvis-plus, metric: steps, at_most: 8}
  - {claim: "In every run, at most 1 in 200 searches for a known goal takes over 50 steps",
     learner: alvis-plus, metric: long_search_rate, of: max, at_most: 0.005}
  - {claim: ALVIS at its defaults takes at least eight times as many late steps, learner: alvis, relative_to: alvis-plus, at_least: 8}
pictures:
  - {title: Its first search, learner: alvis-plus, episode: 1}
