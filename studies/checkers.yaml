name: checkers
title: Samuel's player against one that only counts pieces
seeds: 6
episodes: 300
environments:
  - {type: checkers, evaluation: {every: 100, episodes: 100}}
learners:
  - samuel
  - {type: samuel, name: sign-rule, rule: sign}
  - {type: samuel, name: frozen, learns: false}
