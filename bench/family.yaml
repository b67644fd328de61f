# The classics by their bare names, on arms and maps drawn after the defaults were chosen.
# Only ALVIS's jitter on maps was chosen later, on map-3 and map-5.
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
  - {type: landmark, name: map-7, tree: [14, 19], landmarks: [[11, 8], [4, 5], [0, 10], [16, 14]]}
  - {type: landmark, name: map-8, tree: [19, 2], landmarks: [[10, 17], [19, 1], [12, 5], [14, 13]]}
  - {type: landmark, name: map-9, tree: [5, 5], landmarks: [[7, 1], [3, 4], [16, 18], [2, 12]]}
  - {type: landmark, name: map-10, tree: [3, 9], landmarks: [[6, 7], [13, 2], [8, 6], [12, 8]]}
  - {type: landmark, name: map-11, tree: [10, 1], landmarks: [[6, 0], [13, 1], [12, 15], [4, 0]]}
  - {type: landmark, name: map-12, tree: [7, 13], landmarks: [[3, 19], [0, 3], [18, 6], [6, 10]]}
learners: [alvis, samuel, perceptron, hebb, barto-sutton, random]
reference: random
