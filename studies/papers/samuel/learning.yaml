title: Samuel's player learns checkers from zero weights
about: >-
  After 1,000 games a frozen copy plays all 216 three-ply openings with both colours against a player that counts
  material alone. Both look four plies ahead. The bounds are ours.
seed: 1959
seeds: 5
environments:
  - {type: checkers, episodes: 1000, evaluation: {every: 1000, episodes: 432}}
learners: [samuel]
expect:
  - {claim: With zero weights it is even, metric: score, after: 0, at_least: 0.43, at_most: 0.57}
  - {claim: "After 1,000 games it scores at least 65%", metric: evaluated_score, at_least: 0.65}
