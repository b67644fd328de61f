# The classics by their bare names, on arms and maps on which no default was chosen.
name: family
seed: 1950
seeds: 32
environments:
  - {type: trunk, name: 3-joints-13-degrees, joints: 3, max_turn: 13, goals: random}
  - {type: trunk, name: 4-joints-9-degrees, joints: 4, max_turn: 9, goals: random}
  - {type: trunk, name: 5-joints-16-degrees, joints: 5, max_turn: 16, goals: random}
  - {type: trunk, name: 6-joints-11-degrees, joints: 6, max_turn: 11, goals: random}
  - {type: trunk, name: 7-joints-17-degrees, joints: 7, max_turn: 17, goals: random}
  - {type: trunk, name: 8-joints-14-degrees, joints: 8, max_turn: 14, goals: random}
  - {type: landmark, name: map-1, tree: [7, 11], landmarks: [[12, 4], [6, 1], [2, 4], [7, 16]]}
  - {type: landmark, name: map-2, tree: [6, 12], landmarks: [[0, 14], [15, 14], [12, 15], [18, 6]]}
  - {type: landmark, name: map-3, tree: [12, 2], landmarks: [[15, 7], [0, 8], [16, 13], [15, 12]]}
  - {type: landmark, name: map-4, tree: [3, 8], landmarks: [[3, 2], [12, 19], [12, 3], [1, 10]]}
  - {type: landmark, name: map-5, tree: [7, 2], landmarks: [[15, 16], [6, 18], [4, 19], [2, 17]]}
  - {type: landmark, name: map-6, tree: [1, 15], landmarks: [[6, 4], [18, 14], [18, 14], [9, 17]]}
learners: [alvis, samuel, perceptron, hebb, barto-sutton, random]
reference: random
