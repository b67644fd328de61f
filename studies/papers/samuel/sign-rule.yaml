title: The lecture's sign rule, changed one thing at a time
about: >-
  Taken literally, the lecture's rule differs from our sign rule in three ways: it acts only when a board was
  overvalued; it blames the chosen board rather than the end of the expected line; and it lowers the weights that
  contributed and raises the others. Strength is a frozen copy's score against material alone.
seed: 1959
seeds: 24
environments:
  - {type: checkers, opponent: self, episodes: 60, match_games: 40}
learners:
  - &sign {type: samuel, name: two-sided, rule: sign}
  - {<<: *sign, name: overvalued-only, overvalued_only: true}
  - {<<: *sign, name: and-chosen-board, overvalued_only: true, board: chosen}
  - {type: samuel, name: literal, rule: one-sided}
expect:
  - {claim: The two-sided rule learns, learner: two-sided, at_least: 0.55}
  - {claim: It learns less if it acts only on overvalued boards, learner: overvalued-only, below: two-sided}
  - {claim: Changing weights by their contribution makes that worse, learner: literal, below: and-chosen-board}
  - {claim: Taken literally it is far worse than no learning, learner: literal, at_most: 0.25}
