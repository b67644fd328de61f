name: my-learner
plugins: [my-learner.py]
seeds: 10
episodes: 100
environments: [trunk, landmark]
learners: [my-learner, perceptron, barto-sutton, random]
