name: my-learner
plugins: [build/libmy-learner.so]
environments: [trunk, landmark]
learners: [my-learner, perceptron, hebb, barto-sutton, samuel, alvis, random]
