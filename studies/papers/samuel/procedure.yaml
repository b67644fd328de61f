title: Samuel's own procedure, and its controls
about: >-
  Correlations, power-of-two weights, term replacement, and Alpha against Beta; the details are recalled, not sourced.
  Strength is a frozen copy's score against material alone.
seed: 1959
seeds: 20
environments:
  - {type: checkers, opponent: self, episodes: 60, match_games: 64}
learners:
  - {type: samuel, name: own-procedure, rule: correlation}
  - {type: samuel, name: random-weights, random_weights: 0.05, learns: false}
expect:
  - {claim: Random weights score a little over half, learner: random-weights, at_least: 0.48, at_most: 0.64}
  - {claim: His procedure beats 20 players with random weights, learner: own-procedure, above: random-weights}
