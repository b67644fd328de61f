title: XOR needs associator units
seed: 9
seeds: 3000
environments: [{type: points, name: xor, labels: xor}]
learners: [{type: perceptron, associators: {sweep: [16, 0, 2, 4, 8]}}]
expect:
  - {claim: The senses alone never solve it, learner: "perceptron[associators=0]", metric: converged, of: max, at_most: 0}
  - {claim: 16 fixed random associators nearly always do, learner: "perceptron[associators=16]", metric: converged, at_least: 0.99}
