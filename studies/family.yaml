# The classics by their bare names, on arms and maps on which no default was chosen.
name: family
seed: 1949
seeds: 16
environments:
  - {type: trunk, name: 3-joints-6-degrees, joints: 3, max_turn: 6, goals: random}
  - {type: trunk, name: 4-joints-12-degrees, joints: 4, max_turn: 12, goals: random}
  - {type: trunk, name: 4-joints-17-degrees, joints: 4, max_turn: 17, goals: random}
  - {type: trunk, name: 5-joints-14-degrees, joints: 5, max_turn: 14, goals: random}
  - {type: trunk, name: 6-joints-16-degrees, joints: 6, max_turn: 16, goals: random}
  - {type: trunk, name: 7-joints-19-degrees, joints: 7, max_turn: 19, goals: random}
  - {type: trunk, name: 8-joints-11-degrees, joints: 8, max_turn: 11, goals: random}
  - {type: trunk, name: keypad-7-joints, joints: 7, max_turn: 15}
  - {type: landmark, name: map-1, tree: [10, 4], landmarks: [[12, 1], [2, 17], [3, 11], [18, 1]]}
  - {type: landmark, name: map-2, tree: [16, 6], landmarks: [[1, 2], [13, 13], [2, 7], [2, 17]]}
  - {type: landmark, name: map-3, tree: [13, 1], landmarks: [[18, 3], [7, 18], [1, 18], [18, 12]]}
  - {type: landmark, name: map-4, tree: [1, 7], landmarks: [[1, 17], [4, 9], [13, 4], [17, 3]]}
  - {type: landmark, name: map-5, tree: [18, 9], landmarks: [[17, 5], [3, 18], [18, 6], [11, 3]]}
  - {type: landmark, name: map-6, tree: [17, 2], landmarks: [[18, 1], [19, 6], [15, 17], [13, 10]]}
learners: [alvis, samuel, perceptron, hebb, barto-sutton, random]
reference: random
