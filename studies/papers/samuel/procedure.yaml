title: Samuel's own procedure, and its controls
about: >-
  Correlations, power-of-two weights, term replacement, and Alpha against Beta; the details are recalled, not sourced.
  Strength is a frozen copy's score against material alone.
seed: 1959
seeds: 32
environments:
  - &trained {type: checkers, opponent: self, episodes: 60, match_games: 48}
  - {<<: *trained, name: untrained, episodes: 1}
learners:
  - {type: samuel, name: own-procedure, rule: correlation, only: checkers}
  - {type: samuel, name: random-weights, random_weights: 0.05, learns: false, only: untrained}
expect:
  - {claim: Random weights score about half, environment: untrained, learner: random-weights, at_least: 0.43, at_most: 0.64}
  - {claim: His procedure beats players with random weights, environment: checkers, learner: own-procedure,
     above: {environment: untrained, learner: random-weights}}
