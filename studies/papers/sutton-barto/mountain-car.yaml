title: Sarsa on tiles drives the mountain car out
about: >-
  Sutton and Barto's Figure 10.2, as read off the plots of S. Zhang's public reproduction; the book was not opened.
  There is no limit of 200 steps. The bounds allow a tenth either way.
seed: 16
seeds: 48
episodes: 500
environments: [{type: mountain-car, max_steps: 100000}]
learners:
  - &rule {type: sarsa, name: slow, learning_rate: 0.1, exploration: 0, discount: 1, lambda: 0, tilings: 8, tiles: 8}
  - {<<: *rule, name: medium, learning_rate: 0.2}
  - {<<: *rule, name: fast, learning_rate: 0.5}
x-late: &late {metric: steps, episodes: [481, 500], basis: independent}
expect:
  - {<<: *late, claim: A step of 0.1 ends near 140 steps, source: "140", learner: slow, at_least: 126, at_most: 154}
  - {<<: *late, claim: A step of 0.2 ends near 130, source: "130", learner: medium, at_least: 117, at_most: 143}
  - {<<: *late, claim: A step of 0.5 ends near 118, source: "118", learner: fast, at_least: 106, at_most: 130}
  - {<<: *late, claim: The largest step is ahead of the smallest, learner: fast, below: slow}
