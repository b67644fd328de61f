title: The lecture's sign rule must be two-sided
about: Taken literally, it acts only when a board was overvalued.
seed: 1959
seeds: 6
environments:
  - {type: checkers, opponent: self, episodes: 60, match_games: 40}
learners:
  - {type: samuel, name: two-sided, rule: sign}
  - {type: samuel, name: one-sided, rule: one-sided}
expect:
  - {claim: Two-sided it learns, learner: two-sided, at_least: 0.55}
  - {claim: One-sided it is far worse than no learning, learner: one-sided, at_most: 0.25}
