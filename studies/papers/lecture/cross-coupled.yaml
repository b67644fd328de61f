title: Cross-coupling gives a perceptron short-term memory
seed: 9
seeds: 20
episodes: 10
environments: [{type: echo, delay: {sweep: [1, 2, 3]}}]
learners:
  - {type: perceptron, name: cross-coupled}
  - {type: perceptron, name: simple, coupling: 0}
expect:
  - {claim: It recalls the last input, environment: "echo[delay=1]", learner: cross-coupled, at_least: 0.99}
  - {claim: And the one before, environment: "echo[delay=2]", learner: cross-coupled, at_least: 0.94}
  - {claim: Without loops it guesses, source: no short-term memory, basis: independent,
     environment: "echo[delay=1]", learner: simple, at_least: 0.47, at_most: 0.53}
