name: q-learning
title: A table against sixteen weights
plugins: [build/libq-learning.so]
episodes: 2000
environments: [landmark]
learners:
  - {type: q-learning, alpha: {tune: auto}}
  - {type: barto-sutton, learning_rate: {tune: auto}}
expect:
  - {claim: Odours generalise where a table cannot, learner: barto-sutton, metric: steps, below: q-learning}
