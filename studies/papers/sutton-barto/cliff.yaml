title: Sarsa keeps away from the cliff, and Q-learning walks its edge
about: >-
  Sutton and Barto's Example 6.6, as read off the plots of S. Zhang's public reproduction; the book was not opened.
seed: 16
seeds: 400
episodes: 500
evaluation: {every: 500, episodes: 1}
environments: [{type: grid, map: cliff}]
learners:
  - &rule {type: sarsa, learning_rate: 0.5, exploration: 0.1, discount: 1, lambda: 0}
  - {<<: *rule, type: q-learning}
expect:
  - {claim: Sarsa learns a safe path, source: about -26, basis: independent, learner: sarsa, at_least: -29, at_most: -23}
  - {claim: Q-learning falls off now and then while it explores, source: "about -50, and -50.8 in the limit",
     basis: independent, learner: q-learning, at_least: -53, at_most: -47}
  - {claim: Yet Q-learning's greedy path is the shortest, source: "-13", basis: independent,
     learner: q-learning, metric: evaluated_return, of: min, at_least: -13}
  - {claim: Sarsa earns more while both explore, basis: independent, learner: sarsa, above: q-learning}
