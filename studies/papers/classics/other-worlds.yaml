title: The classics' defaults hold on other worlds
about: >-
  No default was chosen on these worlds or these seeds. On the odourless map, no odour reaches the tree.
  Late steps are those of episodes 401 to 500, and early ones those of episodes 21 to 100.
  bench/family.yaml has more worlds.
seed: 1949
seeds: 64
environments:
  - {type: trunk, name: other-arm, joints: 6, max_turn: 7, goals: random, max_steps: 5000}
  - {type: landmark, name: other-map, tree: [16, 3], landmarks: [[3, 17], [6, 2], [18, 12], [10, 9]]}
  - {type: landmark, name: odourless-map, tree: [3, 16], landmarks: [[17, 15], [5, 2], [18, 3], [12, 6]]}
learners: [hebb, barto-sutton, perceptron, samuel, alvis, random]
x-tests:
  - &halves {relative_to: random, at_most: 0.5}
  - &lasts {episodes: [401, 500], relative_to: {episodes: [21, 100]}, at_most: 1.5}
expect:
  - {<<: *halves, claim: On another arm hebb halves random's steps, environment: other-arm, learner: hebb}
  - {<<: *lasts, claim: It ends within 1.5 times its early steps, environment: other-arm, learner: hebb}
  - {<<: *halves, claim: On another arm barto-sutton halves random's steps, environment: other-arm, learner: barto-sutton}
  - {<<: *lasts, claim: It ends within 1.5 times its early steps, environment: other-arm, learner: barto-sutton}
  - {<<: *halves, claim: On another arm perceptron halves random's steps, environment: other-arm, learner: perceptron}
  - {<<: *lasts, claim: It ends within 1.5 times its early steps, environment: other-arm, learner: perceptron}
  - {<<: *halves, claim: On another arm samuel halves random's steps, environment: other-arm, learner: samuel}
  - {<<: *lasts, claim: It ends within 1.5 times its early steps, environment: other-arm, learner: samuel}
  - {claim: On another arm alvis needs no more than random, environment: other-arm, learner: alvis, relative_to: random, at_most: 1}
  - {<<: *lasts, claim: It ends within 1.5 times its early steps, environment: other-arm, learner: alvis}
  - {<<: *halves, claim: On another map hebb halves random's steps, environment: other-map, learner: hebb}
  - {<<: *lasts, claim: It ends within 1.5 times its early steps, environment: other-map, learner: hebb}
  - {<<: *halves, claim: On another map barto-sutton halves random's steps, environment: other-map, learner: barto-sutton}
  - {<<: *lasts, claim: It ends within 1.5 times its early steps, environment: other-map, learner: barto-sutton}
  - {<<: *halves, claim: On another map perceptron halves random's steps, environment: other-map, learner: perceptron}
  - {<<: *lasts, claim: It ends within 1.5 times its early steps, environment: other-map, learner: perceptron}
  - {<<: *halves, claim: On another map samuel halves random's steps, environment: other-map, learner: samuel}
  - {<<: *lasts, claim: It ends within 1.5 times its early steps, environment: other-map, learner: samuel}
  - {claim: On another map alvis needs no more than random, environment: other-map, learner: alvis, relative_to: random, at_most: 1}
  - {<<: *lasts, claim: It ends within 1.5 times its early steps, environment: other-map, learner: alvis}
  - {<<: *halves, claim: With no odour near the tree hebb halves random's steps, environment: odourless-map, learner: hebb}
  - {<<: *lasts, claim: It ends within 1.5 times its early steps, environment: odourless-map, learner: hebb}
