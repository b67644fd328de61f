title: Exploring pays on the ten-armed testbed
about: >-
  Sutton and Barto's Figure 2.2, as read off the plots of S. Zhang's public reproduction; the book was not opened.
  The bounds allow 0.04 on a reward and 3 points on a share for reading a plot. The figure has 2,000 runs; it takes 8,000
  for our intervals to fit within those bounds.
seed: 16
seeds: 8000
episodes: 1000
environments: [bandit]
learners:
  - &average {type: q-learning, name: greedy, sample_average: true, exploration: 0, initial_value: 0}
  - {<<: *average, name: rarely, exploration: 0.01}
  - {<<: *average, name: often, exploration: 0.1}
x-late: &late {episodes: [951, 1000], basis: independent}
expect:
  - {<<: *late, claim: A greedy learner ends with a reward near 1, source: "1.04", learner: greedy, at_least: 1.00, at_most: 1.08}
  - {<<: *late, claim: Exploring once in 100 pulls earns about 1.3, source: "1.31", learner: rarely, at_least: 1.27, at_most: 1.35}
  - {<<: *late, claim: Exploring once in 10 earns about 1.4, source: "1.38", learner: often, at_least: 1.34, at_most: 1.42}
  - {<<: *late, claim: A greedy learner finds the best arm in about a third of the runs, source: 37%,
     learner: greedy, metric: best_arm, at_least: 0.34, at_most: 0.40}
  - {<<: *late, claim: Exploring once in 100 pulls takes the best arm in three pulls of five, source: 61%,
     learner: rarely, metric: best_arm, at_least: 0.58, at_most: 0.64}
  - {<<: *late, claim: Exploring once in 10 takes it in four pulls of five, source: 80%,
     learner: often, metric: best_arm, at_least: 0.77, at_most: 0.83}
  - {<<: *late, claim: Exploring rarely earns more than never, learner: rarely, above: greedy}
  - {<<: *late, claim: "After 1,000 pulls, exploring often is still ahead", learner: often, above: rarely}
