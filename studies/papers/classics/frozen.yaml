title: The five classic learners keep what they learn
about: >-
  Each runs by its bare name. After 500 episodes a frozen copy plays 100 more, in which nothing that it is taught or
  paid can change it. ALVIS searches by learning, so its copy may learn. No default was chosen on these seeds.
seed: 1949
seeds: 240
evaluation: {every: 500, episodes: 100}
environments: [{type: trunk, max_steps: 2000}, landmark]
learners: [hebb, barto-sutton, perceptron, samuel, alvis]
x-frozen:
  - &trunk {environment: trunk, metric: evaluated_steps}
  - &landmark {environment: landmark, metric: evaluated_steps, at_most: 8}
expect:
  - {<<: *trunk, claim: On the trunk hebb takes at most 45 steps a goal, learner: hebb, at_most: 45}
  - {<<: *trunk, claim: On the trunk barto-sutton takes at most 70 steps a goal, learner: barto-sutton, at_most: 70}
  - {<<: *trunk, claim: On the trunk perceptron takes at most 15 steps a goal, learner: perceptron, at_most: 15}
  - {<<: *trunk, claim: On the trunk samuel takes at most 18 steps a goal, learner: samuel, at_most: 18}
  - {<<: *trunk, claim: On the trunk alvis takes at most 70 steps a goal, learner: alvis, at_most: 70}
  - {<<: *landmark, claim: On the landmark world hebb takes at most 8, learner: hebb}
  - {<<: *landmark, claim: On the landmark world barto-sutton takes at most 8, learner: barto-sutton}
  - {<<: *landmark, claim: On the landmark world perceptron takes at most 8, learner: perceptron}
  - {<<: *landmark, claim: On the landmark world samuel takes at most 8, learner: samuel}
  - {<<: *landmark, claim: On the landmark world alvis takes at most 8, learner: alvis}
