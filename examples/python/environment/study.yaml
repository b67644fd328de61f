name: my-environment
plugins: [my-environment.py]
seeds: 10
episodes: 100
environments:
  - {type: my-environment, slip: {sweep: [0, 0.2]}}
learners: [q-learning, sarsa, random]
