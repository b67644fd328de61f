title: Taken literally, the lecture's rule learns to lose
about: >-
  Both rules here act only when a board was overvalued, and blame the chosen board rather than the end of the expected line.
  The literal one also lowers the weights that contributed and raises the others, where the sign rule goes by the sign of
  each term. Strength is a frozen copy's score against material alone.
seed: 1959
seeds: 16
environments:
  - {type: checkers, opponent: self, episodes: 60, match_games: 32}
learners:
  - {type: samuel, name: by-sign, rule: sign, overvalued_only: true, board: chosen}
  - {type: samuel, name: literal, rule: one-sided}
expect:
  - {claim: Changing weights by their contribution is worse than by sign, learner: literal, below: by-sign}
  - {claim: Taken literally it is far worse than no learning, learner: literal, at_most: 0.25}
