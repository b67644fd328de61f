title: Samuel's own procedure, and its controls
about: >-
  Correlations, power-of-two weights, term replacement, and Alpha against Beta; the details are recalled, not sourced.
  Strength is a frozen copy's score against material alone. The random weights are as large as those that he learns:
  both reach 0.125, with a root mean square of 0.07.
seed: 1959
seeds: 48
environments:
  - &trained {type: checkers, opponent: self, episodes: 30, match_games: 32}
  - {<<: *trained, name: untrained, episodes: 1}
learners:
  - {type: samuel, name: own-procedure, rule: correlation, only: checkers}
  - {type: samuel, name: random-weights, random_weights: 0.125, learns: false, only: untrained}
expect:
  - {claim: Random weights score about half, environment: untrained, learner: random-weights, at_least: 0.43, at_most: 0.6}
  - {claim: His procedure beats random weights of the same size, environment: checkers, learner: own-procedure,
     above: {environment: untrained, learner: random-weights}}
