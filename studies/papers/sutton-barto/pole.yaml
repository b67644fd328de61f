title: A critic teaches the search element to balance a pole
about: >-
  Barto, Sutton and Anderson (1983), with the boxes and constants of Sutton's program pole.c. The paper was not opened, so
  the bounds are ours. A run ends when the pole has stayed up for 100,000 steps, or after 500 failures.
seed: 16
seeds: 400
episodes: 501
environments:
  - {type: cart-pole, reward: failure, start_spread: 0, max_steps: 100000, until_balanced: true}
learners:
  - &rule
    type: actor-critic
    features: boxes
    cuts: [[-0.8, 0.8], [-0.5, 0.5], [-0.10472, -0.017453, 0, 0.017453, 0.10472], [-0.87266, 0.87266]]
    eligibility: even
    learning_rate: 500   # the program's 1,000, shared between the weights of the two pushes
    critic_rate: 0.5
    discount: 0.95
    actor_decay: 0.9
    critic_decay: 0.8
  - {<<: *rule, name: no-critic, critic_rate: 0}
expect:
  - {claim: Most runs balance it within 100 failures,
     learner: actor-critic, metric: score, episodes: [101, 101], at_least: 0.55}
  - {claim: Nine in ten do within 500, learner: actor-critic, metric: score, episodes: [501, 501], at_least: 0.9}
  - {claim: The median run fails about 80 times, learner: actor-critic, of: median, at_least: 65, at_most: 95}
  - {claim: Without the critic it fails more often, learner: actor-critic, below: no-critic}
