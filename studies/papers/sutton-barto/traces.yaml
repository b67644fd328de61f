title: Traces speed up the first episodes
about: >-
  Sutton and Barto's Figure 12.10, as read off the plots of S. Zhang's public reproduction; the book was not opened.
  Each lambda has the step that did best on other seeds, of 0.25, 0.5, ... 1.75. The bounds allow a tenth either way.
seed: 16
seeds: 48
episodes: 50
environments: [{type: mountain-car, max_steps: 5000}]
learners:
  - &rule {type: sarsa, name: one-step, lambda: 0, learning_rate: 1.5, exploration: 0, discount: 1, tilings: 8, tiles: 8}
  - {<<: *rule, name: traces, lambda: 0.95, learning_rate: 1}
x-early: &early {metric: steps, basis: independent}
expect:
  - {<<: *early, claim: With no traces an episode takes about 228 steps, source: "228",
     learner: one-step, at_least: 205, at_most: 251}
  - {<<: *early, claim: Replacing traces bring that to about 180, source: "180", learner: traces, at_least: 162, at_most: 198}
  - {<<: *early, claim: Traces help, learner: traces, below: one-step}
