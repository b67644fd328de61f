title: The sign rule learns more from errors of both kinds
about: >-
  The lecture's rule acts only when a board was overvalued. Ours also acts when one was undervalued. Strength is a frozen
  copy's score against material alone.
seed: 1959
seeds: 72
environments:
  - {type: checkers, opponent: self, episodes: 60, match_games: 32}
learners:
  - &sign {type: samuel, name: two-sided, rule: sign}
  - {<<: *sign, name: overvalued-only, overvalued_only: true}
expect:
  - {claim: The two-sided rule learns, learner: two-sided, at_least: 0.55}
  - {claim: It learns less if it acts only on overvalued boards, learner: overvalued-only, below: two-sided}
